//! An offer is a game that we have offered, until it is accepted or refused.

use std::time::Duration;

use crate::{
    chess::{Color, Game},
    conference::{
        GameId, HandshakePacket, Message, Packet, Peer, Proposal, Record, Retry, RoomCall, SealKey,
        Speaker, Start,
    },
    play::{
        event::PeerNotice,
        lobby::Setup,
        output::Outputs,
        peer::{contact::Retries, delivery::EXPLAIN_AFTER, outbox::Outbox, sessions::Agreement},
    },
};

/// A fetch that has come to this part is a long one.
pub const LONG_FETCH: u32 = 16;

#[derive(Debug)]
pub struct GameOffer {
    id: GameId,
    to: Peer,
    setup: Setup,
    record: Record,
    purpose: OfferPurpose,
    stage: Stage,
    retry: Retry,
    retries: Retries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferPurpose {
    /// The user has chosen this game.
    Chosen,
    /// The user only said yes to "Play?", and any new game will do.
    Casual,
    /// It is for the plain game on the screen, whose opponent has turned out to play checked.
    Upgrade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Nothing has been sent.
    New,
    /// We send START.
    Plain,
    /// The peer has shown that it plays checked, so we send NEW.
    Checked,
    /// The peer has NEW, and its user is being asked.
    Acknowledged,
}

impl GameOffer {
    pub fn new(id: GameId, to: Peer, setup: Setup, purpose: OfferPurpose) -> Self {
        let stage = if purpose == OfferPurpose::Upgrade { Stage::Checked } else { Stage::New };
        log::debug!("peer: offering {id} to {}, {purpose:?}", to.name());
        let (record, retry) = (Record::of(&setup.game), Retry::default());
        Self { id, to, setup, record, purpose, stage, retry, retries: Retries::Running }
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn to(&self) -> &Peer {
        &self.to
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn is_upgrade(&self) -> bool {
        self.purpose == OfferPurpose::Upgrade
    }

    pub fn is_checked(&self) -> bool {
        matches!(self.stage, Stage::Checked | Stage::Acknowledged)
    }

    pub fn rename(&mut self, old: &Speaker, new: &Speaker) {
        self.to.rename(old, new);
    }

    pub fn set_retries(&mut self, retries: Retries) {
        self.retries.set(retries, &self.to);
    }

    pub fn retry_at_once(&mut self) {
        self.retry = Retry::default();
        self.set_retries(Retries::Running);
    }

    /// The peer is waiting, perhaps after a restart in classic mode.
    pub fn start_again(&mut self, outbox: &Outbox) {
        if !self.is_upgrade() {
            self.set_stage(Stage::Plain);
        }
        let short_backlog = outbox.wire_time(4 * Start::LENGTH).max(Duration::from_secs(1));
        if outbox.after_sending(0) < outbox.now() + short_backlog {
            self.retry_at_once();
        }
    }

    /// The peer has shown that it plays checked.
    pub fn confirm(&mut self, now: Duration, speaker: Option<&Speaker>) {
        if self.is_checked() {
            self.retry.hurry(now);
        } else {
            self.set_stage(Stage::Checked);
            self.to = self.to.locked_to(speaker);
            self.retry_at_once();
        }
    }

    /// Returns the game and our colour in the peer's offer, if ours shows that the user wants them.
    pub fn agrees_with(&self, theirs: Proposal) -> Option<(Game, Color)> {
        let ours = self.proposal();
        let is_mirrored = Proposal { id: theirs.id, sender: !ours.sender, ..ours } == theirs;
        let agrees = is_mirrored || self.purpose == OfferPurpose::Casual;
        agrees.then(|| (self.setup.game.clone(), !theirs.sender))
    }

    /// Returns the packet, if the text is one from the receiver's side of this game.
    pub fn open(&self, text: &str) -> Option<Packet> {
        Packet::open(text, &SealKey::of_game(self.id, !self.setup.color))
    }

    /// Takes a packet other than the event that accepts.
    pub fn hear_packet(&mut self, outbox: &mut Outbox, out: &mut Outputs, packet: &Packet) {
        if let Packet::Want(index) = packet
            && let Some(part) = self.record.part(*index)
        {
            outbox.packet_to(self.to.name(), &part, &SealKey::of_game(self.id, self.setup.color));
            if *index == LONG_FETCH {
                out.explain(PeerNotice::IsFetching(self.to.name().to_owned()));
            }
        }
        if self.is_checked() {
            self.set_stage(Stage::Acknowledged);
        }
        // NEW goes on, more slowly, in case the peer restarts or its answer is lost.
        outbox.tried(&mut self.retry);
    }

    pub fn into_agreement(self, speaker: Option<&Speaker>) -> Agreement {
        let opponent = self.to.locked_to(speaker);
        Agreement { id: self.id, opponent, setup: self.setup, we_started: true }
    }

    pub fn deadline(&self, outbox: &Outbox) -> Option<Duration> {
        let repeats = !outbox.is_classic() || self.retry.tries() == 0;
        (repeats && outbox.is_open() && self.retries == Retries::Running).then(|| self.retry.due())
    }

    pub fn advance(&mut self, outbox: &mut Outbox, out: &mut Outputs) {
        if !outbox.is_due(self.deadline(outbox)) {
            return;
        }
        let name = self.to.name().to_owned();
        if self.retry.tries() > EXPLAIN_AFTER
            && self.stage == Stage::Checked
            && self.has_gone_stale(outbox)
        {
            outbox.forget(&name);
            self.set_stage(Stage::Plain);
        }
        // A lone peer that answers the first START never sees a line that the manual lacks.
        let is_named =
            (outbox.is_room() || self.is_checked() || self.retry.tries() > 0) && self.ask(outbox);
        if is_named && outbox.is_current(&name) {
            // START and NEW would be taken by any earlier version that awaits anyone.
            if !self.is_checked() {
                self.set_stage(Stage::Checked);
            }
        } else if self.is_checked() {
            outbox.call(HandshakePacket::New(self.proposal()));
        } else if is_named && self.stage == Stage::New {
            // The receiver may yet show that it has this version.
            self.set_stage(Stage::Plain);
            return self.retry.tried(
                outbox.now(),
                outbox.after_sending(0),
                outbox.wire_time(Start::LENGTH),
            );
        } else {
            self.set_stage(Stage::Plain);
            outbox.send(Message::Start(self.start(!outbox.is_classic())));
        }
        let is_unanswered = self.stage != Stage::Acknowledged && !self.is_upgrade();
        if is_unanswered && self.retry.tries() == EXPLAIN_AFTER {
            out.explain(PeerNotice::OfferUnanswered);
        }
        outbox.tried(&mut self.retry);
    }

    /// Tells the room whom the offer is for, and says whether it could.
    pub fn ask(&self, outbox: &mut Outbox) -> bool {
        let Some(name) = self.to.particular_name() else { return false };
        if outbox.is_direct() || outbox.is_classic() || self.is_upgrade() {
            return false;
        }
        outbox.send_to(&name, &RoomCall::Ask(self.proposal(), outbox.harmless(&name)).seal());
        true
    }

    /// Where nobody tells us who leaves, the receiver may be back with an earlier version.
    fn has_gone_stale(&self, outbox: &Outbox) -> bool {
        !outbox.is_channel() && outbox.is_current(self.to.name()) && !self.is_upgrade()
    }

    fn start(&self, offers_checked: bool) -> Start {
        let position = self.setup.game.position();
        let board = position.board().clone();
        Start { first: position.turn(), sender: self.setup.color, offers_checked, board }
    }

    fn proposal(&self) -> Proposal {
        let clock = self.setup.clock.map(Into::into);
        Proposal { id: self.id, sender: self.setup.color, record: self.record.digest(), clock }
    }

    fn set_stage(&mut self, stage: Stage) {
        if self.stage != stage {
            log::debug!("peer: offer {} {:?} -> {stage:?}", self.id, self.stage);
            self.stage = stage;
        }
    }
}
