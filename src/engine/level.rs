//! There are eight levels of strength.

use std::{fmt, str::FromStr, time::Duration};

use super::{
    Budget, TimeLeft,
    search::{Handicap, Limits, MAX_DEPTH},
};

/// A level displays and reads as its number, 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a number from 1 (beginner) to 8 (full strength)")]
pub struct LevelError;

struct Strength {
    name: &'static str,
    depth: u8,
    /// Without a clock, a search takes at most this long.
    millis: u64,
    /// `Handicap` explains these two.
    whim: u16,
    oversight: u8,
}

const STRENGTHS: [Strength; 8] = [
    Strength { name: "Beginner", depth: 1, millis: 100, whim: 110, oversight: 75 },
    Strength { name: "Novice", depth: 2, millis: 100, whim: 90, oversight: 55 },
    Strength { name: "Casual", depth: 2, millis: 100, whim: 60, oversight: 25 },
    Strength { name: "Club", depth: 3, millis: 200, whim: 40, oversight: 10 },
    Strength { name: "Strong", depth: 4, millis: 300, whim: 25, oversight: 2 },
    Strength { name: "Expert", depth: 8, millis: 500, whim: 14, oversight: 0 },
    Strength { name: "Master", depth: 12, millis: 800, whim: 6, oversight: 0 },
    Strength { name: "Full", depth: MAX_DEPTH, millis: 2000, whim: 0, oversight: 0 },
];

impl Level {
    pub const WEAKEST: Self = Self(1);
    pub const FULL: Self = Self(STRENGTHS.len() as u8);

    pub fn new(number: u8) -> Option<Self> {
        Self::all().find(|level| level.0 == number)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (Self::WEAKEST.0..=Self::FULL.0).map(Self)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    /// Returns one word of at most eight letters.
    pub fn name(self) -> &'static str {
        self.strength().name
    }

    /// A weak level looks only a few plies ahead, and overlooks moves as people do.
    pub fn is_weak(self) -> bool {
        self.strength().oversight > 0
    }

    /// Only full strength takes all the time that a clock allows.
    pub fn budget(self, time_left: Option<TimeLeft>) -> Budget {
        let own = Budget::within(Duration::from_millis(self.strength().millis));
        match time_left.map(Budget::from) {
            Some(clock) if self == Self::FULL => clock,
            Some(clock) => own.min(clock),
            None => own,
        }
    }

    /// Returns the level's depth and handicap, with no limit of time.
    pub fn limits(self, seed: u64) -> Limits {
        let Strength { depth, whim, oversight, .. } = *self.strength();
        let handicap = Handicap { whim, oversight, has_habits: self.is_weak(), seed };
        Limits { depth, handicap, ..Limits::default() }
    }

    fn strength(self) -> &'static Strength {
        &STRENGTHS[usize::from(self.0 - 1)]
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        text.trim().parse().ok().and_then(Self::new).ok_or(LevelError)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
