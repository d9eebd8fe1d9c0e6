//! This module tracks how much a search has done, and whether it must stop.

use std::time::Duration;

use super::limits::Limits;
use crate::engine::Control;

/// The clock is read about three times a millisecond.
const NODES_BETWEEN_LOOKS: u64 = 1024;

pub(super) struct SearchProgress<'a> {
    control: &'a dyn Control,
    most_nodes: u64,
    most_time: Option<Duration>,
    nodes: u64,
    selective_depth: usize,
    stopped: bool,
}

impl<'a> SearchProgress<'a> {
    pub fn new(limits: &Limits, control: &'a dyn Control) -> Self {
        Self {
            control,
            most_nodes: limits.nodes,
            most_time: limits.budget.map(|budget| budget.limit),
            nodes: 0,
            selective_depth: 0,
            stopped: false,
        }
    }

    /// Counts a position that is entered at `ply`, and looks at the limits.
    #[inline]
    pub fn count_node(&mut self, ply: usize) {
        self.selective_depth = self.selective_depth.max(ply);
        self.nodes += 1;
        self.stopped |= self.nodes >= self.most_nodes
            || (self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) && self.time_is_up());
    }

    /// Once the search is stopped, the values that come up from the tree mean nothing.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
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
