//! A link gets one end's events across, and knows whether the other end can be reached.

use std::{fmt::Display, str::FromStr, time::Duration};

use super::call::KriegspielCall;
use crate::{
    conference::{Arrival, Channel, Packet, Retry, SealKey},
    play::wire::Wire,
};

/// From this try on we also call, in case the other end has restarted.
const CALL_AFTER: u32 = 2;
/// After this many tries the other end counts as silent.
const SILENT_AFTER: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Present,
    /// It has not answered our last tries, or not since the game was opened or the line was lost.
    Silent,
    /// It has left the game for now, and will call when it is back.
    Left,
    /// It has refused the game, or does not know it.
    Refused,
    /// It has said something that does not fit what it said before. Play has stopped.
    OutOfStep,
}

#[derive(Clone, Debug)]
pub(super) struct Link<E> {
    channel: Channel<E>,
    reach: Reach,
    retry: Retry,
    ack_due: bool,
}

impl<E: Clone + Display + FromStr> Link<E> {
    pub fn new() -> Self {
        let (channel, retry) = (Channel::default(), Retry::default());
        Self { channel, reach: Reach::Present, retry, ack_due: false }
    }

    pub fn restore(stored: &str) -> Option<Self> {
        Some(Self { channel: stored.parse().ok()?, reach: Reach::Silent, ..Self::new() })
    }

    pub fn stored(&self) -> String {
        self.channel.to_string()
    }

    pub fn reach(&self) -> Reach {
        self.reach
    }

    /// No line mends ends that are out of step.
    pub fn set_reach(&mut self, reach: Reach) {
        if self.reach != reach && self.reach != Reach::OutOfStep {
            log::debug!("kriegspiel: the other end {:?} -> {reach:?}", self.reach);
            self.reach = reach;
        }
    }

    pub fn is_delivered(&self) -> bool {
        self.channel.is_delivered()
    }

    pub fn next_event(&self) -> Option<(u32, &E)> {
        self.channel.next_event()
    }

    pub fn push(&mut self, event: E) {
        if self.channel.is_delivered() {
            self.retry = Retry::default();
        }
        self.channel.push(event);
    }

    /// Begins to look for the other end, as after a lost line.
    pub fn look_for(&mut self) {
        self.set_reach(Reach::Silent);
        self.retry = Retry::default();
    }

    /// The other end has called, and gets an acknowledgement as our sign of life.
    pub fn hear_call(&mut self, now: Duration) {
        self.hear(now);
        self.ack_due = true;
    }

    pub fn hear(&mut self, now: Duration) {
        self.set_reach(Reach::Present);
        self.retry.hurry(now);
    }

    /// Returns the packet's event with its number, if it is the next one.
    pub fn hear_packet<F>(&mut self, now: Duration, packet: Packet<F>) -> Option<(u32, F)> {
        self.hear(now);
        if self.reach == Reach::OutOfStep {
            return None;
        }
        match packet {
            Packet::Ack(events) => match self.channel.handle_ack(events) {
                Ok(Arrival::New) => self.retry = Retry::default(),
                Ok(Arrival::Repeat) => {}
                Err(_) => self.set_reach(Reach::OutOfStep),
            },
            Packet::Event(number, event) => {
                self.ack_due = true;
                match self.channel.handle_event(number) {
                    Ok(Arrival::New) => return Some((number, event)),
                    Ok(Arrival::Repeat) => {}
                    Err(_) => self.set_reach(Reach::OutOfStep),
                }
            }
            Packet::Want(_) | Packet::Differ(_) | Packet::Part(..) => {}
        }
        None
    }

    /// Returns when to send again. An end that `expects_more` goes on calling a silent one.
    pub fn retry_due(&self, expects_more: bool) -> Option<Duration> {
        let is_needed = match self.reach {
            // A late farewell must not hold an event back for good.
            Reach::Present | Reach::Left => !self.is_delivered(),
            Reach::Silent => expects_more || !self.is_delivered(),
            Reach::Refused | Reach::OutOfStep => false,
        };
        is_needed.then(|| self.retry.due())
    }

    pub fn send_ack(&mut self, key: &SealKey, wire: &mut dyn Wire) {
        if std::mem::take(&mut self.ack_due) && self.reach != Reach::OutOfStep {
            wire.send(&Packet::<E>::Ack(self.channel.received()).seal(key));
        }
    }

    /// Sends the event that is on its way, and `call` before it if the other end may need that.
    pub fn send_again(&mut self, call: &KriegspielCall, key: &SealKey, wire: &mut dyn Wire) {
        if self.reach == Reach::Silent || self.retry.tries() >= CALL_AFTER || self.is_delivered() {
            wire.send(&call.seal(&wire.call_key()));
        }
        if let Some((number, event)) = self.channel.next_event() {
            wire.send(&Packet::Event(number, event.clone()).seal(key));
        }
        wire.tried(&mut self.retry);
        if self.retry.tries() >= SILENT_AFTER && self.reach == Reach::Present {
            self.set_reach(Reach::Silent);
        }
    }

    pub fn next_try(&self) -> Duration {
        self.retry.due()
    }

    pub fn try_at_once(&mut self) {
        self.retry = Retry::default();
    }
}
