//! The computer plays Kriegspiel at three levels.

use std::{fmt, str::FromStr};

/// A level displays and reads as its number, 1 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KriegspielLevel(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a Kriegspiel level is 1 (beginner), 2 (club) or 3 (expert)")]
pub struct KriegspielLevelError;

pub(super) struct Strength {
    name: &'static str,
    /// Each try is judged on this many imagined boards.
    pub boards: usize,
    /// The fear of losing a piece is multiplied by this.
    pub caution: f32,
    /// Up to this many pawns are added at random to the value of a try.
    pub whim: f32,
    /// The hunt for a lone king looks this many moves ahead.
    pub depth: u8,
}

const STRENGTHS: [Strength; 3] = [
    Strength { name: "Beginner", boards: 2, caution: 0.0, whim: 3.0, depth: 1 },
    Strength { name: "Club", boards: 10, caution: 0.4, whim: 0.7, depth: 2 },
    Strength { name: "Expert", boards: 400, caution: 1.0, whim: 0.02, depth: 3 },
];

impl KriegspielLevel {
    pub const TOP: Self = Self(STRENGTHS.len() as u8);

    pub fn new(number: u8) -> Option<Self> {
        Self::all().find(|level| level.0 == number)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (1..=Self::TOP.0).map(Self)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub fn name(self) -> &'static str {
        self.strength().name
    }

    pub(super) fn strength(self) -> &'static Strength {
        &STRENGTHS[usize::from(self.0 - 1)]
    }
}

impl Default for KriegspielLevel {
    fn default() -> Self {
        Self(2)
    }
}

impl FromStr for KriegspielLevel {
    type Err = KriegspielLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().ok().and_then(Self::new).ok_or(KriegspielLevelError)
    }
}

impl fmt::Display for KriegspielLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
