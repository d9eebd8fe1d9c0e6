//! A report is a whole game as a server has it.

use super::{
    clock::Clocks,
    details::Details,
    key::GameKey,
    status::{Arbiter, Closed, Offers, Seat, Status},
};
use crate::chess::{ByColor, Color, Game, Outcome};

/// Each report replaces all that was known, so that a move, a takeback, a reconnect and the
/// earlier moves of a watched game are all the same to the remote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// It names the game's file too, so it must differ from that of every earlier game.
    pub key: GameKey,
    pub game: Game,
    pub names: ByColor<String>,
    /// This is our side, or `None` if we only watch.
    pub color: Option<Color>,
    /// Make them with [`Clocks::reading`].
    pub clocks: Option<Clocks>,
    pub offers: Offers,
    pub progress: Progress,
    pub details: Details,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Playing,
    Adjourned,
    Aborted,
    Over(Outcome),
}

impl Report {
    pub fn seats(&self) -> ByColor<Seat> {
        ByColor::new_with(|side| if Some(side) == self.color { Seat::Person } else { Seat::Line })
    }

    /// Notes the time that the latest move left its player. The first `kept` plies are the same as
    /// before, and keep their times.
    pub fn note_move_clock(&mut self, kept: usize) {
        let (times, plies) = (&mut self.details.move_clocks, self.game.plies().len());
        times.truncate(kept);
        if let Some(clocks) = self.clocks
            && times.len() < plies
        {
            times.resize(plies - 1, None);
            times.push(Some(clocks.left[!self.game.position().turn()]));
        }
    }

    pub fn status(&self) -> Status {
        let mut status =
            Status { offers: self.offers, ..Status::new(Arbiter::Server, self.clocks) };
        match self.progress {
            Progress::Playing => {}
            Progress::Adjourned => status.paused = ByColor::new_with(|_| true),
            Progress::Aborted => status.closed = Some(Closed::Aborted),
            Progress::Over(outcome) => status.verdict = Some(outcome),
        }
        status
    }
}
