//! This is one thread's part of a search.

use std::sync::atomic::AtomicU64;

use super::{
    alpha_beta::AlphaBeta,
    limits::Limits,
    memory::ThreadMemory,
    node::Node,
    progress::SearchProgress,
    root::{RootSearch, SearchResult},
    stack::Stack,
    transposition::TranspositionTable,
};
use crate::engine::Control;

pub struct ThreadSearch<'a> {
    pub(super) table: &'a TranspositionTable,
    pub(super) shared_nodes: &'a AtomicU64,
    pub(super) memory: &'a mut ThreadMemory,
    pub(super) root: Node,
    pub(super) earlier_keys: Vec<u64>,
    pub(super) limits: Limits,
}

impl ThreadSearch<'_> {
    /// Calls `report` after each depth. However soon it is stopped, it has a legal move.
    pub fn run(self, control: &dyn Control, report: &mut dyn FnMut(&SearchResult)) -> SearchResult {
        let tree = AlphaBeta::new(
            self.table,
            self.memory,
            Stack::new(self.earlier_keys),
            SearchProgress::new(&self.limits, control, self.shared_nodes),
            &self.limits,
        );
        RootSearch::new(tree, self.root, &self.limits).deepen(report)
    }
}
