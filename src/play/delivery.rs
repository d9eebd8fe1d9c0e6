//! Getting a checked game's events across: acknowledging, retrying and finding the opponent again.

use std::time::Duration;

use super::{
    Cue,
    io::Io,
    session::Session,
    snapshot::{Closed, Mode},
};
use crate::conference::{
    Arrival, Call, Download, Event, Key, OutOfStep, Packet, Record, Retry, Speaker, Stamped,
};

/// From this try on we also call, in case the opponent has restarted.
const CALL_AFTER: u32 = 2;
/// At this try the user is told.
pub(super) const EXPLAIN_AFTER: u32 = 3;
/// A game that is not on the screen gives up after this many, until it hears its opponent.
const SHELVED_TRIES: u32 = 10;

#[derive(Debug, Default)]
pub(super) struct Delivery {
    pub retry: Retry,
    /// The opponent has not been heard in this game since something came between us.
    pub lost: bool,
    /// They are known to be away, so nothing is tried.
    pub muted: bool,
    /// Their program says that it has no such game.
    pub disowned: bool,
    pub shelved: bool,
    /// Their history, when the boards differ.
    pub download: Option<Download>,
    pub stranger: Option<Stranger>,
    ack_due: bool,
    part_due: Option<u32>,
}

/// Another ID that speaks for the opponent's side of this game.
#[derive(Debug)]
pub(super) struct Stranger {
    pub speaker: Speaker,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// Once may be noise in the ID.
    HeardOnce,
    Asked,
    Refused,
}

impl Delivery {
    /// Looks for the opponent, at once.
    pub fn call(&mut self) {
        self.lost = true;
        self.kick();
    }

    pub fn kick(&mut self) {
        self.muted = false;
        *self.retry_mut() = Retry::default();
    }

    fn retry_mut(&mut self) -> &mut Retry {
        self.download.as_mut().map_or(&mut self.retry, |download| &mut download.retry)
    }

    pub fn current_retry(&self) -> Retry {
        self.download.as_ref().map_or(self.retry, |download| download.retry)
    }
}

impl Session {
    pub fn queue(&mut self, event: Event) {
        let clock = self.state.clocks.map(|clocks| clocks.centiseconds(self.us()));
        if let Mode::Checked(channel) = &mut self.state.mode {
            if channel.is_delivered() {
                self.delivery.retry = Retry::default();
            }
            channel.push(Stamped { event, clock });
        }
    }

    /// The packet, if the text is one of the opponent's side of this game.
    pub fn open(&self, text: &str) -> Option<Packet> {
        self.state
            .is_checked()
            .then(|| Packet::open(text, &Key::of_game(self.state.game_id, !self.us())))?
    }

    pub fn hear_packet(&mut self, io: &mut Io, speaker: Option<&Speaker>, packet: Packet) {
        if !self.is_opponent(speaker) {
            return self.hear_stranger(io, speaker, self.delivery.lost);
        }
        self.found(io);
        let differs = self.state.closed == Some(Closed::Differs);
        match packet {
            Packet::Differ(part) => {
                self.delivery.part_due = Some(part);
                if !differs {
                    self.differ(io);
                }
            }
            Packet::Part(index, text) => {
                let download = self.delivery.download.as_mut();
                if let Some(record) =
                    download.and_then(|download| download.handle_part(index, &text))
                {
                    self.delivery.download = None;
                    self.keep_their_history(io, &record);
                }
            }
            Packet::Event(..) if differs => self.differ(io),
            _ if differs => {}
            packet => self.hear_in_step(io, packet).unwrap_or_else(|OutOfStep| self.differ(io)),
        }
    }

    pub fn hear_resume(&mut self, io: &mut Io, speaker: Option<&Speaker>) {
        if !self.is_opponent(speaker) {
            return self.hear_stranger(io, speaker, true);
        }
        self.found(io);
        self.delivery.ack_due = true;
        let thinking = self.is_live() && self.state.turn() == self.us();
        if thinking && self.state.clocks.is_some() && self.state.delivered() == Some(true) {
            self.tell(Event::Clock);
        }
    }

