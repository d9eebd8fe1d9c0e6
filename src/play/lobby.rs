//! Between games: awaiting an opponent, seeing who is there, and beginning a game.

use std::{collections::VecDeque, time::Duration};

use super::{
    Clocks, Cue, Refusal, Seat, Setup, Snapshot, Table, TimeControl, actions::require,
    offer::Offer, session::Session, snapshot::Mode,
};
use crate::{
    chess::{ByColor, Game, color_name},
    conference::{GameId, Message, Peer, Record, Speaker},
};

const MAX_SPEAKERS: usize = 32;
/// A WAITING that comes this soon after we answered one is from no newcomer.
const ANSWERED_FOR: Duration = Duration::from_secs(30);

#[derive(Debug, Default)]
pub(super) struct Lobby {
    auto_await: bool,
    pub awaited: Option<Peer>,
    /// Whom we last offered or played a game.
    pub last: Option<Peer>,
    pub defaults: Setup,
    /// Who is here, while the user is asked whether to play them.
    pub greeting: Option<Peer>,
    /// The latest first.
    pub speakers: VecDeque<String>,
    /// The user has turned from the game on the screen to await another.
    pub moved_on: bool,
    /// The game last called for by a peer that should be told if we do not have it.
    pub caller: Option<(String, GameId)>,
    announce: bool,
    answered_until: Duration,
}

impl Lobby {
    pub fn new(auto_await: bool) -> Self {
        Self { auto_await, ..Self::default() }
    }

    pub fn start_afresh(&mut self) {
        (self.announce, self.answered_until) = (true, Duration::ZERO);
    }

    pub fn note(&mut self, speaker: &Speaker) {
        self.speakers.retain(|name| !Speaker::with_id(name).answers_to(speaker.name()));
        self.speakers.truncate(MAX_SPEAKERS - 1);
        self.speakers.push_front(speaker.name().to_owned());
    }

    pub fn forget(&mut self, id: &str) {
        self.speakers.retain(|name| !Speaker::with_id(name).answers_to(id));
    }
}

impl Table {
    /// Puts a board on the screen between games: one that is set up by hand, or restored.
    pub fn set_board(&mut self, now: Duration, game: Game) -> Result<(), Refusal> {
        self.step(now, |table| {
            table.can_begin()?;
            table.shelve();
            table.board = game;
            Ok(())
        })
    }

    /// A game on this machine alone, between people or engines.
    pub fn start_local(
        &mut self,
        now: Duration,
        game: Game,
        seats: ByColor<Seat>,
        names: ByColor<String>,
        clock: Option<TimeControl>,
    ) -> Result<(), Refusal> {
        self.step(now, |table| {
            table.can_begin()?;
            require(seats.iter().all(|seat| *seat != Seat::Line), Refusal::NotYourSide)?;
            table.begin_local(game, seats, names, clock);
            Ok(())
        })
    }

    /// Goes on after each game, until `cancel` or `start`.
    pub fn await_opponent(&mut self, now: Duration, peer: Peer) -> Result<(), Refusal> {
        self.step(now, |table| {
            table.turn_to(&peer)?;
            table.withdraw();
            table.io.notice(match &peer {
                Peer::Anyone => "Awaiting anyone.".to_owned(),
                peer => format!("Awaiting {}.", peer.name()),
            });
            table.lobby.awaited = Some(peer);
            table.lobby.moved_on = true;
            table.lobby.start_afresh();
            Ok(())
        })
    }

    pub fn start(&mut self, now: Duration, peer: Peer, setup: Setup) -> Result<(), Refusal> {
        self.step(now, |table| {
            require(table.io.classic || Record::of(&setup.game).fits(), Refusal::TooLong)?;
            table.turn_to(&peer)?;
            table.lobby.awaited = None;
            let id = GameId::random(&mut table.rng);
            table.make_offer(Offer::new(id, peer, setup));
            Ok(())
        })
    }

    /// Stops starting or, if we are not starting, awaiting.
    pub fn cancel(&mut self, now: Duration) {
        self.step(now, |table| {
            if table.offer.is_none() && table.invitation.is_none() {
                table.lobby.awaited = None;
            }
            table.withdraw();
            table.refuse_invitation();
        });
    }

    /// Whether another game may begin. One whose opponent is away is adjourned for it.
    pub fn can_begin(&self) -> Result<(), Refusal> {
        require(!self.session.as_ref().is_some_and(Session::is_attended), Refusal::InGame)
    }

    pub(super) fn awaited(&self) -> Option<&Peer> {
        let anyone = self.lobby.auto_await && self.io.is_direct();
        self.lobby.awaited.as_ref().or(anyone.then_some(&Peer::Anyone))
    }

    /// Whom the game in progress is with, or else whom we are starting one with.
    pub(super) fn opponent_peer(&self) -> Option<&Peer> {
        let session = self.live_session().filter(|session| !session.state.is_local());
        session
            .map(|session| &session.state.opponent)
            .or(self.offer.as_ref().map(|offer| &offer.to))
    }

    /// Whether a command of theirs can only be meant for us.
    pub(super) fn knows(&self, speaker: Option<&Speaker>) -> bool {
        let mut peers = self.lobby.awaited.iter().chain(&self.lobby.last);
        self.io.is_direct() || speaker.is_some_and(|speaker| peers.any(|peer| peer.names(speaker)))
    }

