//! Iterative deepening: the root's moves are searched ever deeper until a limit is met.

use shakmaty::{Move, Position as _};

use super::{
    Finding,
    exchange::gain,
    node::Node,
    picker::is_quiet,
    tree::{Query, late_move_reduction},
    walk::{INFINITY, Walk},
};
use crate::engine::{
    Score,
    score::{MATE, MATE_BOUND},
};

/// Half the width of the first window around the last depth's value.
const ASPIRATION: i32 = 16;

struct RootMove {
    mv: Move,
    /// The handicap's liking for it.
    bonus: i32,
    /// With the bonus, as of the last time that this was the best move.
    value: i32,
    sequel: Vec<Move>,
    nodes: u64,
}

impl Walk<'_> {
    /// The root must have a legal move.
    pub fn deepen(mut self, root: &Node, progress: &mut dyn FnMut(&Finding)) -> Finding {
        let mut moves = self.root_moves(root);
        let mut completed = 0;
        let mut steady_for = 0;
        for depth in 1..=self.limits.last_depth() {
            let (favourite, expected) = (moves[0].mv, moves[0].value);
            self.root_depth = depth.into();
            self.aspire(root, &mut moves);
            if self.stopped {
                break;
            }
            completed = depth;
            progress(&self.finding(&moves[0], depth));
            steady_for = if moves[0].mv == favourite { steady_for + 1 } else { 0 };
            if self.has_seen_enough(&moves, steady_for, expected - moves[0].value) {
                break;
            }
        }
        self.finding(&moves[0], completed.max(1))
    }

    fn root_moves(&mut self, root: &Node) -> Vec<RootMove> {
        let mut legal = root.chess.legal_moves();
        let is_wanted = |mv: &Move| self.limits.among.contains(&(*mv).into());
        if legal.iter().any(is_wanted) {
            legal.retain(|mv| is_wanted(mv));
        }
        legal.sort_by_key(|mv| -gain(*mv));
        let eval = self.evaluate(root);
        self.frames[0].eval = Some(eval).filter(|_| !root.in_check);
        let unsearched = |mv| {
            let bonus = self.limits.handicap.bonus(mv);
            RootMove { mv, bonus, value: eval + bonus, sequel: Vec::new(), nodes: 0 }
        };
        legal.into_iter().map(unsearched).collect()
    }

    /// Searches in a narrow window, and widens it for as long as the value falls outside.
    fn aspire(&mut self, root: &Node, moves: &mut [RootMove]) {
        let expected = moves[0].value;
        let mut margin = if self.root_depth < 5 { 2 * INFINITY } else { ASPIRATION };
        let mut alpha = (expected - margin).max(-INFINITY);
        let mut beta = (expected + margin).min(INFINITY);
        while !self.stopped {
            let depth = self.root_depth;
            let query = Query { ply: 0, depth, alpha, beta, expects_cut: false, excluded: None };
            let value = self.search_root(root, moves, query);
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

    /// Brings each move that proves better to the front, so that a stop loses nothing.
    fn search_root(&mut self, root: &Node, moves: &mut [RootMove], mut query: Query) -> i32 {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let RootMove { mv, bonus, .. } = moves[index];
            // No whim is worth a slower mate.
            let bonus = if (MATE_BOUND..INFINITY).contains(&query.alpha.abs()) { 0 } else { bonus };
            let shifted = Query { alpha: query.alpha - bonus, beta: query.beta - bonus, ..query };
            let child = root.after(mv);
            let late = late_move_reduction(query.depth, index as i32 + 1) - 1;
            let reduction = (index > 0).then_some(if is_quiet(mv) { late } else { 0 });
            let depth = query.depth - i32::from(!child.in_check);

            let nodes_before = self.nodes;
            self.enter(root, 0, Some(mv));
            let value = self.search_child(&child, shifted, depth, reduction);
            self.leave();
            if self.stopped {
                break;
            }
            moves[index].nodes += self.nodes - nodes_before;
            let liked = (value + bonus).min(MATE_BOUND - 1);
            let value = if value.abs() < MATE_BOUND { liked } else { value };
            best = best.max(value);
            if value > query.alpha {
                moves[index].value = value;
                moves[index].sequel.clone_from(&self.frames[1].line);
                moves[..=index].rotate_right(1);
                query.alpha = value;
                if value >= query.beta {
                    break;
                }
            }
        }
        best
    }

    /// Whether another depth would be a waste. `drop` is how far the value has just fallen.
    fn has_seen_enough(&self, moves: &[RootMove], steady_for: u32, drop: i32) -> bool {
        let best = &moves[0];
        if self.limits.mate_in.is_some_and(|moves| MATE - best.value < 2 * i32::from(moves)) {
            return true;
        }
        let Some(aim) = self.limits.budget.and_then(|budget| budget.aim) else { return false };
        let mate_is_sure = self.root_depth > 2 * (MATE - best.value.abs());
        if mate_is_sure || (moves.len() == 1 && self.root_depth >= 4) {
            return true;
        }
        // The next depth will take about as long as all before it. A move that has been best for
        // long, and whose rivals were refuted quickly, needs less time than one in doubt.
        let rivals_share = 1.0 - best.nodes as f64 / self.nodes.max(1) as f64;
        let doubt = 0.5 + 0.7 * rivals_share + 0.4 / f64::from(1 + steady_for);
        let worry = 1.0 + f64::from(drop.clamp(0, 60)) / 120.0;
        self.control.elapsed().as_secs_f64() >= aim.as_secs_f64() * doubt * worry * 0.85
    }

    fn finding(&self, best: &RootMove, depth: u8) -> Finding {
        let bonus = if best.value.abs() < MATE_BOUND { best.bonus } else { 0 };
        Finding {
            best: best.mv.into(),
            sequel: best.sequel.iter().map(|mv| (*mv).into()).collect(),
            score: Score::from_value(best.value - bonus),
            depth,
            deepest: self.deepest,
            nodes: self.nodes,
            elapsed: self.control.elapsed(),
            permille_full: self.memory.table.permille_full(),
        }
    }
}
