//! An invitation is a game that we have been offered, until the user has answered and its terms are
//! sure.

use std::time::Duration;

use super::offer::LONG_FETCH;
use crate::{
    chess::{Color, Game},
    conference::{
        HandshakePacket, IncomingRecord, MAX_SEALED, Packet, Peer, Proposal, Record, Retry,
        SealKey, Speaker, Start,
    },
    play::{
        event::{Cue, PeerNotice, Topic},
        game::{Seat, TimeControl},
        lobby::Setup,
        output::Outputs,
        peer::{outbox::Outbox, plain::HELLO_TRIES},
    },
};

/// A good START may take this long to follow a bad one, beside its time on the wire.
const UNREADABLE_WAIT: Duration = Duration::from_secs(4);
/// NEW may take this long to follow HELLO before a plain GAME goes out, beside the wire's time.
const NEW_WAIT: Duration = Duration::from_millis(2500);
/// In a room, an offer that is not confirmed within this time was for someone else.
const CONFIRMATION_WAIT: Duration = Duration::from_secs(45);
/// In a room everyone who awaits anyone says HELLO, so each says it only this often.
const ROOM_HELLO_TRIES: u32 = 2;

#[derive(Debug)]
pub struct Invitation {
    from: Peer,
    seat: Seat,
    stage: Stage,
    /// These are the game and our colour, as far as they are known.
    game: Option<(Game, Color)>,
    start: Option<Start>,
    terms: Terms,
    /// It times HELLO, and then WANT.
    retry: Retry,
    plain_at: Duration,
}

/// This says how far the user has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// A good START may yet follow, until then.
    Unreadable {
        until: Duration,
    },
    /// In a conference the offer may be for someone else, so the user is not asked yet.
    Unconfirmed {
        until: Duration,
    },
    /// We are finding out whether it is for us.
    Probing,
    Lapsed,
    AskUnreadable,
    AskColor,
    Ask,
    Accepted,
}

/// This says how far the two programs have got.
#[derive(Debug)]
enum Terms {
    /// START did not offer checked play.
    Plain,
    /// We say HELLO, and wait for NEW.
    Hello,
    /// NEW names a game that we do not know, so we fetch it.
    Fetching(Proposal, IncomingRecord),
    FetchFailed(Proposal),
    Sure(Proposal),
}

impl Invitation {
    /// `None` is a START that cannot be read. `hello` counts the HELLOs that it has had already.
    pub fn from_start(
        outbox: &Outbox,
        from: Peer,
        seat: Seat,
        start: Option<Start>,
        offers_checked: bool,
        hello: Retry,
    ) -> Self {
        let until = outbox.now() + UNREADABLE_WAIT + outbox.wire_time(Start::LENGTH + MAX_SEALED);
        let plain_at = outbox.after_sending(2 * MAX_SEALED) + NEW_WAIT;
        let stage = match &start {
            _ if offers_checked && outbox.is_room() => {
                Stage::Unconfirmed { until: outbox.now() + CONFIRMATION_WAIT }
            }
            None => Stage::Unreadable { until },
            Some(_) if offers_checked && !outbox.is_direct() => {
                Stage::Unconfirmed { until: plain_at }
            }
            Some(_) => Stage::Ask,
        };
        log::debug!("peer: {} has sent START", from.name());
        Self {
            from,
            seat,
            stage,
            game: start.as_ref().map(|start| (Game::new(start.position()), !start.sender)),
            start,
            terms: if offers_checked { Terms::Hello } else { Terms::Plain },
            retry: hello,
            plain_at,
        }
    }

    /// Begins one that NEW will fill in. The user may have `agreed` to a game and colour already.
    pub fn without_start(from: Peer, seat: Seat, agreed: Option<(Game, Color)>) -> Self {
        Self {
            from,
            seat,
            stage: if agreed.is_some() { Stage::Accepted } else { Stage::Ask },
            game: agreed,
            start: None,
            terms: Terms::Hello,
            retry: Retry::default(),
            plain_at: Duration::ZERO,
        }
    }

    pub fn from(&self) -> &Peer {
        &self.from
    }

    pub fn rename(&mut self, old: &Speaker, new: &Speaker) {
        self.from.rename(old, new);
    }

    pub fn start(&self) -> Option<&Start> {
        self.start.as_ref()
    }

    pub fn proposal(&self) -> Option<Proposal> {
        match self.terms {
            Terms::Plain | Terms::Hello => None,
            Terms::Fetching(proposal, _) | Terms::FetchFailed(proposal) | Terms::Sure(proposal) => {
                Some(proposal)
            }
        }
    }

