//! How good a position is for the side to move.

use std::fmt;

/// Inside the search a score is one number: centipawns, or this less the plies to a mate.
pub(super) const MATE: i32 = 30_000;
/// Beyond this, a number means a mate.
pub(super) const MATE_BOUND: i32 = MATE - 1_000;

/// Displays as UCI writes it: `cp 31` or `mate -2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// In moves; negative when it is the mover who is mated.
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

    /// A mate counts for more than any material.
    pub fn centipawns(self) -> i32 {
        match self {
            Self::Centipawns(value) => value.clamp(-MATE_BOUND, MATE_BOUND),
            Self::MateIn(1..) => MATE,
            Self::MateIn(_) => -MATE,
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
