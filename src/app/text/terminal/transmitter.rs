//! This module hands bytes to the line only as fast as it sends them, so that XOFF takes effect in
//! time.

use std::{collections::VecDeque, time::Duration};

/// An XOFF may be line noise, after which no XON would ever come.
const LONGEST_STOP: Duration = Duration::from_secs(60);
/// The line is kept this many characters ahead, or on a fast line this long.
const LEAD_CHARS: u32 = 8;
const LEAD_TIME: Duration = Duration::from_millis(10);

#[derive(Debug, Default)]
pub struct Transmitter {
    unsent: VecDeque<u8>,
    /// What the line has been given will have left by then.
    drained_at: Duration,
    next_poll: Duration,
    stopped_until: Option<Duration>,
}

impl Transmitter {
    pub fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    pub fn backlog(&self) -> usize {
        self.unsent.len()
    }

    pub fn stop(&mut self, now: Duration) {
        self.stopped_until.get_or_insert(now + LONGEST_STOP);
    }

    pub fn go_on(&mut self) {
        self.stopped_until = None;
    }

    pub fn poll(&mut self, now: Duration, character_time: Duration) -> Vec<u8> {
        if self.stopped_until.is_some_and(|until| now < until) {
            return Vec::new();
        }
        self.stopped_until = None;
        let lead = (character_time * LEAD_CHARS).max(LEAD_TIME);
        self.drained_at = self.drained_at.max(now);
        let mut bytes = Vec::new();
        while self.drained_at < now + lead
            && let Some(byte) = self.unsent.pop_front()
        {
            self.drained_at += character_time;
            bytes.push(byte);
        }
        self.next_poll = self.drained_at.saturating_sub(lead / 2);
        bytes
    }

    pub fn take_all(&mut self) -> Vec<u8> {
        self.unsent.drain(..).collect()
    }

    pub fn deadline(&self) -> Option<Duration> {
        if self.unsent.is_empty() { None } else { self.stopped_until.or(Some(self.next_poll)) }
    }
}
