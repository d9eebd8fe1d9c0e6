//! This module tells a running search of the commands that cannot wait in the queue.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use super::command::SearchMode;
use crate::engine::Control;

/// Commands are numbered from 1 as they are queued. Each interruption holds the last number that
/// it applies to.
#[derive(Default)]
pub struct Interruptions {
    stopped: AtomicU64,
    /// No `stop` need be waited for: another `go` has come, or the input has ended.
    superseded: AtomicU64,
    ponder_hit: AtomicU64,
}

impl Interruptions {
    pub fn stop_up_to(&self, number: u64) {
        self.stopped.fetch_max(number, Ordering::Release);
    }

    pub fn supersede_up_to(&self, number: u64) {
        self.superseded.fetch_max(number, Ordering::Release);
    }

    pub fn ponder_hit_up_to(&self, number: u64) {
        self.ponder_hit.fetch_max(number, Ordering::Release);
    }
}

pub struct CommandControl<'a> {
    interruptions: &'a Interruptions,
    number: u64,
    mode: SearchMode,
    began: Instant,
}

impl<'a> CommandControl<'a> {
    pub fn new(interruptions: &'a Interruptions, number: u64, mode: SearchMode) -> Self {
        Self { interruptions, number, mode, began: Instant::now() }
    }

    /// Returns whether the move must be held back for now, even if the search is over.
    pub fn is_open_ended(&self) -> bool {
        match self.mode {
            SearchMode::Ordinary => false,
            SearchMode::Infinite => true,
            SearchMode::Ponder => !self.applies(&self.interruptions.ponder_hit),
        }
    }

    /// Returns the time since `go`, with any pondering.
    pub fn running_time(&self) -> Duration {
        self.began.elapsed()
    }

    fn applies(&self, interruption: &AtomicU64) -> bool {
        interruption.load(Ordering::Acquire) >= self.number
    }
}

impl Control for CommandControl<'_> {
    fn should_stop(&self) -> bool {
        let Interruptions { stopped, superseded, ponder_hit } = self.interruptions;
        let is_given_up = self.applies(superseded) || self.applies(ponder_hit);
        self.applies(stopped) || (is_given_up && self.is_open_ended())
    }

    /// No budget runs out while the engine ponders. After a hit that time counts, so a move that
    /// has been pondered for long enough is played at once.
    fn elapsed(&self) -> Duration {
        if self.is_open_ended() { Duration::ZERO } else { self.running_time() }
    }
}
