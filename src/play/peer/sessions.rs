//! The protocol's open games are the one that is shown, and earlier checked ones whose last events
//! may still be on their way.

use std::{collections::VecDeque, time::Duration};

use super::{game_context::GameContext, outbox::Outbox, plain::Plain, session::Session};
use crate::{
    chess::{ByColor, Color, Move},
    conference::{Channel, GameId, Message, Packet, Peer, PeerEvent, Retry, Speaker},
    play::{
        event::{Cue, PeerNotice},
        game::{Action, Arbiter, Clocks, Closed, Details, GameKey, GameState, Seat, Status},
        lobby::Setup,
        open_games::OpenGames,
        remote::RemoteContext,
        save::{PEER, PeerState, PlainState, ProtocolState, Snapshot},
    },
};

/// Older games are fetched from the archive when they are called for.
const MAX_HIDDEN: usize = 4;

/// Both sides have agreed to play this game.
#[derive(Debug)]
pub(super) struct Agreement {
    pub id: GameId,
    pub opponent: Peer,
    pub setup: Setup,
    pub we_started: bool,
}

#[derive(Debug, Default)]
pub(super) struct Sessions {
    /// The latest comes first.
    open: VecDeque<Session>,
    /// A peer has called for this game, and is to be told if the archive does not have it.
    called_for: Option<(GameKey, GameId)>,
}

impl Sessions {
    pub fn get(&self, key: &GameKey) -> Option<&Session> {
        self.open.iter().find(|session| session.key() == key)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Session> {
        self.open.iter()
    }

    pub fn shown<'a>(&self, games: &'a OpenGames) -> Option<(&Session, &'a GameState)> {
        let game = games.shown()?;
        Some((self.get(game.key())?, game))
    }

    /// Returns the shown session, if its game is live.
    pub fn live(&self, games: &OpenGames) -> Option<&Session> {
        self.get(games.playing()?.key())
    }

