//! This module watches a running clock: when to warn its player, and when to save it.

use std::time::Duration;

use super::clock::Clocks;
use crate::chess::{ByColor, Color};

/// A crash gives back no more thinking time than this.
const SAVE_EVERY: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default)]
pub(super) struct Timer {
    saved_at: Duration,
    warned: ByColor<bool>,
}

impl Timer {
    /// Says whether this side's time has just become short.
    pub fn became_low(&mut self, clocks: &Clocks, color: Color) -> bool {
        let is_low = clocks.left[color] <= clocks.low_mark();
        let was_low = std::mem::replace(&mut self.warned[color], is_low);
        is_low && !was_low
    }

    pub fn warning_at(&self, clocks: &Clocks, color: Color) -> Option<Duration> {
        if self.warned[color] { None } else { clocks.when_down_to(clocks.low_mark()) }
    }

    pub fn save_at(&self) -> Duration {
        self.saved_at + SAVE_EVERY
    }

    pub fn note_saved(&mut self, now: Duration) {
        self.saved_at = now;
    }
}