    /// The opponent's program does not have this game.
    pub fn hear_no(&mut self, io: &mut Io) {
        // When we have not called, it is a late answer to something else.
        if self.delivery.lost || self.delivery.current_retry().tries() > CALL_AFTER {
            if self.is_live() {
                io.warn(format!(
                    "{} does not have this game. Start it again from the save.",
                    self.them()
                ));
            }
            self.delivery.disowned = true;
        }
    }

    pub fn retry_due(&self, io: &Io) -> Option<Duration> {
        let delivery = &self.delivery;
        let retry = delivery.current_retry();
        let given_up = delivery.disowned || (delivery.shelved && retry.tries() >= SHELVED_TRIES);
        let needed = self.next_packet().is_some() || (delivery.lost && self.is_live());
        (needed && io.is_open() && !delivery.muted && !given_up).then(|| retry.due())
    }

    pub fn transmit(&mut self, io: &mut Io) {
        let Mode::Checked(channel) = &self.state.mode else { return };
        let key = Key::of_game(self.state.game_id, self.us());
        if std::mem::take(&mut self.delivery.ack_due) {
            io.packet(&channel.acknowledgement(), &key);
        }
        if let Some(part) =
            self.delivery.part_due.take().and_then(|part| Record::of(&self.state.game).part(part))
        {
            io.packet(&part, &key);
        }
        if !io.is_due(self.retry_due(io)) {
            return;
        }
        let tries = self.delivery.current_retry().tries();
        if self.delivery.lost || tries >= CALL_AFTER {
            io.call(Call::Resume(self.state.game_id, self.us()));
        }
        if let Some(packet) = self.next_packet() {
            io.packet(&packet, &key);
        }
        if tries == EXPLAIN_AFTER {
            io.explain(format!("No answer from {} yet. Still trying.", self.them()));
        }
        io.tried(self.delivery.retry_mut());
    }

    fn next_packet(&self) -> Option<Packet> {
        match (&self.state.mode, self.state.closed) {
            (_, Some(Closed::Differs | Closed::Theirs)) => {
                Some(Packet::Differ(self.delivery.download.as_ref()?.wanted()))
            }
            (Mode::Checked(channel), _) => channel.next_packet(),
            _ => None,
        }
    }

    fn hear_in_step(&mut self, io: &mut Io, packet: Packet) -> Result<(), OutOfStep> {
        let Mode::Checked(channel) = &mut self.state.mode else { return Ok(()) };
        match packet {
            Packet::Ack(events) if channel.handle_ack(events)? == Arrival::New => {
                self.delivery.retry = Retry::default();
                // Else a finished game would be offered for resuming.
                self.dirty |= self.state.is_over();
            }
            Packet::Event(number, event) => {
                if channel.handle_event(number)? == Arrival::New {
                    self.dirty = true;
                    self.hear_event(io, event)?;
                }
                self.delivery.ack_due = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn found(&mut self, io: &mut Io) {
        let delivery = &mut self.delivery;
        delivery.stranger.take_if(|stranger| stranger.standing != Standing::Refused);
        delivery.retry_mut().hurry(io.now);
        (delivery.muted, delivery.disowned) = (false, false);
        if std::mem::take(&mut delivery.lost) && self.is_attended() {
            self.announce_return(io);
        }
    }

    fn hear_stranger(&mut self, io: &mut Io, speaker: Option<&Speaker>, expected: bool) {
        let Some(speaker) = speaker else { return };
        match &mut self.delivery.stranger {
            Some(Stranger { standing: Standing::Asked, .. }) => {}
            Some(Stranger { speaker: known, standing: Standing::Refused }) if known == speaker => {}
            Some(stranger) if stranger.speaker == *speaker => {
                stranger.standing = Standing::Asked;
                io.cue(Cue::Question);
            }
            stranger if expected => {
                *stranger =
                    Some(Stranger { speaker: speaker.clone(), standing: Standing::HeardOnce });
            }
            _ => {}
        }
    }
}
