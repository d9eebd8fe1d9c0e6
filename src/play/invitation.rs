//! A game that we have been offered, until the user has answered and its terms are sure.

use std::time::Duration;

use super::{
    Cue, Setup, Snapshot, Table, TimeControl,
    io::Io,
    plain::HELLO_TRIES,
    snapshot::{Closed, Mode, Plain},
};
use crate::{
    chess::{Color, Game},
    conference::{
        Call, Channel, Download, Event, GameId, Key, MAX_SEALED, Message, Packet, Peer, Record,
        Retry, Speaker, Start, Terms,
    },
};

/// How long a repeat of a refused START is refused again.
const REFUSED_FOR: Duration = Duration::from_secs(10);
/// A long fetch reports its progress after every so many parts.
const PARTS_PER_NOTICE: u32 = 20;
const MAX_REFUSED: usize = 8;
/// How long a good START may take to follow a bad one, beside its time on the wire.
const UNREADABLE_WAIT: Duration = Duration::from_secs(4);
/// How long NEW may take to follow HELLO before a plain GAME goes out, beside the wire's time.
const NEW_WAIT: Duration = Duration::from_millis(2500);

#[derive(Debug)]
pub(super) struct Invitation {
    pub from: Peer,
    pub stage: Stage,
    /// The game and our colour, as far as they are known.
    pub game: Option<(Game, Color)>,
    /// From NEW. Without a download, `game` is known to be the one that they name.
    pub terms: Option<Terms>,
    pub download: Option<Download>,
    start: Option<Start>,
    offers_checked: bool,
    hello: Retry,
    plain_at: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// A good START may yet follow, until then.
    Unreadable(Duration),
    AskUnreadable,
    AskColor,
    Ask,
    Accepted,
}

#[derive(Debug)]
pub(super) struct Refused {
    pub from: Peer,
    pub id: Option<GameId>,
    pub start: Option<Start>,
    pub until: Duration,
}

impl Invitation {
    pub fn new(io: &Io, from: Peer, stage: Stage) -> Self {
        Self {
            from,
            stage,
            game: None,
            terms: None,
            download: None,
            start: None,
            offers_checked: false,
            hello: Retry::default(),
            plain_at: io.after_sending(2 * MAX_SEALED) + NEW_WAIT,
        }
    }

    pub fn clock(&self) -> Option<TimeControl> {
        self.terms?.clock.map(|(base, increment)| TimeControl { base, increment })
    }

    pub fn deadline(&self, io: &Io) -> Option<Duration> {
        let stage = match self.stage {
            Stage::Unreadable(until) => Some(until),
            Stage::Accepted => Some(self.plain_at).filter(|_| self.terms.is_none()),
            _ => None,
        };
        stage.into_iter().chain(self.retry_due(io)).min()
    }

    pub fn take_terms(&mut self, io: &mut Io, terms: Terms) {
        self.terms = Some(terms);
        let known = self.game.iter().map(|(game, _)| game.clone()).chain([Game::default()]);
        match { known }.find(|game| Record::of(game).digest() == terms.record) {
            Some(game) => self.confirm(io, game, terms),
            None => self.download = Some(Download::default()),
        }
    }

    pub fn key(&self, ours: bool) -> Option<Key> {
        self.terms.map(|terms| Key::of_game(terms.id, terms.sender ^ ours))
    }

    pub fn take_part(&mut self, io: &mut Io, index: u32, text: &str) {
        let Some(download) = &mut self.download else { return };
        let is_next = index == download.wanted();
        let record = download.handle_part(index, text);
        if is_next && record.is_none() && index % PARTS_PER_NOTICE == PARTS_PER_NOTICE - 1 {
            let (name, moves) = (self.from.name(), download.moves());
            io.notice(format!("Fetching the game that {name} offers: {moves} moves so far."));
        }
        let Some((record, terms)) = record.zip(self.terms) else { return };
        match record.game().filter(|_| record.digest() == terms.record) {
            Some(game) => self.confirm(io, game, terms),
            None => self.download.iter_mut().for_each(|download| download.retry = Retry::spent()),
        }
    }

    /// A yes stands only for the board and the colour that the user was shown.
    fn confirm(&mut self, io: &mut Io, game: Game, terms: Terms) {
        let view = |(game, color): &(Game, Color)| {
            (game.position().board().clone(), game.position().turn(), *color)
        };
        let sure = (game, !terms.sender);
        if self.game.as_ref().map(view) != Some(view(&sure)) {
            self.stage = Stage::Ask;
            io.cue(Cue::Question);
        }
        (self.game, self.download) = (Some(sure), None);
    }

    fn retry(&self) -> Option<Retry> {
        let hello = Some(self.hello).filter(|_| self.offers_checked && self.terms.is_none());
        self.download.as_ref().map(|download| download.retry).or(hello)
    }

    fn retry_due(&self, io: &Io) -> Option<Duration> {
        self.retry().filter(|retry| retry.tries() < HELLO_TRIES && io.is_open()).map(Retry::due)
    }

    fn transmit(&mut self, io: &mut Io) {
        if let Some((key, download)) = self.key(true).zip(self.download.as_mut()) {
            io.packet(&Packet::Want(download.wanted()), &key);
            io.tried(&mut download.retry);
        } else {
            io.call(Call::Hello);
            io.tried(&mut self.hello);
        }
    }
}

