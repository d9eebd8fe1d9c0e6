//! What bounds a search, and what weakens it on purpose.

use shakmaty::Move as LegalMove;

use super::table::ShortMove;
use crate::{
    chess::Move,
    engine::{Budget, eval::scramble},
};

pub const MAX_DEPTH: u8 = 100;
/// A search to this depth takes well under a second even if it looks at every move.
const SHALLOW: u8 = 6;

/// The search ends at whichever limit it meets first. The default has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub depth: u8,
    pub nodes: u64,
    pub budget: Option<Budget>,
    /// Looks only as far as a mate in this many moves, and misses none.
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

impl Limits {
    pub(super) fn last_depth(&self) -> u8 {
        let to_mate =
            self.mate_in.map_or(MAX_DEPTH, |moves| moves.saturating_mul(2).saturating_sub(1));
        self.depth.min(to_mate).clamp(1, MAX_DEPTH)
    }

    /// Passing over unpromising moves buys depth. Where none can be gained, it only hides tactics.
    pub(super) fn is_selective(&self) -> bool {
        self.depth > SHALLOW && self.mate_in.is_none()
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
    pub(super) fn bonus(&self, mv: LegalMove) -> i32 {
        self.roll(mv, u64::from(self.whim) + 1) as i32
    }

    pub(super) fn overlooks(&self, mv: LegalMove) -> bool {
        self.oversight > 0 && self.roll(mv, 100) < self.oversight.into()
    }

    /// The same for one move throughout a search, as a blind spot is.
    fn roll(&self, mv: LegalMove, sides: u64) -> u64 {
        (scramble(scramble(scramble(self.seed) ^ ShortMove::new(mv).squares() as u64)) >> 32)
            % sides
    }
}
