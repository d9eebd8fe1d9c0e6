//! Past the search's depth, captures are played out so that no exchange is judged half done.

use shakmaty::{Move, Position as _};

use super::{
    exchange::{gain, is_quiet, wins_at_least},
    handicap::Handicap,
    memory::ThreadMemory,
    node::Node,
    picker::{list_forcing, take_best},
    progress::SearchProgress,
    stack::{MAX_PLY, Stack},
    transposition::{Bound, ShortMove, TableEntry, TranspositionTable},
};
use crate::engine::score::{DRAW, MATE_BOUND, mated_at};

/// A capture may bring this many centipawns beyond its victim.
const POSITIONAL_MARGIN: i32 = 160;
/// After this many moves, only recaptures are tried.
const MOST_MOVES: usize = 3;

/// A quiescence search borrows what it needs from the main search, for one leaf.
pub(super) struct Quiescence<'a, 'search> {
    table: &'a TranspositionTable,
    memory: &'a mut ThreadMemory,
    stack: &'a mut Stack,
    progress: &'a mut SearchProgress<'search>,
    handicap: &'a Handicap,
}

impl<'a, 'search> Quiescence<'a, 'search> {
    pub fn new(
        table: &'a TranspositionTable,
        memory: &'a mut ThreadMemory,
        stack: &'a mut Stack,
        progress: &'a mut SearchProgress<'search>,
        handicap: &'a Handicap,
    ) -> Self {
        Self { table, memory, stack, progress, handicap }
    }

    pub fn search(&mut self, node: &Node, ply: usize, mut alpha: i32, beta: i32) -> i32 {
        self.stack[ply].pv.clear();
        if self.progress.is_stopped() || self.stack.is_draw(node, ply) {
            return DRAW;
        }
        if ply >= MAX_PLY {
            return self.memory.evaluator.evaluate(&node.chess);
        }
        let entry = self.table.probe(node.key, ply);
        if let Some(entry) = entry
            && beta == alpha + 1
            && entry.settles(beta)
        {
            return entry.value;
        }

        // The mover may "stand pat" on the evaluation instead of capturing, but not in check.
        let (eval, stand_pat) = match entry {
            _ if node.in_check => (0, mated_at(ply)),
            Some(entry) => {
                (entry.eval, entry.estimate(self.memory.corrections.correct(node, entry.eval)))
            }
            // A lone king is often stalemated, and has few moves to count.
            None if !node.chess.us().more_than_one() && node.chess.is_stalemate() => return DRAW,
            None => {
                let eval = self.memory.evaluator.evaluate(&node.chess);
                (eval, self.memory.corrections.correct(node, eval))
            }
        };
        let mut found =
            TableEntry { value: stand_pat, eval, bound: Bound::Upper, ..TableEntry::default() };
        if stand_pat < beta {
            alpha = alpha.max(stand_pat);
            list_forcing(node, &mut self.stack[ply].untried);
        }

        let mut tried = 0;
        while found.value < beta
            && let Some((mv, _)) = take_best(&mut self.stack[ply].untried)
        {
            self.table.prefetch(node.likely_key_after(mv));
            // No move is passed over until one is known to avoid mate.
            if found.value > -MATE_BOUND {
                let hope = stand_pat + gain(mv) + POSITIONAL_MARGIN;
                if !node.in_check && hope <= alpha {
                    found.value = found.value.max(hope);
                    break;
                }
                if !self.is_worth_trying(node, ply, mv, tried) {
                    continue;
                }
            }
            tried += 1;
            self.stack.push(node, ply, Some(mv));
            self.progress.count_node(ply + 1);
            let value = -self.search(&node.after(mv), ply + 1, -beta, -alpha);
            self.stack.pop();
            if self.progress.is_stopped() {
                return DRAW;
            }
            found.value = found.value.max(value);
            if value > alpha {
                alpha = value;
                found.best = ShortMove::new(mv);
            }
        }
        if found.value >= beta {
            found.bound = Bound::Lower;
        }
        self.table.store(node.key, ply, found);
        found.value
    }

    #[inline]
    fn is_worth_trying(&self, node: &Node, ply: usize, mv: Move, tried: usize) -> bool {
        let previous = self.stack[ply].previous;
        !is_quiet(mv)
            && (tried < MOST_MOVES || previous.map(Move::to) == Some(mv.to()))
            && !self.handicap.overlooks(mv, previous, node.in_check)
            && wins_at_least(&node.chess, mv, 0)
    }
}