    pub fn offers_checked(&self) -> bool {
        !matches!(self.terms, Terms::Plain)
    }

    pub fn hello(&self) -> Retry {
        self.retry
    }

    pub fn is_accepted(&self) -> bool {
        self.stage == Stage::Accepted
    }

    pub fn is_asking(&self) -> bool {
        self.stage == Stage::Ask
    }

    /// Says whether it may be for someone else, so that the user knows nothing of it.
    pub fn is_unconfirmed(&self) -> bool {
        matches!(self.stage, Stage::Unconfirmed { .. } | Stage::Probing | Stage::Lapsed)
    }

    pub fn has_lapsed(&self) -> bool {
        self.stage == Stage::Lapsed
    }

    pub fn await_confirmation(&mut self) {
        if self.is_unconfirmed() {
            self.set_stage(Stage::Probing);
        }
    }

    /// Says whether the offered game has arrived, and is not the one that NEW names.
    pub fn has_failed(&self) -> bool {
        matches!(self.terms, Terms::FetchFailed(_))
    }

    pub fn has_timed_out(&self) -> bool {
        matches!(self.terms, Terms::Fetching(..)) && self.retry.tries() >= HELLO_TRIES
    }

    pub fn game(&self) -> Option<(&Game, Color)> {
        self.game.as_ref().map(|(game, color)| (game, *color))
    }

    /// The starter repeats START, since it has not heard HELLO or has gone back to the beginning.
    pub fn hear_start_again(&mut self, outbox: &mut Outbox, offers_checked: bool) {
        if self.proposal().is_none() {
            self.retry.hurry(outbox.now());
        } else if offers_checked {
            outbox.call(HandshakePacket::Hello);
        }
    }

    /// Takes the NEW that confirms this invitation.
    pub fn hear_new(&mut self, outbox: &mut Outbox, out: &mut Outputs, from: Peer, new: Proposal) {
        self.from = from;
        if self.is_unconfirmed() {
            out.cue(Cue::Question);
        }
        if !self.is_accepted() {
            self.set_stage(Stage::Ask);
        }
        let known = self.game.iter().map(|(game, _)| game.clone()).chain([Game::default()]);
        match known.into_iter().find(|game| Record::of(game).digest() == new.record) {
            Some(game) => self.confirm(out, game, new),
            None => self.set_terms(Terms::Fetching(new, IncomingRecord::default())),
        }
        if !self.is_accepted() && matches!(self.terms, Terms::Sure(_)) {
            self.acknowledge(outbox);
        }
    }

    /// Tells the starter that we have its NEW, while the user decides.
    pub fn acknowledge(&self, outbox: &mut Outbox) {
        if let Some(proposal) = self.proposal() {
            let key = SealKey::of_game(proposal.id, !proposal.sender);
            outbox.packet_to(self.from.name(), &Packet::Ack(0), &key);
        }
    }

    /// Takes the text if it is a part of the offered game, and says whether it was.
    pub fn hear_part(&mut self, out: &mut Outputs, text: &str) -> bool {
        let Some(proposal) = self.proposal() else { return false };
        let key = SealKey::of_game(proposal.id, proposal.sender);
        let Some(Packet::Part(index, part)): Option<Packet> = Packet::open(text, &key) else {
            return false;
        };
        let Terms::Fetching(_, download) = &mut self.terms else { return true };
        if !download.handle_part(index, &part) {
            return true;
        }
        self.retry = Retry::default();
        match download.record() {
            Some(record) => match record.game() {
                Some(game) if record.digest() == proposal.record => {
                    self.confirm(out, game, proposal)
                }
                _ => self.set_terms(Terms::FetchFailed(proposal)),
            },
            None if download.wanted() >= LONG_FETCH && download.wanted().is_power_of_two() => {
                let from = self.from.name().to_owned();
                out.notice(PeerNotice::Fetching { from, moves: download.moves() });
            }
            None => {}
        }
        true
    }

    pub fn topic(&self) -> Option<Topic> {
        let from = self.from.name().to_owned();
        match self.stage {
            Stage::Unreadable { .. } | Stage::Accepted => None,
            Stage::Unconfirmed { .. } | Stage::Probing | Stage::Lapsed => None,
            Stage::AskUnreadable => Some(Topic::Unreadable { from }),
            Stage::AskColor => Some(Topic::PlayWhite),
            Stage::Ask => {
                let (game, color) = self.game()?;
                Some(Topic::Game {
                    from,
                    color,
                    first: game.position().turn(),
                    clock: self.clock(),
                })
            }
        }
    }

