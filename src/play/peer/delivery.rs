//! This module gets a checked game's packets across, by numbering, acknowledging and retrying.

use std::time::Duration;

use super::{game_context::GameContext, outbox::Outbox};
use crate::{
    conference::{
        Arrival, Channel, GameId, HandshakePacket, IncomingRecord, OutOfStep, Packet, PeerEvent,
        Record, Retry, SealKey, Stamped,
    },
    play::{
        event::PeerNotice,
        game::{Attendance, Closed, GameState},
    },
};

/// From this try on we also call, in case the opponent has restarted.
const CALL_AFTER: u32 = 2;
/// At this try the user is told.
pub(super) const EXPLAIN_AFTER: u32 = 3;
/// A game that is not shown gives up after this many tries, until it hears its opponent.
const HIDDEN_TRIES: u32 = 10;

#[derive(Debug)]
pub(super) struct Delivery {
    id: GameId,
    channel: Channel,
    retry: Retry,
    /// When the boards differ, this fetches the opponent's history.
    download: Option<IncomingRecord>,
    ack_due: bool,
    part_due: Option<u32>,
}

impl Delivery {
    pub fn new(id: GameId, channel: Channel) -> Self {
        Self {
            id,
            channel,
            retry: Retry::default(),
            download: None,
            ack_due: false,
            part_due: None,
        }
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn channel(&self) -> &Channel {
        &self.channel
    }

    /// Queues what we did, with our clock.
    pub fn push(&mut self, game: &mut GameState, event: PeerEvent) {
        if self.channel.is_delivered() {
            self.retry = Retry::default();
        }
        let clock = game.status().clocks.map(|clocks| clocks.centiseconds(game.color()));
        self.channel.push(Stamped { event, clock });
        game.set_delivered(false);
        game.mark_unsaved();
    }

    pub fn handle_ack(&mut self, game: &mut GameState, events: u32) -> Result<(), OutOfStep> {
        if self.channel.handle_ack(events)? == Arrival::New {
            self.retry = Retry::default();
            game.set_delivered(self.channel.is_delivered());
            if game.is_over() {
                // Else a finished game would be offered for resuming.
                game.mark_unsaved();
            }
        }
        Ok(())
    }

    pub fn handle_event(&mut self, number: u32) -> Result<Arrival, OutOfStep> {
        self.channel.handle_event(number)
    }

    pub fn acknowledge(&mut self) {
        self.ack_due = true;
    }

    pub fn send_part(&mut self, index: u32) {
        self.part_due = Some(index);
    }

    pub fn fetch_their_history(&mut self) {
        if self.download.is_none() {
            self.download = Some(IncomingRecord::default());
            self.retry = Retry::default();
        }
    }

    /// Gives their history with its last part.
    pub fn handle_part(&mut self, index: u32, text: &str) -> Option<Record> {
        let download = self.download.as_mut()?;
        if download.handle_part(index, text) {
            self.retry = Retry::default();
        }
        let record = download.record()?;
        self.download = None;
        Some(record)
    }

    pub fn tries(&self) -> u32 {
        self.retry.tries()
    }

    /// Says whether we have sent RESUME since the opponent was last heard.
    pub fn has_called(&self, game: &GameState) -> bool {
        game.attendance() == Attendance::Away || self.tries() > CALL_AFTER
    }

    pub fn retry_at_once(&mut self) {
        self.retry = Retry::default();
    }

    pub fn hurry(&mut self, now: Duration) {
        self.retry.hurry(now);
    }

    pub fn retry_due(&self, game: &GameState, outbox: &Outbox, is_shown: bool) -> Option<Duration> {
        let attendance = game.attendance();
        let given_up =
            attendance == Attendance::Disowned || (!is_shown && self.tries() >= HIDDEN_TRIES);
        let looks_for_them = attendance == Attendance::Away && game.is_live();
        let is_needed = looks_for_them || self.next_packet(game).is_some();
        (is_needed && outbox.is_open() && !given_up).then(|| self.retry.due())
    }

    /// Sends what the opponent has asked for.
    pub fn send_answers(&mut self, cx: &mut GameContext) {
        let key = SealKey::of_game(self.id, cx.game.color());
        if std::mem::take(&mut self.ack_due) {
            cx.outbox.packet_to(
                cx.game.opponent_name(),
                &Packet::Ack(self.channel.received()),
                &key,
            );
        }
        if let Some(index) = self.part_due.take()
            && let Some(part) = Record::of(cx.game.game()).part(index)
        {
            cx.outbox.packet_to(cx.game.opponent_name(), &part, &key);
        }
    }

    pub fn retry_if_due(&mut self, cx: &mut GameContext) {
        if !cx.outbox.is_due(self.retry_due(cx.game, cx.outbox, cx.is_shown())) {
            return;
        }
        let us = cx.game.color();
        if cx.game.attendance() == Attendance::Away || self.tries() >= CALL_AFTER {
            cx.outbox.call_to(cx.game.opponent_name(), HandshakePacket::Resume(self.id, us));
        }
        if let Some(packet) = self.next_packet(cx.game) {
            cx.outbox.packet(&packet, &SealKey::of_game(self.id, us));
        }
        if self.tries() == EXPLAIN_AFTER {
            cx.explain(PeerNotice::NoAnswer(cx.opponent_name()));
        }
        cx.outbox.tried(&mut self.retry);
    }

    fn next_packet(&self, game: &GameState) -> Option<Packet> {
        if let Some(Closed::Differs | Closed::Theirs) = game.status().closed {
            return Some(Packet::Differ(self.download.as_ref()?.wanted()));
        }
        let (number, event) = self.channel.next_event()?;
        Some(Packet::Event(number, *event))
    }
}
