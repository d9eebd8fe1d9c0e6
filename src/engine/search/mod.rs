//! The search is iterative deepening over a principal variation search.
//!
//! A [`Searcher`] lasts from one search to the next. For each search it makes a `RootSearch`,
//! which deepens an `AlphaBeta`, which ends each line with a `Quiescence`.

mod alpha_beta;
mod exchange;
mod handicap;
mod history;
mod limits;
mod node;
mod picker;
mod progress;
mod pruning;
mod query;
mod quiescence;
mod root;
mod stack;
#[cfg(test)]
mod tests;
mod transposition;

pub use handicap::Handicap;
pub use limits::{Limits, MAX_DEPTH};
pub(super) use node::key_of;
pub use root::SearchResult;

use self::{
    alpha_beta::AlphaBeta, history::History, node::Node, progress::SearchProgress,
    root::RootSearch, stack::Stack, transposition::TranspositionTable,
};
use super::{Control, EngineFault, eval::Evaluator, playable};
use crate::chess::Game;

/// A searcher holds what is remembered from one search to the next.
pub struct Searcher {
    table: TranspositionTable,
    history: History,
    evaluator: Evaluator,
    /// The table holds values from a search that was blind to some moves.
    tainted: bool,
}

impl Searcher {
    pub const DEFAULT_MEGABYTES: usize = 16;

    /// Makes a searcher with a transposition table of that size.
    pub fn new(megabytes: usize) -> Self {
        Self {
            table: TranspositionTable::new(megabytes),
            history: History::new(),
            evaluator: Evaluator::new(),
            tainted: false,
        }
    }

    /// Calls `report` after each depth. However soon it is stopped, it has a legal move.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &dyn Control,
        report: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult, EngineFault> {
        let root = Node::new(playable(game)?.clone());
        if self.tainted {
            self.table.clear();
        }
        self.tainted = limits.handicap.oversight > 0;
        self.table.begin_search();
        let tree = AlphaBeta::new(
            &mut self.table,
            &mut self.history,
            &mut self.evaluator,
            Stack::new(earlier_keys(game)),
            SearchProgress::new(limits, control),
            limits,
        );
        Ok(RootSearch::new(tree, root, limits).deepen(report))
    }
}

/// Returns the keys of the earlier positions that could come again, oldest first.
fn earlier_keys(game: &Game) -> Vec<u64> {
    let plies = game.plies().len();
    let since = plies.saturating_sub(game.position().setup().halfmoves as usize);
    let key = |plies| game.position_after(plies).rules().map_or(0, key_of);
    (since..plies).map(key).collect()
}
