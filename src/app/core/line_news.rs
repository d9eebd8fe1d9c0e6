//! Each of the connection's events is for the games, the machine or the front end.

use std::time::Duration;

use super::{
    connection::{CallEvent, Connection, ConnectionEvent, LineNotice, TraceDirection},
    event::{Event, Notice, Order},
    gameplay::Gameplay,
    lichess,
    outbox::CoreOutbox,
    preferences::Preferences,
    room_prefix, servers,
};
use crate::{conference::LineKind, link::Address, play::Venue, transfer};

pub fn pass_on(
    event: ConnectionEvent,
    now: Duration,
    connection: &Connection,
    gameplay: &mut Gameplay,
    preferences: &mut Preferences,
    outbox: &mut CoreOutbox,
) {
    let games = gameplay.games_mut();
    match event {
        ConnectionEvent::LineUp { at_logon } => {
            // A modem's last call may have been to a server.
            if !connection.address().is_some_and(Address::is_server) && !preferences.expects_guest()
            {
                games.detach(now);
            }
            // On a direct line this lifts the hold of an earlier logon.
            if at_logon || connection.kind() == LineKind::Direct {
                games.expect_new_call(now);
            } else if matches!(connection.address(), Some(Address::Tcp(_))) {
                games.set_venue(now, Venue::Chat);
            }
            games.set_prefix_form(room_prefix::kept(&preferences.config().home, connection));
            if preferences.expects_guest() {
                gameplay.recall_guest_games(now);
            }
            gameplay.games_mut().line_up(now);
        }
        ConnectionEvent::LineDown => games.line_down(now),
        ConnectionEvent::Heard(line) => {
            outbox.show_traffic(connection, TraceDirection::Received, &line.text);
            gameplay.hear(now, &line);
        }
        ConnectionEvent::ServerFound(greeting) => servers::take_over_call(now, &greeting, games),
        ConnectionEvent::ServerSent(bytes) => games.receive(now, &bytes),
        ConnectionEvent::TypedForServer(line) => servers::type_line(now, &line, games),
        ConnectionEvent::NamedUs(id) => {
            preferences.set_id(&id);
            games.set_id(&id);
        }
        ConnectionEvent::Channel { name, topic } => {
            games.set_venue(now, Venue::Channel { name, topic })
        }
        ConnectionEvent::PeersPresent(ids) => games.peers_present(now, &ids),
        ConnectionEvent::PeerJoined(id) => games.peer_joined(now, &id),
        ConnectionEvent::PeerLeft(id) => games.peer_left(now, &id),
        ConnectionEvent::PeerRenamed { from, to } => games.peer_renamed(now, &from, &to),

        ConnectionEvent::OpenLink(request) => {
            lichess::leave(now, games, outbox);
            servers::follow_link(now, Some(&request.address), games, preferences);
            if request.address == Address::Lichess {
                return outbox.order(Order::CloseLink);
            }
            outbox.order(Order::FlowControl(preferences.settings().rts_cts));
            outbox.order(Order::OpenLink(request));
        }
        ConnectionEvent::CloseLink => {
            lichess::leave(now, games, outbox);
            servers::follow_link(now, None, games, preferences);
            outbox.order(Order::CloseLink);
        }
        ConnectionEvent::ReopenWhenLost(reopens) => outbox.order(Order::ReopenWhenLost(reopens)),
        ConnectionEvent::TerminalMode(mode) => outbox.order(Order::TerminalMode(mode)),
        ConnectionEvent::RunLogon(script) => outbox.order(Order::RunLogon(script)),
        ConnectionEvent::StopLogon => outbox.order(Order::StopLogon),

        ConnectionEvent::ModemSaid(text) => outbox.emit(Event::Talk(text)),
        // Nobody is to be dialed, since the guest calls us.
        ConnectionEvent::Call(CallEvent::ModemReady) if preferences.expects_guests_call() => {}
        ConnectionEvent::Call(event) => outbox.emit(Event::Call(event)),
        ConnectionEvent::TransferBegun => outbox.emit(Event::TransferBegun),
        ConnectionEvent::TransferEnded(outcome) => {
            if outcome.direction == transfer::Direction::Download {
                outbox.emit(Event::Downloaded(outcome.completed.clone()));
            }
            outbox.notify(Notice::TransferEnded(outcome));
        }
        ConnectionEvent::UploadWanted => outbox.emit(Event::UploadWanted),
        ConnectionEvent::Music(notes) => outbox.emit(Event::Music(notes)),
        ConnectionEvent::Bell => outbox.emit(Event::Bell),
        // Kriegspiel has its own advice for this.
        ConnectionEvent::Notice(LineNotice::LogOnAndResume)
            if gameplay.kriegspiel().is_on_line() => {}
        ConnectionEvent::Notice(notice) => outbox.notify(Notice::Line(notice)),
    }
}
