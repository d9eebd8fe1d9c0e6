//! A thread's memory holds what it learns from one position for others, and for later searches.

use shakmaty::Move;

use super::{
    correction::CorrectionHistory,
    exchange::is_quiet,
    history::{History, bonus_at},
    node::Node,
    stack::Stack,
    transposition::{Bound, ShortMove, TableEntry},
};
use crate::engine::eval::Evaluator;

pub(super) struct ThreadMemory {
    pub history: History,
    pub corrections: CorrectionHistory,
    pub evaluator: Evaluator,
}

impl ThreadMemory {
    pub fn new(history: History) -> Self {
        Self { history, corrections: CorrectionHistory::new(), evaluator: Evaluator::new() }
    }

    /// Lets the histories profit from what the search of a position found.
    pub fn learn(
        &mut self,
        node: &Node,
        stack: &mut Stack,
        ply: usize,
        found: TableEntry,
        best_move: Option<Move>,
    ) {
        let here = &mut stack[ply];
        if let Some(eval) = here.eval
            && best_move.is_none_or(is_quiet)
            && found.settles(eval)
        {
            self.corrections.learn(node, found.value - eval, found.depth);
        }
        match (best_move, here.previous) {
            (Some(best), _) if found.bound == Bound::Lower => {
                self.history.learn(here.context, best, &here.tried, found.depth);
                if is_quiet(best) {
                    here.killer = ShortMove::new(best);
                }
            }
            // No answer was found, so the opponent's move was a good one.
            (None, Some(previous)) if is_quiet(previous) => {
                self.history.reward(stack[ply - 1].context, previous, bonus_at(found.depth) / 2);
            }
            _ => {}
        }
    }
}