impl Table {
    /// Takes a START from someone who is welcome. `None` is one that cannot be read.
    pub(super) fn invite(
        &mut self,
        from: Peer,
        speaker: Option<&Speaker>,
        start: Option<Start>,
        offers_checked: bool,
    ) {
        let now = self.io.now;
        let refused =
            |old: &Refused| old.from.admits(speaker) && old.start == start && old.until > now;
        if self.refused.iter().any(refused) {
            self.invitation.take_if(|open| open.game.is_none() && open.terms.is_none());
            return self.io.reply(Message::Reject);
        }
        let mut hello = Retry::default();
        if let Some(open) = &mut self.invitation {
            let same_peer = open.from.admits(speaker);
            if !same_peer && !self.io.is_direct() {
                return;
            }
            if start.is_none() || (same_peer && open.start == start) {
                // The starter has not heard HELLO, or has gone back to START.
                if open.terms.is_some() && offers_checked {
                    self.io.call(Call::Hello);
                }
                return open.hello.hurry(now);
            }
            if open.start.is_none() && open.terms.is_none() {
                hello = open.hello;
            }
        }
        let wait = UNREADABLE_WAIT + self.io.wire_time(Start::LENGTH + MAX_SEALED);
        let stage = if start.is_some() { Stage::Ask } else { Stage::Unreadable(now + wait) };
        if stage == Stage::Ask {
            self.io.cue(Cue::Question);
        }
        let game = start.as_ref().map(|start| (Game::new(start.position()), !start.sender));
        self.lobby.greeting = None;
        self.invitation = Some(Invitation {
            game,
            start,
            offers_checked,
            hello,
            ..Invitation::new(&self.io, from, stage)
        });
    }

    pub(super) fn refuse_invitation(&mut self) {
        let Some(Invitation { from, terms, start, .. }) = self.invitation.take() else { return };
        let id = terms.map(|terms| terms.id);
        match id {
            Some(id) => self.io.call(Call::No(id)),
            None => self.io.send(Message::Reject),
        }
        self.refused.truncate(MAX_REFUSED - 1);
        self.refused.push_front(Refused { from, id, start, until: self.io.now + REFUSED_FOR });
    }

    pub(super) fn flush_invitation(&mut self) {
        let io = &mut self.io;
        let Some(open) = &mut self.invitation else { return };
        if matches!(open.stage, Stage::Unreadable(until) if until <= io.now) {
            // With terms, the board is on its way.
            open.stage = if open.terms.is_some() { Stage::Ask } else { Stage::AskUnreadable };
            io.cue(Cue::Question);
        }
        if open.download.as_ref().is_some_and(|download| download.retry.tries() >= HELLO_TRIES) {
            io.explain(format!("The game that {} offers did not arrive.", open.from.name()));
            return self.refuse_invitation();
        }
        let sure = match open.terms {
            Some(_) => open.download.is_none(),
            None => !open.offers_checked || io.now >= open.plain_at,
        };
        if sure && open.stage == Stage::Accepted {
            self.accept_invitation();
        } else if io.is_due(open.retry_due(io)) {
            open.transmit(io);
        }
    }

    fn accept_invitation(&mut self) {
        let Some(open) = self.invitation.take() else { return };
        let clock = open.clock();
        let Invitation { from, game: Some((game, color)), terms, offers_checked, hello, .. } = open
        else {
            return;
        };
        let plain = Plain {
            floor: game.plies().len(),
            offered_checked: offers_checked,
            ..Plain::default()
        };
        let setup = Setup { game, color, clock, seat: self.lobby.defaults.seat };
        if let Some(terms) = terms {
            let state = self.line_game(terms.id, from, setup, Mode::Checked(Channel::default()));
            self.begin_checked(state, Some(Event::Game));
        } else {
            let id = GameId::random(&mut self.rng);
            let session = self.begin(self.line_game(id, from, setup, Mode::Plain(plain)));
            session.hello = hello;
            session.unsent.push(Message::Game);
        }
    }

    /// If the game in hand is the same one, begun plain, this takes its place and its moves.
    pub(super) fn begin_checked(&mut self, state: Snapshot, first: Option<Event>) {
        let begun_plain = self.session.take_if(|old| {
            let base =
                old.state.game.position_after(old.state.plain().map_or(0, |plain| plain.floor));
            let ours = old.state.plain().is_some_and(|plain| plain.we_started);
            let same_offer =
                if ours { old.state.game_id == state.game_id } else { first.is_some() };
            old.may_turn_checked()
                && same_offer
                && old.us() == state.color()
                && base.board() == state.game.position().board()
        });
        let mut replay = Vec::new();
        let mut resigned = false;
        if let Some(mut old) = begun_plain {
            let floor = old.state.plain().map_or(0, |plain| plain.floor);
            replay = state.game.moves().chain(old.state.game.moves().skip(floor)).collect();
            resigned = old.state.verdict.is_some_and(|verdict| verdict.winner == Some(!old.us()));
            old.state.closed = Some(Closed::Exited);
            if old.state.id() != state.id() {
                self.io.save(old.snapshot(self.io.now));
            }
            self.io.notice("The game is now checked.");
            self.seat(super::session::Session::new(state));
        } else {
            self.begin(state);
        }
        let Some(session) = &mut self.session else { return };
        first.into_iter().for_each(|event| session.tell(event));
        session.replay = replay;
        session.continue_replay(&mut self.io);
        if resigned {
            session.act(&mut self.io, session.us(), super::Action::Resign);
        }
    }
}
