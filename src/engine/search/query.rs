//! A query is what the search is asked about a position.

use shakmaty::Move;

/// A query asks for the value of a position, if that lies between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(super) struct SearchQuery {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// A value of `beta` or more is expected.
    pub expects_cutoff: bool,
    /// The query is about all moves but this one.
    pub excluded: Option<Move>,
}

impl SearchQuery {
    pub fn at_root(depth: i32, alpha: i32, beta: i32) -> Self {
        Self { ply: 0, depth, alpha, beta, expects_cutoff: false, excluded: None }
    }

    /// On the principal variation the value itself is wanted, and not just a bound.
    pub fn is_pv_node(self) -> bool {
        self.beta > self.alpha + 1
    }

    /// Returns the same query after a move.
    pub fn child(self, depth: i32) -> Self {
        let expects_cutoff = !self.is_pv_node() && !self.expects_cutoff;
        let (alpha, beta) = (-self.beta, -self.alpha);
        Self { ply: self.ply + 1, depth, alpha, beta, expects_cutoff, excluded: None }
    }

    /// Returns a query that asks only whether the value reaches `beta`.
    pub fn null_window(self, beta: i32) -> Self {
        Self { alpha: beta - 1, beta, ..self }
    }
}
