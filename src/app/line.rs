//! Joins the connection to the game, the screens and the host.

use super::{
    Context, Order, Request, Sound, WindowRequest,
    config::Config,
    core::connection::{CallCommand, ConnectionEvent, LineNotice, LineOptions, Named, Playing},
    desk,
    modem::{directory, progress},
    options, start,
    terminal::screen,
};
use crate::{
    conference::{self, LineKind},
    hayes::Profile,
    pc::video::Adapter,
    settings::Settings,
};

/// Returns the options of a program that shows its board and has no game.
pub fn options_of(config: &Config, settings: &Settings, id: &str, adapter: Adapter) -> LineOptions {
    let named = config.line.as_ref().map_or_else(Named::default, |words| Named {
        speed: words.speed.is_some(),
        data_bits: words.data_bits.is_some(),
        parity: words.parity.is_some(),
        stop_bits: words.stop_bits.is_some(),
    });
    LineOptions {
        id: id.to_owned(),
        kind: config.line_kind,
        default_port: options::port_of(&settings.port, settings, config),
        default_framing: settings.framing,
        named,
        modem: Profile::new(settings),
        piggyback: config.is_piggyback(),
        echo: settings.echo,
        suppress_blank_lines: settings.suppress_blank_lines,
        terminal_rows: screen::area(adapter).rows,
        playing: Playing::Nowhere,
        terminal_is_shown: false,
    }
}

/// Tells the connection of the settings, the game and the screen as they are now.
pub fn configure(cx: &mut Context) {
    let playing = match (cx.desk.in_game(), cx.desk.is_local()) {
        (false, _) => Playing::Nowhere,
        (true, true) => Playing::Here,
        (true, false) => Playing::OnLine,
    };
    cx.connection.set_options(LineOptions {
        playing,
        terminal_is_shown: cx.terminal.is_on_crt(),
        ..options_of(&cx.config, &cx.settings, &cx.id, cx.adapter)
    });
}

pub fn command(command: CallCommand, cx: &mut Context) {
    configure(cx);
    cx.connection.obey(command);
    settle(cx);
}

/// Acts on the connection's events, and returns whether there were any.
pub fn settle(cx: &mut Context) -> bool {
    let mut any = false;
    while let Some(event) = cx.connection.poll_event() {
        handle(event, cx);
        any = true;
    }
    any
}

fn handle(event: ConnectionEvent, cx: &mut Context) {
    match event {
        ConnectionEvent::OpenLink(request) => {
            cx.request(Request::FlowControl(cx.settings.rts_cts));
            cx.request(Request::OpenLink(request));
        }
        ConnectionEvent::CloseLink => cx.request(Request::CloseLink),
        ConnectionEvent::ReopenWhenLost(reopens) => cx.request(Request::ReopenWhenLost(reopens)),
        ConnectionEvent::OpenFailed(reason) if cx.config.headless => cx.quit(Err(reason)),
        ConnectionEvent::OpenFailed(reason) => start::offer_way_on(&reason, cx),
        ConnectionEvent::LineUp { at_logon } => {
            desk::describe_line(cx);
            // On a direct line this lifts the hold of an earlier logon.
            if at_logon || cx.connection.kind() == LineKind::Direct {
                cx.desk.table.carrier_lost(cx.now);
            }
            cx.desk.table.line_up(cx.now);
        }
        ConnectionEvent::LineDown => cx.desk.table.line_down(cx.now),
        ConnectionEvent::Heard(line) => {
            if cx.connection.is_demo_cable() {
                desk::show_traffic("←", &line.text, cx);
            }
            if conference::holds_command(&line.text) {
                desk::drop_outdated(cx);
            }
            cx.desk.table.hear(cx.now, &line);
            desk::settle(cx);
        }
        ConnectionEvent::ModemSaid(text) => cx.talk.say(&text),
        ConnectionEvent::NamedUs(id) => cx.set_id(&id),
        ConnectionEvent::PeerJoined(id) => cx.desk.table.peer_joined(cx.now, &id),
        ConnectionEvent::PeerLeft(id) => cx.desk.table.peer_left(cx.now, &id),
        ConnectionEvent::PeerRenamed { from, to } => cx.desk.table.peer_renamed(cx.now, &from, &to),
        ConnectionEvent::CallBegun => progress::open(cx),
        ConnectionEvent::CallFailed { purpose, failure, can_redial } => {
            progress::show_failure(&purpose, failure, can_redial, cx);
        }
        ConnectionEvent::ModemReady => {
            screen::show(cx);
            directory::open(cx);
        }
        ConnectionEvent::TerminalWanted => {
            cx.talk.unread = None;
            screen::show(cx);
        }
        ConnectionEvent::RunLogon(script) => cx.order(Order::RunScript(script)),
        ConnectionEvent::StopLogon => cx.order(Order::RunScript(String::new())),
        ConnectionEvent::Bell => cx.sound(Sound::Bell),
        ConnectionEvent::Notice(notice) => give(&notice, cx),
    }
}

fn give(notice: &LineNotice, cx: &mut Context) {
    if notice.is_warning() {
        cx.warn(&notice.to_string());
    } else {
        cx.notice(&notice.to_string());
    }
    if notice.is_error() {
        cx.sound(Sound::Error);
    } else if *notice == LineNotice::Ringing {
        cx.sound(Sound::Bell);
        cx.window(WindowRequest::Attention);
    }
}
