//! This module plays through a game by itself.

use std::time::Duration;

use crate::app::core::{View, library::Study};

/// These are the paces, in the emulated machine's milliseconds a move.
const PACES: [u32; 6] = [250, 500, 1000, 2000, 4000, 8000];
const USUAL_PACE: usize = 2;

pub struct AutoPlay {
    pace: usize,
    next_move_at: Option<Duration>,
}

impl Default for AutoPlay {
    fn default() -> Self {
        Self { pace: USUAL_PACE, next_move_at: None }
    }
}

impl AutoPlay {
    pub fn next_move_at(&self) -> Option<Duration> {
        self.next_move_at
    }

    pub fn seconds_a_move(&self) -> f64 {
        f64::from(PACES[self.pace]) / 1000.0
    }

    /// A negative number makes it faster.
    pub fn slow_down(&mut self, by: isize) {
        self.pace = self.pace.saturating_add_signed(by).min(PACES.len() - 1);
    }

    pub fn stop(&mut self) {
        self.next_move_at = None;
    }

    /// Starts or stops. At the end of a line it starts over.
    pub fn toggle(&mut self, study: &mut Study, core: &View) {
        if self.next_move_at.is_some() {
            self.stop();
            return;
        }
        if study.node().children().is_empty() {
            study.go_to_ply(0);
        }
        self.schedule(study, core);
    }

    pub fn advance(&mut self, study: &mut Study, core: &View) {
        if self.next_move_at.is_some_and(|at| at <= core.now) {
            study.forward();
            self.schedule(study, core);
        }
    }

    fn schedule(&mut self, study: &Study, core: &View) {
        let pause = core.timer().delay(PACES[self.pace]).max(Duration::from_millis(1));
        let goes_on = !study.node().children().is_empty();
        self.next_move_at = goes_on.then_some(core.now.saturating_add(pause));
    }
}
