//! A retry knows when to say a thing again.

use std::time::Duration;

const FIRST_WAIT: Duration = Duration::from_millis(1800);
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// A new one is due at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Retry {
    due: Duration,
    tries: u32,
}

impl Retry {
    pub fn due(self) -> Duration {
        self.due
    }

    pub fn tries(self) -> u32 {
        self.tries
    }

    /// Counts a try, whose last byte leaves at `gone_at` and whose answer takes `answer_time`.
    pub fn tried(&mut self, now: Duration, gone_at: Duration, answer_time: Duration) {
        let wait = FIRST_WAIT * (1 << self.tries.min(5));
        self.due = (gone_at + answer_time + wait).min(now + LONGEST_WAIT).max(gone_at);
        self.tries = self.tries.saturating_add(1);
    }

    /// The other side has been heard, so there is no more reason to back off.
    pub fn hurry(&mut self, now: Duration) {
        if self.tries > 1 {
            *self = Self { due: self.due.min(now + FIRST_WAIT), tries: 1 };
        }
    }
}
