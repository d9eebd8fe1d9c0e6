//! By these rules of thumb the search passes over moves, or looks at them less deeply.

use shakmaty::Move;

use super::{
    exchange::{is_quiet, wins_at_least},
    node::Node,
    query::SearchQuery,
};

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
}

/// A candidate is a move that is about to be searched, with what speaks for it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    mv: Move,
    /// This is its place in the order, counted from 1.
    place: i32,
    /// This is 0 unless the move is quiet.
    history_score: i32,
    /// The place and the history alone would reduce it by this much.
    lateness: i32,
}

impl Candidate {
    #[inline]
    pub fn new(mv: Move, place: i32, history_score: i32, depth: i32) -> Self {
        let lateness = late_move_reduction(depth, place) - history_score / 8;
        Self { mv, place, history_score, lateness }
    }

    /// Near the leaves, this and all later quiet moves are dropped once many have failed or the
    /// mover is far behind.
    #[inline]
    pub fn is_futile(self, node: &Node, query: SearchQuery, outlook: Outlook) -> bool {
        if !is_quiet(self.mv) || node.in_check || !node.has_pieces() {
            return false;
        }
        let enough = (4 + query.depth * query.depth) / (2 - i32::from(outlook.improving));
        let depth = (query.depth - self.lateness / PLY).max(0);
        self.place > enough || (depth <= 6 && outlook.eval + 90 + 85 * depth <= query.alpha)
    }

    /// Returns whether the move has failed too often, or gives away more than the few plies left
    /// could win back.
    #[inline]
    pub fn is_hopeless(self, node: &Node, depth: i32) -> bool {
        if !node.in_check && depth <= 4 && self.history_score < -3000 * depth {
            return true;
        }
        let affordable =
            if is_quiet(self.mv) { 45 * (depth - self.lateness / PLY).max(1) } else { 95 * depth };
        depth <= 8 && !wins_at_least(&node.chess, self.mv, -affordable)
    }

    /// Returns by how many plies the move's first search is shortened. The first move has none,
    /// since it is searched in full at once.
    #[inline]
    pub fn reduction(self, child: &Node, query: SearchQuery, outlook: Outlook) -> Option<i32> {
        let doubts = i32::from(!outlook.improving) + i32::from(query.expects_cutoff);
        let hopes = i32::from(query.is_pv_node())
            + i32::from(child.in_check)
            + i32::from(!is_quiet(self.mv));
        match self.place {
            1 => None,
            _ if query.depth < 3 => Some(0),
            _ => Some((self.lateness + PLY * (doubts - hopes)) / PLY),
        }
    }
}

/// Returns a reduction that grows with the logarithms of the depth and of the move's place in the
/// order.
pub(super) fn late_move_reduction(depth: i32, move_count: i32) -> i32 {
    // This is sixteen times the binary logarithm, straight between the powers of two.
    let log = |n: i32| 16 * n.ilog2() as i32 + ((16 * n) >> n.ilog2()) - 16;
    (900 + log(depth.max(1)) * log(move_count.max(1))) * PLY / 1200
}
