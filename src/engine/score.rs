//! A score says how good a position is for the side to move.

use std::{fmt, ops::Neg};

use crate::chess::Color;

/// Inside the search a score is one number: centipawns, or this less the plies to a mate.
pub(super) const MATE: i32 = 30_000;
/// Beyond this, a number means a mate.
pub(super) const MATE_BOUND: i32 = MATE - 1_000;
pub(super) const INFINITY: i32 = MATE + 1;
pub(super) const DRAW: i32 = 0;

/// Up to this lead, Stockfish gives about a quarter more than our search. Beyond it they draw level.
const UNDERSTATED_CENTIPAWNS: i32 = 400;

/// Returns the value for a side that is mated that many plies from the root.
pub(super) const fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

/// A score displays as UCI writes it: `cp 31` or `mate -2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// The mate is this many moves away. The number is negative when it is the mover who is mated.
    MateIn(i32),
}

impl Score {
    pub(super) fn from_value(value: i32) -> Self {
        if value.abs() < MATE_BOUND {
            Self::Centipawns(value)
        } else {
            Self::MateIn(value.signum() * ((MATE - value.abs() + 1) / 2))
        }
    }

    /// Puts a score of our search on Stockfish's scale, to which winning chances have been fitted.
    pub(super) fn calibrated(self) -> Self {
        match self {
            Self::Centipawns(value) => {
                let understated = value.clamp(-UNDERSTATED_CENTIPAWNS, UNDERSTATED_CENTIPAWNS);
                Self::Centipawns(value + understated / 4)
            }
            mate => mate,
        }
    }

    /// Turns a score for `mover` into one for White, as PGN's `[%eval]` wants it.
    pub fn for_white(self, mover: Color) -> Self {
        mover.fold_wb(self, -self)
    }

    /// A mate counts for more than any material.
    pub fn centipawns(self) -> i32 {
        match self {
            Self::Centipawns(value) => value.clamp(-MATE_BOUND, MATE_BOUND),
            Self::MateIn(1..) => MATE,
            Self::MateIn(_) => -MATE,
        }
    }
}

impl Neg for Score {
    type Output = Self;

    /// Returns the same score for the other side.
    fn neg(self) -> Self {
        match self {
            Self::Centipawns(value) => Self::Centipawns(value.saturating_neg()),
            Self::MateIn(moves) => Self::MateIn(moves.saturating_neg()),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(value) => write!(f, "cp {value}"),
            Self::MateIn(moves) => write!(f, "mate {moves}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_counted_in_moves() {
        let shown = [MATE - 1, MATE - 3, 2 - MATE, 4 - MATE, -45]
            .map(|value| Score::from_value(value).to_string());
        assert_eq!(shown, ["mate 1", "mate 2", "mate -1", "mate -2", "cp -45"]);
    }
}