    /// Takes any answer but a refusal. `board` is the game on the screen.
    pub fn agree(&mut self, board: &Game, yes: bool) {
        match self.stage {
            Stage::AskUnreadable => self.set_stage(Stage::AskColor),
            Stage::AskColor => {
                self.game = Some((Game::new(board.position().clone()), Color::from_white(yes)));
                self.set_stage(Stage::Accepted);
            }
            _ => self.set_stage(Stage::Accepted),
        }
    }

    /// Returns the game to begin, once the user has accepted it and no better terms can come.
    pub fn accepted_setup(&self, now: Duration) -> Option<Setup> {
        let is_sure = match self.terms {
            Terms::Plain | Terms::Sure(_) => true,
            Terms::Hello => now >= self.plain_at,
            Terms::Fetching(..) | Terms::FetchFailed(_) => false,
        };
        if !is_sure || !self.is_accepted() {
            return None;
        }
        let (game, color) = self.game.clone()?;
        Some(Setup { game, color, clock: self.clock(), seat: self.seat })
    }

    pub fn deadline(&self, outbox: &Outbox) -> Option<Duration> {
        let stage = match (self.stage, &self.terms) {
            (Stage::Unreadable { until } | Stage::Unconfirmed { until }, _) => Some(until),
            (Stage::Accepted, Terms::Hello) => Some(self.plain_at),
            _ => None,
        };
        stage.into_iter().chain(self.retry_due(outbox)).min()
    }

    pub fn advance(&mut self, outbox: &mut Outbox, out: &mut Outputs) {
        match self.stage {
            Stage::Unreadable { until } | Stage::Unconfirmed { until } if until > outbox.now() => {}
            Stage::Unconfirmed { .. } if outbox.is_room() || self.game.is_none() => {
                self.set_stage(Stage::Lapsed)
            }
            Stage::Unconfirmed { .. } => {
                // The starter may have offered checked play without knowing it.
                self.set_stage(Stage::Ask);
                out.cue(Cue::Question);
            }
            Stage::Unreadable { .. } => {
                self.set_stage(Stage::AskUnreadable);
                out.cue(Cue::Question);
            }
            _ => {}
        }
        if !outbox.is_due(self.retry_due(outbox)) {
            return;
        }
        if let Terms::Fetching(proposal, download) = &self.terms {
            let key = SealKey::of_game(proposal.id, !proposal.sender);
            outbox.packet_to(self.from.name(), &Packet::Want(download.wanted()), &key);
        } else {
            outbox.call(HandshakePacket::Hello);
        }
        outbox.tried(&mut self.retry);
    }

    fn clock(&self) -> Option<TimeControl> {
        self.proposal()?.clock.map(TimeControl::from)
    }

    fn retry_due(&self, outbox: &Outbox) -> Option<Duration> {
        let most = match (&self.terms, self.stage) {
            (_, Stage::Probing) => 0,
            (Terms::Hello, _) if outbox.is_room() => ROOM_HELLO_TRIES,
            (Terms::Hello | Terms::Fetching(..), _) => HELLO_TRIES,
            _ => 0,
        };
        (self.retry.tries() < most && outbox.is_open()).then(|| self.retry.due())
    }

    /// A yes stands only for the board and the colour that the user was shown.
    fn confirm(&mut self, out: &mut Outputs, game: Game, proposal: Proposal) {
        let (position, color) = (game.position(), !proposal.sender);
        let was_shown = self.game().is_some_and(|(shown, shown_color)| {
            let shown = shown.position();
            (shown.board(), shown.turn(), shown_color) == (position.board(), position.turn(), color)
        });
        if !was_shown {
            self.set_stage(Stage::Ask);
            out.cue(Cue::Question);
        }
        self.game = Some((game, color));
        self.set_terms(Terms::Sure(proposal));
    }

    fn set_stage(&mut self, stage: Stage) {
        if self.stage != stage {
            log::debug!("peer: invitation from {} {:?} -> {stage:?}", self.from.name(), self.stage);
            self.stage = stage;
        }
    }

    fn set_terms(&mut self, terms: Terms) {
        log::debug!("peer: invitation from {} has {terms:?}", self.from.name());
        self.terms = terms;
        self.retry = Retry::default();
    }
}
