//! Iterative deepening: the root's moves are searched ever deeper until a limit is met.

use std::cmp::Reverse;

use shakmaty::{Move, Position as _};

use super::{
    alpha_beta::AlphaBeta, exchange::gain, limits::Limits, node::Node, query::SearchQuery,
};
use crate::engine::{
    Analysis, PrincipalVariation, Score,
    score::{INFINITY, MATE, MATE_BOUND},
};

/// The first window reaches this far to each side of the last depth's value.
const ASPIRATION: i32 = 16;
/// Below this depth, values swing too much for a narrow window.
const FIRST_ASPIRATION_DEPTH: u8 = 5;

/// This is what a search has found so far, and what that has cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchResult {
    pub analysis: Analysis,
    /// This is the length of the longest line that was looked at.
    pub selective_depth: usize,
    /// Each position that is entered by a move counts as one node.
    pub nodes: u64,
    /// The search has filled this many thousandths of the transposition table.
    pub hash_full: usize,
}

struct RootMove {
    mv: Move,
    /// This is the handicap's liking for the move.
    bonus: i32,
    /// The value includes the bonus, and dates from the last time that this was the best move.
    value: i32,
    /// The principal variation goes on with these moves.
    continuation: Vec<Move>,
    nodes: u64,
}

impl RootMove {
    fn principal_variation(&self) -> PrincipalVariation {
        let bonus = if self.value.abs() < MATE_BOUND { self.bonus } else { 0 };
        PrincipalVariation {
            score: Score::from_value(self.value - bonus),
            mv: self.mv.into(),
            continuation: self.continuation.iter().map(|mv| (*mv).into()).collect(),
        }
    }
}

pub(super) struct RootSearch<'a> {
    tree: AlphaBeta<'a>,
    root: Node,
    limits: &'a Limits,
    /// The best move is the first.
    moves: Vec<RootMove>,
}

impl<'a> RootSearch<'a> {
    /// The root must have a legal move.
    pub fn new(mut tree: AlphaBeta<'a>, root: Node, limits: &'a Limits) -> Self {
        let mut legal = root.chess.legal_moves();
        let is_wanted = |mv: &Move| limits.search_moves.contains(&(*mv).into());
        if legal.iter().any(is_wanted) {
            legal.retain(|mv| is_wanted(mv));
        }
        legal.sort_by_key(|mv| -gain(*mv));
        let eval = tree.evaluate_root(&root);
        let unsearched = |mv| {
            let bonus = limits.handicap.bonus(&root.chess, mv);
            RootMove { mv, bonus, value: eval + bonus, continuation: Vec::new(), nodes: 0 }
        };
        let moves = legal.into_iter().map(unsearched).collect();
        Self { tree, root, limits, moves }
    }

    pub fn deepen(mut self, report: &mut dyn FnMut(&SearchResult)) -> SearchResult {
        let lines = self.limits.multi_pv.clamp(1, self.moves.len());
        let mut completed: Option<Analysis> = None;
        let mut steady_for = 0;
        for depth in 1..=self.limits.last_depth() {
            let (favourite, expected) = (self.moves[0].mv, self.moves[0].value);
            // Each further line is the best of the moves that are left.
            for first in 0..lines {
                self.search_with_aspiration(depth, first);
            }
            if self.is_stopped() {
                break;
            }
            self.moves[..lines].sort_by_key(|root_move| Reverse(root_move.value));
            let result = self.result(self.analysis(depth, lines));
            report(&result);
            completed = Some(result.analysis);
            steady_for = if self.moves[0].mv == favourite { steady_for + 1 } else { 0 };
            if self.has_seen_enough(depth, steady_for, expected - self.moves[0].value) {
                break;
            }
        }
        // An unfinished depth may have found a better move, but it cannot rank several.
        let analysis = match completed {
            Some(analysis) if lines > 1 => analysis,
            Some(analysis) => self.analysis(analysis.depth, 1),
            None => self.analysis(1, 1),
        };
        self.result(analysis)
    }

    fn is_stopped(&self) -> bool {
        self.tree.progress().is_stopped()
    }