    /// Returns the shown game, if it is a plain one that may yet turn into a checked one.
    pub fn upgradable<'a>(
        &self,
        games: &'a OpenGames,
    ) -> Option<(&Session, &Plain, &'a GameState)> {
        let (session, game) = self.shown(games)?;
        let plain = session.plain().filter(|plain| plain.may_turn_checked(game))?;
        Some((session, plain, game))
    }

    /// Says whether this is a checked game that may be spoken to. One that the user is asked about
    /// is not.
    pub fn serves(&self, games: &OpenGames, key: &GameKey) -> bool {
        self.get(key).is_some_and(Session::is_checked) && !games.is_asked_about(key)
    }

    /// Finds the game whose check a line has.
    pub fn open(&self, games: &OpenGames, text: &str) -> Option<(GameKey, Packet)> {
        let mut served = self.open.iter().filter(|session| !games.is_asked_about(session.key()));
        served.find_map(|session| {
            let packet = session.open(games.get(session.key())?, text)?;
            Some((session.key().clone(), packet))
        })
    }

    /// Hands over a session with its game, if there is one with that key.
    pub fn serve<T>(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        key: &GameKey,
        call: impl FnOnce(&mut Session, &mut GameContext) -> T,
    ) -> Option<T> {
        let session = self.open.iter_mut().find(|session| session.key() == key)?;
        let is_shown = cx.games.is_shown(key);
        let game = cx.games.get_mut(key)?;
        Some(call(session, &mut GameContext::new(game, outbox, cx.out, is_shown)))
    }

    pub fn serve_shown<T>(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        call: impl FnOnce(&mut Session, &mut GameContext) -> T,
    ) -> Option<T> {
        let key = cx.games.shown_key()?.clone();
        self.serve(cx, outbox, &key, call)
    }

    pub fn restore(&mut self, game: &mut GameState, state: PeerState) {
        self.insert(Session::new(game, state, Retry::default()));
    }

    pub fn forget(&mut self, key: &GameKey) {
        self.open.retain(|session| session.key() != key);
    }

    /// Only a caller who is `known` to mean us is told that we have no such game.
    pub fn note_called_for(&mut self, key: &GameKey, id: GameId, known: bool) {
        self.called_for = known.then(|| (key.clone(), id));
    }

    pub fn take_called_for(&mut self, key: &GameKey) -> Option<GameId> {
        self.called_for.take_if(|(called, _)| called == key).map(|(_, id)| id)
    }

    pub fn begin_plain(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        mut agreement: Agreement,
        offered_checked: bool,
        hello: Retry,
    ) {
        let state = PlainState {
            floor: agreement.setup.game.plies().len(),
            we_started: agreement.we_started,
            offered_checked,
            offered_clock: agreement.setup.clock.take(),
            ..PlainState::default()
        };
        let key = self.open_game(cx, agreement, ProtocolState::Plain(state), hello);
        cx.begin(&key);
        self.suspend_hidden(cx.games);
        if state.offered_clock.is_some() {
            cx.out.notice(PeerNotice::NoClock);
        }
        if !state.we_started {
            self.serve(cx, outbox, &key, |session, cx| {
                if let Some(plain) = session.plain_mut() {
                    plain.send(cx, Message::Game);
                }
            });
        }
    }

    /// If the shown game is the same one, begun plain, this takes its place and its moves.
    pub fn begin_checked(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        agreement: Agreement,
    ) {
        let begun_plain = self.close_plain_beginning(cx, &agreement);
        let we_started = agreement.we_started;
        let protocol = ProtocolState::Checked(Channel::default());
        let key = self.open_game(cx, agreement, protocol, Retry::default());
        if begun_plain.is_some() {
            cx.out.notice(PeerNotice::NowChecked);
            cx.games.show(&key);
        } else {
            cx.begin(&key);
        }
        outbox.set_last_message(None);
        self.serve(cx, outbox, &key, |session, cx| {
            let Some(checked) = session.checked_mut() else { return };
            if !we_started {
                checked.tell(cx.game, PeerEvent::Game);
            }
            if let Some(PlainBeginning { moves, resigned }) = begun_plain {
                checked.replay(cx, moves);
                if resigned {
                    checked.act(cx.game, Action::Resign);
                }
            }
        });
    }

    /// Shows a kept game, and calls its opponent.
    pub fn resume(&mut self, cx: &mut RemoteContext, outbox: &mut Outbox, key: &GameKey) {
        cx.games.show(key);
        self.serve(cx, outbox, key, |session, cx| {
            let unanswered = session.plain().and_then(|plain| plain.unanswered_move(cx.game));
            cx.outbox.set_last_message(unanswered.map(Message::Move));
            if is_unfinished(cx.game) && session.is_checked() {
                cx.notice(PeerNotice::Calling(cx.opponent_name()));
            } else if is_unfinished(cx.game) {
                cx.notice(PeerNotice::GoesOnUnchecked);
            }
            session.resume(cx.game);
        });
        if self.get(key).is_some_and(|session| !session.is_checked()) {
            self.suspend_hidden(cx.games);
        }
    }

    /// Stops the retries of games that are not shown, since whoever is on the line now may know
    /// only the manual's messages.
    pub fn suspend_hidden(&mut self, games: &OpenGames) {
        for session in &mut self.open {
            if !games.is_shown(session.key()) && !games.is_asked_about(session.key()) {
                session.suspend_retries();
            }
        }
    }

    /// Tries again to deliver the endings of games that are not shown, such as a resignation.
    pub fn deliver_endings(&mut self, games: &OpenGames) {
        if self.live(games).is_some_and(|session| !session.is_checked()) {
            return;
        }
        for session in &mut self.open {
            if games.get(session.key()).is_some_and(|game| game.is_over() && is_unfinished(game)) {
                session.retry_at_once();
            }
        }
    }

    pub fn rename_opponent(&mut self, games: &mut OpenGames, old: &Speaker, new: &Speaker) {
        for session in &mut self.open {
            if session.is_opponent(Some(old))
                && let Some(game) = games.get_mut(session.key())
            {
                session.set_opponent(game, new.clone());
            }
        }
    }

    /// Puts aside the games that are not shown, and lets each game send what is due.
    pub fn advance(&mut self, cx: &mut RemoteContext, outbox: &mut Outbox) {
        let keys: Vec<GameKey> = self.open.iter().map(|session| session.key().clone()).collect();
        let (shown, hidden): (Vec<_>, Vec<_>) = keys.iter().partition(|key| cx.games.is_shown(key));
        for (age, key) in hidden.into_iter().enumerate() {
            self.advance_hidden(cx, outbox, key, age);
        }
        for key in shown {
            self.serve(cx, outbox, key, Session::advance);
        }
    }

    pub fn deadline(&self, games: &OpenGames, outbox: &Outbox) -> Option<Duration> {
        let served = self.open.iter().filter(|session| !games.is_asked_about(session.key()));
        let deadlines = served.filter_map(|session| {
            session.deadline(games.get(session.key())?, outbox, games.is_shown(session.key()))
        });
        deadlines.min()
    }

    /// Saves a game if it needs that, and drops it from memory.
    pub fn close(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        if let Some((session, game)) = self.get(key).zip(cx.games.get(key))
            && game.is_unsaved()
        {
            cx.out.save(Snapshot::of(game, Some(session.stored()), cx.now));
        }
        cx.games.remove(key);
        self.forget(key);
    }

    fn advance_hidden(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        key: &GameKey,
        age: usize,
    ) {
        if cx.games.is_asked_about(key) {
            return;
        }
        let is_free = !cx.games.is_busy() && cx.games.asked_about().is_none();
        if is_free && self.get(key).is_some_and(Session::is_wanted_back) {
            cx.games.ask_about(key);
            return cx.out.cue(Cue::Question);
        }
        let is_checked = self.get(key).is_some_and(Session::is_checked);
        if is_checked {
            self.serve(cx, outbox, key, |session, cx| {
                if session.is_wanted_back() {
                    session.decline_to_resume(cx);
                } else if !cx.game.is_over() && !cx.game.is_adjourned() {
                    session.act(cx, Action::Adjourn);
                }
                session.advance(cx);
            });
        }
        if !is_checked || age >= MAX_HIDDEN {
            self.close(cx, key);
        }
    }

    fn insert(&mut self, session: Session) {
        self.forget(session.key());
        self.open.push_front(session);
    }

    fn open_game(
        &mut self,
        cx: &mut RemoteContext,
        agreement: Agreement,
        protocol: ProtocolState,
        hello: Retry,
    ) -> GameKey {
        let Agreement { id, opponent, setup: Setup { game, color, clock, seat }, .. } = agreement;
        let seats = ByColor::new_with(|side| if side == color { seat } else { Seat::Line });
        let name = |side: Color| if side == color { &cx.profile.id } else { opponent.name() };
        let names = ByColor::new_with(|side| name(side).to_owned());
        let referee = if cx.profile.classic { Arbiter::Nobody } else { Arbiter::Players };
        let status = Status::new(referee, clock.map(Clocks::new));
        let key = GameKey::of_side(id, color);
        let mut game =
            GameState::new(key.clone(), game, names, seats, status, Details::of_remote(PEER));
        self.insert(Session::new(&mut game, PeerState { id, opponent, protocol }, hello));
        cx.games.insert(game);
        key
    }

    /// Closes the shown game if it is the plain beginning of the agreed one.
    fn close_plain_beginning(
        &mut self,
        cx: &mut RemoteContext,
        agreement: &Agreement,
    ) -> Option<PlainBeginning> {
        let (session, plain, game) = self.upgradable(cx.games)?;
        let (state, setup) = (plain.state(), &agreement.setup);
        let is_same_offer =
            if state.we_started { session.id() == agreement.id } else { !agreement.we_started };
        let is_same_board = plain.base(game).board() == setup.game.position().board();
        if !is_same_offer || !is_same_board || game.color() != setup.color {
            return None;
        }
        let beginning = PlainBeginning {
            moves: setup.game.moves().chain(game.game().moves().skip(state.floor)).collect(),
            resigned: game.status().verdict.is_some_and(|it| it.winner == Some(!game.color())),
        };
        // Under the same ID, the checked game's first save replaces the plain one's.
        if session.id() != agreement.id {
            let key = game.key().clone();
            cx.games.get_mut(&key)?.close(Closed::Exited);
            self.close(cx, &key);
        }
        Some(beginning)
    }
}

/// This was played before a game turned checked.
struct PlainBeginning {
    moves: Vec<Move>,
    resigned: bool,
}

/// Says whether the game is not over, or the opponent may not know that it is.
pub(super) fn is_unfinished(game: &GameState) -> bool {
    !game.is_over() || (game.status().closed.is_none() && game.delivered() == Some(false))
}
