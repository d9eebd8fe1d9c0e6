//! A channel delivers each event once and in order: one is on its way until it is acknowledged.

use std::{collections::VecDeque, fmt, str::FromStr};

use super::packet::Stamped;

/// The two sides disagree on what has been said, as when one is restored from an old copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfStep;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    New,
    Repeat,
}

/// All of it must be stored before an event or an acknowledgement is sent. It displays as it is
/// stored, so the text of an event must have no comma.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channel<E = Stamped> {
    received: u32,
    acknowledged: u32,
    waiting: VecDeque<E>,
}

impl<E> Default for Channel<E> {
    fn default() -> Self {
        Self { received: 0, acknowledged: 0, waiting: VecDeque::new() }
    }
}

impl<E> Channel<E> {
    pub fn push(&mut self, event: E) {
        self.waiting.push_back(event);
    }

    pub fn is_delivered(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Returns the event to send, or to send again, with its number.
    pub fn next_event(&self) -> Option<(u32, &E)> {
        Some((self.acknowledged.saturating_add(1), self.waiting.front()?))
    }

    /// Returns how many events have arrived, which is what an acknowledgement says.
    pub fn received(&self) -> u32 {
        self.received
    }

    pub fn handle_event(&mut self, number: u32) -> Result<Arrival, OutOfStep> {
        match number.saturating_sub(self.received) {
            0 => Ok(Arrival::Repeat),
            1 => {
                self.received = number;
                Ok(Arrival::New)
            }
            _ => Err(OutOfStep),
        }
    }

    pub fn handle_ack(&mut self, events: u32) -> Result<Arrival, OutOfStep> {
        match events.saturating_sub(self.acknowledged) as usize {
            0 => Ok(Arrival::Repeat),
            more if more > self.waiting.len() => Err(OutOfStep),
            more => {
                self.waiting.drain(..more);
                self.acknowledged = events;
                Ok(Arrival::New)
            }
        }
    }
}

impl<E: fmt::Display> fmt::Display for Channel<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.received, self.acknowledged)?;
        for event in &self.waiting {
            write!(f, ",{event}")?;
        }
        Ok(())
    }
}

impl<E: FromStr> FromStr for Channel<E> {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut items = text.split(',');
        let mut count = || items.next().ok_or(())?.parse().map_err(drop);
        let (received, acknowledged) = (count()?, count()?);
        let waiting = items.map(str::parse).collect::<Result<_, _>>().or(Err(()))?;
        Ok(Self { received, acknowledged, waiting })
    }
}
