//! The table: its parts, the passing of time, the state of the line and the players' actions.

use std::{collections::VecDeque, time::Duration};

use super::{
    Action, Config, Output, Refusal, Setup,
    actions::require,
    invitation::{Invitation, Refused},
    io::Io,
    lobby::Lobby,
    offer::Offer,
    session::Session,
};
use crate::{
    chess::{Color, Game},
    conference::{Charset, Echo, Event, LineKind, Peer, Reader, Speaker},
};

#[derive(Debug)]
pub struct Table {
    pub(super) io: Io,
    pub(super) rng: fastrand::Rng,
    pub(super) reader: Reader,
    pub(super) lobby: Lobby,
    /// What is on the screen when there is no session.
    pub(super) board: Game,
    pub(super) session: Option<Session>,
    /// A game that we have offered.
    pub(super) offer: Option<Offer>,
    /// A game that we have been offered.
    pub(super) invitation: Option<Invitation>,
    pub(super) refused: VecDeque<Refused>,
    /// A kept game that the user is being asked about.
    pub(super) proposal: Option<Session>,
    /// Earlier checked games, whose last events may still be on their way.
    pub(super) shelf: VecDeque<Session>,
}

impl Table {
    pub fn new(config: Config) -> Self {
        Self {
            lobby: Lobby::new(config.auto_await && !config.classic),
            io: Io::new(config.id, config.classic),
            rng: fastrand::Rng::with_seed(config.seed),
            reader: Reader::default(),
            board: Game::default(),
            session: None,
            offer: None,
            invitation: None,
            refused: VecDeque::new(),
            proposal: None,
            shelf: VecDeque::new(),
        }
    }

    pub fn poll(&mut self) -> Option<Output> {
        self.io.outputs.pop_front()
    }

    pub fn advance(&mut self, now: Duration) {
        self.step(now, |_| {});
    }

    /// When `advance` next has something to do. A running clock's digits change sooner.
    pub fn deadline(&self) -> Option<Duration> {
        let sessions =
            self.session.iter().chain(&self.shelf).map(|session| session.deadline(&self.io));
        let offer = self.offer.as_ref().and_then(|offer| offer.deadline(&self.io));
        let invitation =
            self.invitation.as_ref().and_then(|invitation| invitation.deadline(&self.io));
        sessions.chain([offer, invitation, self.io.echo.deadline()]).flatten().min()
    }

    pub fn set_id(&mut self, id: &str) {
        id.clone_into(&mut self.io.id);
    }

    pub fn set_line(&mut self, kind: LineKind, charset: Charset, character_time: Duration) {
        (self.io.kind, self.io.charset, self.io.character_time) = (kind, charset, character_time);
    }

    /// Bytes can pass, perhaps to someone new. After `carrier_lost` this alone sends nothing.
    pub fn line_up(&mut self, now: Duration) {
        self.step(now, |table| {
            table.io.up = true;
            table.io.echo = Echo::default();
            table.lobby.start_afresh();
            table.look_for_opponent();
            table.deliver_endings();
        });
    }

    pub fn line_down(&mut self, now: Duration) {
        self.step(now, |table| {
            table.io.up = false;
            table.lose_opponent();
        });
    }

    /// The call has dropped, and the next one may begin at a logon prompt. On a conference line
    /// nothing is retried until the opponent is heard or the user chooses Resume.
    pub fn carrier_lost(&mut self, now: Duration) {
        self.step(now, |table| {
            table.io.held = !table.io.is_direct();
            table.lose_opponent();
        });
    }

    pub fn peer_joined(&mut self, now: Duration, id: &str) {
        self.step(now, |table| {
            if table.has_opponent(id) {
                table.look_for_opponent();
            }
            let speaker = Speaker::with_id(id);
            if table.shelf.iter().any(|session| session.is_opponent(Some(&speaker))) {
                table.deliver_endings();
            }
        });
    }

    pub fn peer_left(&mut self, now: Duration, id: &str) {
        self.step(now, |table| {
            let speaker = Speaker::with_id(id);
            table.lobby.forget(id);
            table.invitation.take_if(|invitation| invitation.from.admits(Some(&speaker)));
            if table.has_opponent(id) {
                table.io.notice(format!("{id} has left."));
                table.offer.iter_mut().for_each(|offer| offer.muted = true);
            }
            if let Some(session) =
                table.session.as_mut().filter(|session| session.is_opponent(Some(&speaker)))
            {
                (session.delivery.lost, session.delivery.muted) = (true, true);
            }
        });
    }

    pub fn peer_renamed(&mut self, now: Duration, from: &str, to: &str) {
        self.step(now, |table| {
            if table.has_opponent(from) {
                table.io.notice(format!("{from} is now {to}."));
            }
            let (old, new) = (Speaker::with_id(from), Speaker::with_id(to));
            let sessions =
                table.session.iter_mut().chain(&mut table.shelf).chain(&mut table.proposal);
            for session in sessions.filter(|session| session.is_opponent(Some(&old))) {
                session.set_opponent(new.clone());
            }
            table.lobby.forget(from);
            let offered = table.offer.iter_mut().map(|offer| &mut offer.to);
            let inviting = table.invitation.iter_mut().map(|invitation| &mut invitation.from);
            let peers = offered
                .chain(inviting)
                .chain(&mut table.lobby.awaited)
                .chain(&mut table.lobby.last);
            for peer in peers.filter(|peer| peer.names(&old)) {
                *peer = Peer::Locked(new.clone());
            }
        });
    }

