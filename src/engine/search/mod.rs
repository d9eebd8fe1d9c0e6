//! The search: iterative deepening over a principal variation search.

mod exchange;
mod history;
mod limits;
mod node;
mod picker;
mod quiescence;
mod root;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

use std::time::Duration;

pub use limits::{Handicap, Limits, MAX_DEPTH};
pub(super) use node::key_of;

use self::{history::History, node::Node, table::Table, walk::Walk};
use super::{Control, EngineFault, Score, eval::Evaluator, playable};
use crate::chess::{Game, Move};

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub best: Move,
    /// The play that is expected to follow it.
    pub sequel: Vec<Move>,
    pub score: Score,
    pub depth: u8,
    /// The longest line looked at.
    pub deepest: usize,
    /// One for each position entered by a move.
    pub nodes: u64,
    pub elapsed: Duration,
    pub permille_full: usize,
}

/// What is remembered from one search to the next.
pub struct Searcher {
    table: Table,
    history: History,
    evaluator: Evaluator,
    /// The table holds values from a search that was blind to some moves.
    tainted: bool,
}

impl Searcher {
    pub const DEFAULT_MEGABYTES: usize = 16;

    /// With a transposition table of that size.
    pub fn new(megabytes: usize) -> Self {
        Self {
            table: Table::new(megabytes),
            history: History::new(),
            evaluator: Evaluator::new(),
            tainted: false,
        }
    }

    /// Calls `progress` after each depth. However soon it is stopped, it has a legal move.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &dyn Control,
        progress: &mut dyn FnMut(&Finding),
    ) -> Result<Finding, EngineFault> {
        let root = Node::new(playable(game)?.clone());
        if std::mem::replace(&mut self.tainted, limits.handicap.oversight > 0) {
            self.table.clear();
        }
        self.table.begin_search();
        Ok(Walk::new(self, earlier_keys(game), limits, control).deepen(&root, progress))
    }
}

/// The positions before the present one that could come again, oldest first.
fn earlier_keys(game: &Game) -> Vec<u64> {
    let plies = game.plies().len();
    let since = plies.saturating_sub(game.position().setup().halfmoves as usize);
    let key = |plies| game.position_after(plies).rules().map_or(0, key_of);
    (since..plies).map(key).collect()
}
