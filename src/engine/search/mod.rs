//! The search is iterative deepening over a principal variation search.
//!
//! A [`Searcher`] lasts from one search to the next. For each search it gives every thread a
//! [`ThreadSearch`]. That makes a `RootSearch`, which deepens an `AlphaBeta`, which ends each line
//! with a `Quiescence`.
//!
//! Several threads work by Lazy SMP. All search the same position, and the helpers speed up the
//! main thread only by what they leave in the transposition table.

mod alpha_beta;
mod correction;
mod exchange;
mod handicap;
mod history;
mod limits;
mod memory;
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
mod thread_search;
mod transposition;

pub use handicap::Handicap;
pub use limits::{Limits, MAX_DEPTH};
pub(super) use node::key_of;
pub use root::SearchResult;
pub use thread_search::ThreadSearch;

use std::sync::atomic::AtomicU64;

use self::{history::History, memory::ThreadMemory, node::Node, transposition::TranspositionTable};
use super::{Control, EngineFault, playable};
use crate::chess::Game;

/// A searcher holds what is remembered from one search to the next.
pub struct Searcher {
    table: TranspositionTable,
    main: ThreadMemory,
    helpers: Vec<ThreadMemory>,
    shared_nodes: AtomicU64,
    /// The table holds values from a search that was blind to some moves.
    tainted: bool,
}

impl Searcher {
    pub const DEFAULT_MEGABYTES: usize = 16;

    /// Makes a searcher with a transposition table of that size.
    pub fn new(megabytes: usize) -> Self {
        Self::with_tables(
            TranspositionTable::new(megabytes.saturating_mul(1 << 20)),
            History::new(),
        )
    }

    /// Makes a searcher of about one MiB in all, which is enough for the levels of limited depth.
    pub fn compact() -> Self {
        Self::with_tables(TranspositionTable::new(512 << 10), History::compact())
    }

    fn with_tables(table: TranspositionTable, history: History) -> Self {
        Self {
            table,
            main: ThreadMemory::new(history),
            helpers: Vec::new(),
            shared_nodes: AtomicU64::new(0),
            tainted: false,
        }
    }

    /// Searches on the caller's thread alone, as [`ThreadSearch::run`] does.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &dyn Control,
        report: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult, EngineFault> {
        let (main, _) = self.share_out(game, limits, 0)?;
        Ok(main.run(control, report))
    }

    /// Returns the main thread's part of a search, and that of each helper. The caller runs them
    /// side by side, and stops the helpers when the main thread has its result.
    pub fn share_out<'a>(
        &'a mut self,
        game: &Game,
        limits: &Limits,
        helpers: usize,
    ) -> Result<(ThreadSearch<'a>, Vec<ThreadSearch<'a>>), EngineFault> {
        let root = Node::new(playable(game)?.clone());
        if self.tainted {
            self.table.clear();
        }
        self.tainted = limits.handicap.oversight > 0;
        self.table.begin_search();
        self.shared_nodes = AtomicU64::new(0);
        self.helpers.resize_with(helpers, || ThreadMemory::new(History::new()));

        let part = |memory: &'a mut ThreadMemory, limits: Limits| ThreadSearch {
            table: &self.table,
            shared_nodes: &self.shared_nodes,
            memory,
            root: root.clone(),
            earlier_keys: earlier_keys(game),
            limits,
        };
        let untimed = Limits { budget: None, ..limits.clone() };
        let helpers = self.helpers.iter_mut().map(|memory| part(memory, untimed.clone())).collect();
        Ok((part(&mut self.main, limits.clone()), helpers))
    }
}

/// Returns the keys of the earlier positions that could come again, oldest first.
fn earlier_keys(game: &Game) -> Vec<u64> {
    let plies = game.plies().len();
    let since = plies.saturating_sub(game.position().setup().halfmoves as usize);
    let key = |plies| game.position_after(plies).rules().map_or(0, key_of);
    (since..plies).map(key).collect()
}