    /// Sends talk, and gives it back to be shown.
    pub fn say(&mut self, now: Duration, text: &str) {
        self.step(now, |table| {
            let text = table.io.harmless(text);
            if !text.trim().is_empty() {
                table.io.send_line(&text);
                table.io.talk(table.io.prefix() + &text);
            }
        });
    }

    /// Stops the clock of a local game until `start_clock`, while the game goes on.
    pub fn stop_clock(&mut self, now: Duration) {
        self.set_clock_stopped(now, true);
    }

    pub fn start_clock(&mut self, now: Duration) {
        self.set_clock_stopped(now, false);
    }

    fn set_clock_stopped(&mut self, now: Duration, stopped: bool) {
        if let Some(session) = &mut self.session
            && session.state.is_local()
            && session.time.stopped != stopped
        {
            session.time.stopped = stopped;
            self.advance(now);
        }
    }

    /// Whether `act` would do it now.
    pub fn can(&self, color: Color, action: Action) -> Result<(), Refusal> {
        let session = self.session.as_ref();
        match action {
            Action::Resend => {
                let checked = session.is_some_and(|session| session.state.is_checked());
                let possible = checked || self.offer.is_some() || self.io.last_message.is_some();
                require(possible, Refusal::NothingToResend)
            }
            Action::Resume => {
                let waits = |session: &Session| {
                    session.state.is_unfinished() && (self.io.held || !session.is_attended())
                };
                require(session.is_some_and(waits), Refusal::NothingToResume)
            }
            Action::Rematch => {
                require(session.ok_or(Refusal::NoGame)?.state.is_over(), Refusal::InGame)
            }
            _ => session.ok_or(Refusal::NoGame)?.allows(&self.io, color, action),
        }
    }

    /// `color` is the side that acts: [`Self::color`], unless both are played here.
    pub fn act(&mut self, now: Duration, color: Color, action: Action) -> Result<(), Refusal> {
        self.step(now, |table| {
            table.can(color, action)?;
            match (action, &mut table.session) {
                (Action::Resend, _) => table.resend(),
                (Action::Rematch, _) => table.rematch(),
                (Action::Resume, session) => {
                    session.take().into_iter().for_each(|session| table.take_up(session))
                }
                (_, Some(session)) => session.act(&mut table.io, color, action),
                (_, None) => {}
            }
            Ok(())
        })
    }

    /// Brings the clocks up to `now`, makes a change, and puts out all that follows from it.
    pub(super) fn step<T>(&mut self, now: Duration, change: impl FnOnce(&mut Self) -> T) -> T {
        self.io.now = self.io.now.max(now);
        if let Some(session) = &mut self.session {
            session.keep_time(&mut self.io);
        }
        let result = change(self);
        for line in self.io.echo.release(self.io.now) {
            self.take_line(&line);
        }
        self.flush_invitation();
        self.flush_shelf();
        if let Some(session) = &mut self.session {
            session.flush(&mut self.io);
        }
        self.flush_offer();
        self.flush_lobby();
        result
    }

    pub(super) fn live_session(&self) -> Option<&Session> {
        self.session.as_ref().filter(|session| session.is_live())
    }

    /// The colour, clock and seat that we take when nobody has chosen any: after "BOB is here.
    /// Play?" and, for the seat, in any game that we are offered.
    pub fn set_defaults(&mut self, defaults: Setup) {
        self.lobby.defaults = defaults;
    }

    fn resend(&mut self) {
        self.io.held = false;
        let checked = self.session.as_mut().filter(|session| session.state.is_checked());
        if let Some(offer) = self.offer.as_mut().filter(|offer| !offer.is_upgrade) {
            offer.kick();
        } else if let Some(session) =
            checked.filter(|session| session.is_live() || self.io.last_message.is_none())
        {
            session.delivery.kick();
            if session.state.delivered() == Some(true) {
                // The acknowledgement shows that the opponent is there.
                session.tell(Event::Clock);
            }
        } else if let Some(message) = self.io.last_message.clone() {
            self.io.send(message);
        }
    }

    fn has_opponent(&self, id: &str) -> bool {
        self.opponent_peer().is_some_and(|peer| peer.names(&Speaker::with_id(id)))
    }

    fn look_for_opponent(&mut self) {
        self.offer.iter_mut().for_each(Offer::kick);
        if let Some(session) = &mut self.session {
            session.delivery.kick();
            session.delivery.lost = session.state.is_checked();
        }
    }

    fn lose_opponent(&mut self) {
        self.lobby.greeting = None;
        self.shelf.iter_mut().for_each(|session| session.delivery.muted = true);
        if let Some(session) = self.session.as_mut().filter(|session| !session.state.is_local()) {
            session.delivery.lost = true;
        }
    }
}
