//! This module tracks how much a search has done, and whether it must stop.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use super::limits::Limits;
use crate::engine::Control;

/// The clock is read about three times a millisecond.
const NODES_BETWEEN_LOOKS: u64 = 1024;

pub(super) struct SearchProgress<'a> {
    control: &'a dyn Control,
    most_nodes: u64,
    most_time: Option<Duration>,
    nodes: u64,
    /// Every thread adds its nodes here, at each look at the clock.
    shared_nodes: &'a AtomicU64,
    selective_depth: usize,
    stopped: bool,
}

impl<'a> SearchProgress<'a> {
    pub fn new(limits: &Limits, control: &'a dyn Control, shared_nodes: &'a AtomicU64) -> Self {
        Self {
            control,
            most_nodes: limits.nodes,
            most_time: limits.budget.map(|budget| budget.limit),
            nodes: 0,
            shared_nodes,
            selective_depth: 0,
            stopped: false,
        }
    }

    /// Counts a position that is entered at `ply`, and looks at the limits.
    #[inline]
    pub fn count_node(&mut self, ply: usize) {
        self.selective_depth = self.selective_depth.max(ply);
        self.nodes += 1;
        self.stopped |= self.nodes >= self.most_nodes;
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.shared_nodes.fetch_add(NODES_BETWEEN_LOOKS, Ordering::Relaxed);
            self.stopped |= self.time_is_up();
        }
    }

    /// Once the search is stopped, the values that come up from the tree mean nothing.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn nodes_of_all_threads(&self) -> u64 {
        self.shared_nodes.load(Ordering::Relaxed) + self.nodes % NODES_BETWEEN_LOOKS
    }

    /// Returns the length of the longest line that was looked at.
    pub fn selective_depth(&self) -> usize {
        self.selective_depth
    }

    pub fn elapsed(&self) -> Duration {
        self.control.elapsed()
    }

    #[cold]
    fn time_is_up(&self) -> bool {
        self.control.should_stop() || self.most_time.is_some_and(|most| self.elapsed() >= most)
    }
}
