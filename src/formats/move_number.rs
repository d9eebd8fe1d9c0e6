//! A move number stands before a move.

use std::fmt;

use crate::chess::{Color, Position};

/// This counts half moves from White's first, and shows as `19.` or `19...`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber(u64);

impl MoveNumber {
    pub fn new(number: u32, color: Color) -> Self {
        Self(2 * u64::from(number.saturating_sub(1)) + color.fold_wb(0, 1))
    }

    /// Returns the number of the move that is due in the position.
    pub fn of(position: &Position) -> Self {
        Self::new(position.move_number(), position.turn())
    }

    pub fn number(self) -> u64 {
        self.0 / 2 + 1
    }

    pub fn color(self) -> Color {
        Color::from_white(self.0.is_multiple_of(2))
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number(), self.color().fold_wb(".", "..."))
    }
}