    pub(super) fn hear_waiting(&mut self, speaker: Option<&Speaker>) {
        let name = Peer::Anyone.locked_to(speaker).name().to_owned();
        if let Some(offer) = self.offer.as_mut().filter(|offer| offer.to.admits(speaker)) {
            return offer.start_again(&self.io);
        }
        if let Some(session) = self.session.as_mut().filter(|session| session.is_live()) {
            if !session.is_opponent(speaker) {
                self.io.explain(format!("{name} is waiting for a game."));
            } else if !session.state.is_checked() {
                self.io.explain(format!("{name} is waiting for a new game. EXIT to start one."));
            } else if !session.delivery.lost || session.delivery.current_retry().tries() > 1 {
                // Their program has restarted.
                session.delivery.call();
            }
            return;
        }
        let awaits = self.awaited().is_some_and(|peer| peer.admits(speaker));
        if self.awaited().is_some()
            && self.io.is_direct()
            && self.io.now >= self.lobby.answered_until
        {
            self.lobby.answered_until = self.io.now + ANSWERED_FOR;
            self.io.reply(Message::Waiting);
        }
        let by_person = self.lobby.defaults.seat == Seat::Person;
        if awaits && self.lobby.awaited.is_none() && by_person {
            if self.invitation.is_none()
                && self.lobby.greeting.replace(Peer::Anyone.locked_to(speaker)).is_none()
            {
                self.io.cue(Cue::Question);
            }
        } else if awaits {
            self.io
                .explain(format!("{name} is waiting too. Both are awaiting: one must Start game."));
        } else {
            self.io.explain(format!("{name} is waiting for a game."));
        }
    }

    pub(super) fn flush_lobby(&mut self) {
        let free =
            self.live_session().is_none() && self.offer.is_none() && self.invitation.is_none();
        if self.io.is_open()
            && std::mem::take(&mut self.lobby.announce)
            && free
            && self.awaited().is_some()
        {
            self.io.send(Message::Waiting);
        }
    }

    /// The same game again, with the colours swapped.
    pub(super) fn rematch(&mut self) {
        let Some(state) = self.session.as_ref().map(|session| session.state.clone()) else {
            return;
        };
        let game = Game::new(state.game.start().clone());
        let clock = state.clocks.map(|clocks| clocks.control);
        if state.is_local() {
            return self.begin_local(
                game,
                state.seats.into_swapped(),
                state.names.into_swapped(),
                clock,
            );
        }
        let setup = Setup { game, color: !state.color(), clock, seat: state.seats[state.color()] };
        let mut offer = Offer::new(GameId::random(&mut self.rng), state.opponent.clone(), setup);
        offer.confirmed = state.is_checked();
        self.make_offer(offer);
    }

    /// The state at the start of a game over the line.
    pub(super) fn line_game(
        &self,
        id: GameId,
        opponent: Peer,
        setup: Setup,
        mode: Mode,
    ) -> Snapshot {
        let Setup { game, color, clock, seat } = setup;
        let seats = ByColor::new_with(|side| if side == color { seat } else { Seat::Line });
        let name = |side| if side == color { &self.io.id } else { opponent.name() }.to_owned();
        let clocks = clock.filter(|_| matches!(mode, Mode::Checked(_))).map(Clocks::new);
        let names = ByColor::new_with(name);
        Snapshot {
            names,
            opponent,
            clocks,
            judged: !self.io.classic,
            ..Snapshot::new(id, game, seats, mode)
        }
    }

    /// Makes a new game the one in hand.
    pub(super) fn begin(&mut self, state: Snapshot) -> &mut Session {
        if !state.is_local() {
            let clock =
                state.clocks.map_or(String::new(), |clocks| format!(" Clock {}.", clocks.control));
            let (us, them) = (color_name(state.color()), state.opponent_name());
            self.io.notice(format!("Game on: you play {us} against {them}.{clock}"));
        }
        self.io.cue(Cue::GameStart);
        self.seat(Session::new(state))
    }

    /// Puts a session on the screen, in place of all that was going on.
    pub(super) fn seat(&mut self, session: Session) -> &mut Session {
        self.shelve();
        self.withdraw();
        self.shelf.retain(|old| old.state.id() != session.state.id());
        self.proposal.take_if(|old| old.state.id() == session.state.id());
        if session.state.plain().is_some() {
            // Whoever is on the line now may know only the manual's messages.
            self.shelf.iter_mut().for_each(|old| old.delivery.muted = true);
        }
        if !session.state.is_local() {
            self.lobby.last = Some(session.state.opponent.clone());
        }
        (self.invitation, self.lobby.greeting, self.lobby.moved_on) = (None, None, false);
        self.io.last_message = None;
        self.session.insert(session)
    }

    fn begin_local(
        &mut self,
        game: Game,
        seats: ByColor<Seat>,
        names: ByColor<String>,
        clock: Option<TimeControl>,
    ) {
        let judged = !self.io.classic || seats.iter().any(|seat| *seat == Seat::Engine);
        let fresh = Snapshot::new(GameId::random(&mut self.rng), game, seats, Mode::Local);
        self.begin(Snapshot { names, judged, clocks: clock.map(Clocks::new), ..fresh });
    }

    /// Clears the way for a new opponent.
    fn turn_to(&mut self, peer: &Peer) -> Result<(), Refusal> {
        self.can_begin()?;
        require(
            self.io.is_direct() || !peer.names(&Speaker::with_id(&self.io.id)),
            Refusal::OwnId,
        )?;
        if self.live_session().is_some() {
            self.shelve();
        }
        self.io.held = false;
        Ok(())
    }
}
