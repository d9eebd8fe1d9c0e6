//! By these rules of thumb the search passes over moves, or looks at them less deeply.

use shakmaty::Move;

use super::{exchange::wins_at_least, node::Node, picker::is_quiet, query::SearchQuery};

/// Reductions are summed in such fractions of a ply.
pub(super) const PLY: i32 = 1024;

/// This is what the mover can expect before any move is searched. In check it means nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// This is the static evaluation, as the transposition table keeps it.
    pub raw_eval: i32,
    /// This is the static evaluation, after the correction history.
    pub eval: i32,
    /// This is `eval`, or what an earlier search of the position found instead.
    pub estimate: i32,
    /// The evaluation is better than at the mover's last turn.
    pub improving: bool,
}

impl Outlook {
    /// Reverse futility: the mover is so far ahead that the few plies left will not undo it.
    pub fn is_far_ahead(self, SearchQuery { depth, beta, .. }: SearchQuery) -> bool {
        depth <= 7 && self.estimate - 70 * (depth - i32::from(self.improving)) - 10 >= beta
    }

    /// Razoring: the mover is so far behind that only a capture could help.
    pub fn is_far_behind(self, SearchQuery { depth, alpha, .. }: SearchQuery) -> bool {
        depth <= 3 && self.estimate + 150 + 170 * depth <= alpha
    }

    /// Returns by how many plies the search after a null move is shortened.
    pub fn null_move_reduction(self, query: SearchQuery) -> i32 {
        4 + query.depth / 4 + ((self.estimate - query.beta) / 180).min(3)
    }

    /// Near the leaves, quiet moves are dropped once many have failed or the mover is far behind.
    pub fn quiets_are_futile(self, query: SearchQuery, move_count: i32, reduction: i32) -> bool {
        let enough = (4 + query.depth * query.depth) / (2 - i32::from(self.improving));
        let depth = (query.depth - reduction / PLY).max(0);
        move_count > enough || (depth <= 6 && self.eval + 90 + 85 * depth <= query.alpha)
    }
}

/// Returns whether the move gives away more than the few plies left could win back.
#[inline]
pub(super) fn loses_too_much(node: &Node, mv: Move, depth: i32, reduction: i32) -> bool {
    let affordable = if is_quiet(mv) { 45 * (depth - reduction / PLY).max(1) } else { 95 * depth };
    depth <= 8 && !wins_at_least(&node.chess, mv, -affordable)
}

/// Returns whether a quiet move has failed so often that it is not worth a try near the leaves.
pub(super) fn has_bad_history(history_score: i32, depth: i32) -> bool {
    depth <= 4 && history_score < -3000 * depth
}

/// Returns a reduction that grows with the logarithms of the depth and of the move's place in the
/// order.
pub(super) fn late_move_reduction(depth: i32, move_count: i32) -> i32 {
    // This is sixteen times the binary logarithm, straight between the powers of two.
    let log = |n: i32| 16 * n.ilog2() as i32 + ((16 * n) >> n.ilog2()) - 16;
    (900 + log(depth.max(1)) * log(move_count.max(1))) * PLY / 1200
}
