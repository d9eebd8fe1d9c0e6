//! Whose clock runs, and what happens when it runs low.
//!
//! Over the line each side times only itself, from when the opponent's move arrives, so the
//! line's delay costs nobody anything. The opponent's clock as we show it is an estimate, which
//! each of their events corrects.

use std::time::Duration;

use super::{Cue, Seat, io::Io, session::Session};
use crate::{
    chess::{ByColor, Color, Ending},
    conference::Event,
};

/// A crash gives back no more thinking time than this.
const SAVE_EVERY: Duration = Duration::from_secs(2);
/// How long after the opponent's time seems to be up we ask whether they are there.
const OVERDUE: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(super) struct Timekeeping {
    pub saved_at: Duration,
    /// See `Table::stop_clock`.
    pub stopped: bool,
    warned: ByColor<bool>,
    overdue_at: Option<Duration>,
}

impl Session {
    pub fn keep_time(&mut self, io: &mut Io) {
        let Some(clocks) = self.state.clocks.map(|clocks| clocks.at(io.now)) else { return };
        self.state.clocks = Some(clocks);
        if let Some(color) = self.ticking() {
            let left = clocks.left[color];
            if self.state.seats[color] == Seat::Line {
                self.watch_opponent(io, left);
            } else {
                self.watch_player(io, color, left <= clocks.low_mark(), left.is_zero());
            }
        }
        let running = self.ticking();
        if running.is_none_or(|color| self.state.seats[color] != Seat::Line) {
            self.time.overdue_at = None;
        }
        if let Some(clocks) = &mut self.state.clocks {
            clocks.running = running;
        }
    }

    pub fn clock_deadline(&self) -> Option<Duration> {
        let clocks = self.state.clocks?;
        let color = clocks.running?;
        if self.state.seats[color] == Seat::Line {
            return self.time.overdue_at.or(clocks.when_down_to(Duration::ZERO));
        }
        let mark = if self.time.warned[color] { Duration::ZERO } else { clocks.low_mark() };
        Some(clocks.when_down_to(mark)?.min(self.time.saved_at + SAVE_EVERY))
    }

    pub fn flag(&mut self, color: Color) {
        self.end(self.state.game.forfeit(color, Ending::Time));
    }

    fn ticking(&self) -> Option<Color> {
        let turn = self.state.turn();
        let asking = self.state.takeback.is_some_and(|takeback| takeback.asker == turn);
        let unaware = self.state.seats[turn] == Seat::Line && self.state.delivered() == Some(false);
        let has_moved = self.state.plies() >= 2;
        (self.is_attended() && has_moved && !asking && !unaware && !self.time.stopped)
            .then_some(turn)
    }

    fn watch_player(&mut self, io: &mut Io, color: Color, low: bool, out: bool) {
        let was_low = std::mem::replace(&mut self.time.warned[color], low);
        if out {
            self.flag(color);
            self.tell(Event::Flag);
        } else if low && !was_low && self.state.seats[color] == Seat::Person {
            io.cue(Cue::ClockWarning);
        }
        self.dirty |= io.now >= self.time.saved_at + SAVE_EVERY;
    }

    /// Only the opponent's program can say that their time is up.
    fn watch_opponent(&mut self, io: &mut Io, left: Duration) {
        let overdue_at = self.time.overdue_at.unwrap_or(io.now + OVERDUE);
        self.time.overdue_at = left.is_zero().then_some(overdue_at);
        if io.is_due(self.time.overdue_at) {
            io.explain(format!("{}'s time seems to be up. Asking their program.", self.them()));
            self.delivery.call();
        }
    }
}
