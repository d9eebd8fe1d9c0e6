//! The trace keeps the last bytes each way, for the debug screen.

use std::collections::VecDeque;

pub const TRACE_ROW_BYTES: usize = 16;
/// This is more than the tallest screen shows.
const KEPT_ROWS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceDirection {
    Sent,
    Received,
}

#[derive(Debug, Default)]
pub struct Trace {
    rows: VecDeque<(TraceDirection, Vec<u8>)>,
    totals: [u64; 2],
    is_held: bool,
}

impl Trace {
    pub fn rows(&self) -> &VecDeque<(TraceDirection, Vec<u8>)> {
        &self.rows
    }

    pub fn total(&self, direction: TraceDirection) -> u64 {
        self.totals[direction as usize]
    }

    /// A held trace notes nothing.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub(super) fn set_held(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    pub(super) fn note(&mut self, direction: TraceDirection, bytes: &[u8]) {
        if self.is_held {
            return;
        }
        self.totals[direction as usize] += bytes.len() as u64;
        for &byte in bytes {
            match self.rows.back_mut() {
                Some((way, row)) if *way == direction && row.len() < TRACE_ROW_BYTES => {
                    row.push(byte);
                }
                _ => self.rows.push_back((direction, vec![byte])),
            }
            if self.rows.len() > KEPT_ROWS {
                self.rows.pop_front();
            }
        }
    }
}
