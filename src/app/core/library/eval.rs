//! An eval is a position's value for White, as `[%eval]` holds it.

use std::fmt;

use crate::{chess::Color, engine::Score};

/// Lichess fitted this slope of the winning chances to the results of its rated games.
const SLOPE_PER_CENTIPAWN: f64 = 0.003_682_08;
/// A greater lead, or a mate, wins no more surely than this one.
const DECISIVE_CENTIPAWNS: i32 = 1000;

/// An eval shows as `0.31` or `#-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    Centipawns(i32),
    /// White mates in this many moves, or Black does if it is negative. At 0 the mate is on the
    /// board.
    MateIn(i32),
}

impl Eval {
    /// Takes an engine's score, which is for the side to move.
    pub fn from_score(score: Score, turn: Color) -> Self {
        match score.for_white(turn) {
            Score::Centipawns(value) => Self::Centipawns(value),
            Score::MateIn(moves) => Self::MateIn(moves),
        }
    }

    /// Reads pawns or a mate. A depth may follow after a comma.
    pub fn parse(text: &str) -> Option<Self> {
        let value = text.split(',').next()?.trim();
        if let Some(moves) = value.strip_prefix('#') {
            return moves.parse().ok().map(Self::MateIn);
        }
        let pawns: f64 = value.parse().ok()?;
        pawns.is_finite().then_some(Self::Centipawns((pawns * 100.0).round() as i32))
    }

    /// Returns White's winning chances, from -1 for a sure loss to 1 for a sure win. `turn` is the
    /// side to move in the position.
    pub fn winning_chances(self, turn: Color) -> f64 {
        let centipawns = match self {
            Self::Centipawns(value) => value.clamp(-DECISIVE_CENTIPAWNS, DECISIVE_CENTIPAWNS),
            Self::MateIn(0) => turn.fold_wb(-DECISIVE_CENTIPAWNS, DECISIVE_CENTIPAWNS),
            Self::MateIn(moves) => moves.signum() * DECISIVE_CENTIPAWNS,
        };
        2.0 / (1.0 + (-SLOPE_PER_CENTIPAWN * f64::from(centipawns)).exp()) - 1.0
    }

    /// Returns the value for a reader, with a plus where White leads.
    pub fn signed(self) -> String {
        match self {
            Self::Centipawns(1..) => format!("+{self}"),
            Self::MateIn(0) => "#".to_owned(),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(value) => write!(f, "{:.2}", f64::from(*value) / 100.0),
            Self::MateIn(moves) => write!(f, "#{moves}"),
        }
    }
}
