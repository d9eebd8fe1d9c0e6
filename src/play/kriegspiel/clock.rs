//! Each end keeps both clocks. It times the sides that are played there, and estimates the others.

use std::time::Duration;

use crate::{
    chess::{ByColor, Color},
    play::game::{Clocks, TimeControl},
};

/// Each side's first move is not timed.
const UNTIMED_PLIES: usize = 2;
/// A crash gives back no more thinking time than this.
const SAVE_EVERY: Duration = Duration::from_secs(2);

/// These are White's and Black's milliseconds.
pub(super) type StoredClocks = Option<[u64; 2]>;

/// It does nothing in a game without a clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct EndClocks {
    clocks: Option<Clocks>,
    saved_at: Duration,
}

impl EndClocks {
    pub fn new(control: Option<TimeControl>, stored: StoredClocks) -> Self {
        let mut clocks = control.map(Clocks::new);
        if let (Some(clocks), Some([white, black])) = (&mut clocks, stored) {
            clocks.left = ByColor { white, black }.map(Duration::from_millis);
        }
        Self { clocks, saved_at: Duration::ZERO }
    }

    pub fn at(&self, now: Duration) -> Option<Clocks> {
        Some(self.clocks?.at(now))
    }

    pub fn stored(&self, now: Duration) -> StoredClocks {
        let left = self.at(now)?.left;
        Some([left.white, left.black].map(|left| left.as_millis() as u64))
    }

    /// From now on this side's clock runs, if any, in the turn after that many moves.
    pub fn run(&mut self, now: Duration, side: Option<Color>, plies: usize) {
        let running = if plies < UNTIMED_PLIES { None } else { side };
        if let Some(clocks) = &mut self.clocks {
            *clocks = clocks.at(now);
            clocks.running = running;
        }
    }

    /// Returns a side's time as the line carries it.
    pub fn reading(&self, now: Duration, side: Color) -> Option<Duration> {
        Some(self.at(now)?.centiseconds(side))
    }

    /// Stops the clocks, and takes a side's time from the end that times it.
    pub fn correct(&mut self, now: Duration, side: Color, reading: Option<Duration>) {
        self.run(now, None, 0);
        if let (Some(clocks), Some(reading)) = (&mut self.clocks, reading) {
            clocks.left[side] = reading;
        }
    }

    /// Ends the move that came after that many others.
    pub fn press(&mut self, side: Color, plies: usize) {
        if let Some(clocks) = &mut self.clocks
            && plies >= UNTIMED_PLIES
        {
            clocks.press(side);
        }
    }

    pub fn is_running(&self, side: Color) -> bool {
        self.clocks.is_some_and(|clocks| clocks.running == Some(side))
    }

    pub fn has_fallen(&self, now: Duration, side: Color) -> bool {
        self.is_running(side) && self.at(now).is_some_and(|clocks| clocks.left[side].is_zero())
    }

    /// Says whether this side's clock has run for so long that it should be saved.
    pub fn take_save(&mut self, now: Duration, side: Color) -> bool {
        let is_due = self.is_running(side) && now >= self.saved_at + SAVE_EVERY;
        if is_due {
            self.saved_at = now;
        }
        is_due
    }

    /// Returns when this side's clock falls or should be saved, if it runs.
    pub fn deadline(&self, side: Color) -> Option<Duration> {
        let falls_at = self.clocks?.when_down_to(Duration::ZERO)?;
        self.is_running(side).then(|| falls_at.min(self.saved_at + SAVE_EVERY))
    }
}