    /// Searches the moves from `first` on in a narrow window, and widens it for as long as the
    /// value falls outside.
    fn search_with_aspiration(&mut self, depth: u8, first: usize) {
        let expected = self.moves[first].value;
        let mut margin = if depth < FIRST_ASPIRATION_DEPTH { 2 * INFINITY } else { ASPIRATION };
        let mut alpha = (expected - margin).max(-INFINITY);
        let mut beta = (expected + margin).min(INFINITY);
        while !self.is_stopped() {
            let value = self.search_moves(first, SearchQuery::at_root(depth.into(), alpha, beta));
            margin = (margin * 2).min(2 * INFINITY);
            if value <= alpha {
                alpha = (value - margin).max(-INFINITY);
            } else if value >= beta {
                beta = (value + margin).min(INFINITY);
            } else {
                break;
            }
        }
    }

    /// Brings each move that proves better forward to `first`, so that a stop loses nothing.
    fn search_moves(&mut self, first: usize, mut query: SearchQuery) -> i32 {
        let moves = &mut self.moves[first..];
        let mut best = -INFINITY;
        for place in 0..moves.len() {
            let RootMove { mv, bonus, .. } = moves[place];
            // No whim is worth a slower mate.
            let bonus = if (MATE_BOUND..INFINITY).contains(&query.alpha.abs()) { 0 } else { bonus };
            let shifted =
                SearchQuery { alpha: query.alpha - bonus, beta: query.beta - bonus, ..query };
            let nodes_before = self.tree.progress().nodes();
            let mut value = self.tree.search_root_move(&self.root, mv, place, shifted);
            if self.tree.progress().is_stopped() {
                break;
            }
            moves[place].nodes += self.tree.progress().nodes() - nodes_before;
            if value.abs() < MATE_BOUND {
                value = (value + bonus).clamp(1 - MATE_BOUND, MATE_BOUND - 1);
            }
            best = best.max(value);
            if value > query.alpha {
                moves[place].value = value;
                // A value beyond the window comes without a line, and the search may stop here.
                if value < query.beta {
                    self.tree.pv_after_root_move().clone_into(&mut moves[place].continuation);
                }
                moves[..=place].rotate_right(1);
                query.alpha = value;
                if value >= query.beta {
                    break;
                }
            }
        }
        best
    }

    /// Returns whether another depth would be a waste. The value has just fallen by `drop`.
    fn has_seen_enough(&self, depth: u8, steady_for: u32, drop: i32) -> bool {
        let (best, progress) = (&self.moves[0], self.tree.progress());
        if self.limits.mate_in.is_some_and(|moves| MATE - best.value < 2 * i32::from(moves)) {
            return true;
        }
        let Some(aim) = self.limits.budget.and_then(|budget| budget.aim) else { return false };
        let mate_is_sure = i32::from(depth) > 2 * (MATE - best.value.abs());
        if mate_is_sure || (self.moves.len() == 1 && depth >= 4) {
            return true;
        }
        // The next depth will take about as long as all before it. A move that has been best for
        // long, and whose rivals were refuted quickly, needs less time than one in doubt.
        let rivals_share = 1.0 - best.nodes as f64 / progress.nodes().max(1) as f64;
        let doubt = 0.5 + 0.7 * rivals_share + 0.4 / f64::from(1 + steady_for);
        let worry = 1.0 + f64::from(drop.clamp(0, 60)) / 120.0;
        progress.elapsed().as_secs_f64() >= aim.as_secs_f64() * doubt * worry * 0.85
    }

    fn analysis(&self, depth: u8, lines: usize) -> Analysis {
        Analysis {
            depth,
            best: self.moves[0].principal_variation(),
            alternatives: self.moves[1..lines].iter().map(RootMove::principal_variation).collect(),
        }
    }

    fn result(&self, analysis: Analysis) -> SearchResult {
        let progress = self.tree.progress();
        SearchResult {
            analysis,
            selective_depth: progress.selective_depth(),
            nodes: progress.nodes_of_all_threads(),
            hash_full: self.tree.hash_full(),
        }
    }
}
