//! These limits bound a search.

use super::handicap::Handicap;
use crate::{chess::Move, engine::Budget};

pub const MAX_DEPTH: u8 = 100;
/// A search to this depth takes well under a second even if it looks at every move.
const SHALLOW: u8 = 6;

/// The search ends at whichever limit it meets first. The default has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub depth: u8,
    pub nodes: u64,
    pub budget: Option<Budget>,
    /// The search looks only as far as a mate in this many moves, and misses none.
    pub mate_in: Option<u8>,
    /// Only these moves are considered, if any of them is legal.
    pub search_moves: Vec<Move>,
    /// This many of the best moves each get a score and a principal variation.
    pub multi_pv: usize,
    pub handicap: Handicap,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: MAX_DEPTH,
            nodes: u64::MAX,
            budget: None,
            mate_in: None,
            search_moves: Vec::new(),
            multi_pv: 1,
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
