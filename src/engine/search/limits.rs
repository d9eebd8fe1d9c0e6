//! What bounds a search, and what weakens it on purpose.

use shakmaty::Move as LegalMove;

use super::table::ShortMove;
use crate::{
    chess::Move,
    engine::{Budget, eval::scramble},
};

pub const MAX_DEPTH: u8 = 100;

/// The search ends at whichever limit it meets first. The default has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub depth: u8,
    pub nodes: u64,
    pub budget: Option<Budget>,
    /// A mate in this many moves is good enough.
    pub mate_in: Option<u8>,
    /// Only these moves are considered, if any of them is legal.
    pub among: Vec<Move>,
    pub handicap: Handicap,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: MAX_DEPTH,
            nodes: u64::MAX,
            budget: None,
            mate_in: None,
            among: Vec::new(),
            handicap: Handicap::default(),
        }
    }
}

/// Errs as people do: it likes some sound moves for no reason, and fails to see some replies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handicap {
    /// Each move that it could play gets a bonus of up to this many centipawns.
    pub whim: u16,
    /// The percentage of later moves that it does not see. It sees recaptures and evasions.
    pub oversight: u8,
    pub seed: u64,
}

impl Handicap {
    pub(super) fn bonus(&self, step: LegalMove) -> i32 {
        self.roll(step, u64::from(self.whim) + 1) as i32
    }

    pub(super) fn overlooks(&self, step: LegalMove) -> bool {
        self.oversight > 0 && self.roll(step, 100) < self.oversight.into()
    }

    /// The same for one move throughout a search, as a blind spot is.
    fn roll(&self, step: LegalMove, sides: u64) -> u64 {
        (scramble(scramble(scramble(self.seed) ^ ShortMove::new(step).squares() as u64)) >> 32)
            % sides
    }
}
