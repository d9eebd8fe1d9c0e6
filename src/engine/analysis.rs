//! An analysis is an engine's opinion of a position.

use std::{iter, time::Duration};

use super::Score;
use crate::chess::Move;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnalysisRequest {
    /// This many of the best moves are wanted. There may be fewer, if the position has fewer legal
    /// moves or the engine lacks the option `MultiPV`.
    pub lines: usize,
    pub time: Duration,
    /// Only these moves are considered, if any of them is legal.
    pub search_moves: Vec<Move>,
}

impl AnalysisRequest {
    /// Asks for the one best line among all moves.
    pub fn best_line(time: Duration) -> Self {
        Self { lines: 1, time, search_moves: Vec::new() }
    }
}

/// This is a move, with the play that the engine expects to follow it. All of it is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrincipalVariation {
    /// The score is for the side that makes the first move.
    pub score: Score,
    pub mv: Move,
    pub continuation: Vec<Move>,
}

impl PrincipalVariation {
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        iter::once(self.mv).chain(self.continuation.iter().copied())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub depth: u8,
    pub best: PrincipalVariation,
    /// These begin with the next best moves, in order.
    pub alternatives: Vec<PrincipalVariation>,
}

impl Analysis {
    /// Returns the best line, and then the alternatives.
    pub fn lines(&self) -> impl Iterator<Item = &PrincipalVariation> {
        iter::once(&self.best).chain(&self.alternatives)
    }
}
