//! The scrollback keeps the rows that have left the screen, in memory that never grows.

use std::collections::VecDeque;

use super::cell::{COLUMNS, Cell, Color, Row};

pub const SCROLLBACK_ROWS: usize = 1000;

/// Rows are numbered from the first that ever left, so a number keeps its row as more arrive.
#[derive(Debug, Default)]
pub struct Scrollback {
    rows: VecDeque<[u32; COLUMNS]>,
    forgotten: usize,
}

impl Scrollback {
    /// Returns the number of the oldest row that is kept.
    pub fn start(&self) -> usize {
        self.forgotten
    }

    /// Returns the number that the screen's top row has.
    pub fn end(&self) -> usize {
        self.forgotten + self.rows.len()
    }

    pub fn get(&self, number: usize) -> Option<Row> {
        Some(self.rows.get(number.checked_sub(self.forgotten)?)?.map(unpack))
    }

    pub fn push(&mut self, row: &Row) {
        if self.rows.capacity() == 0 {
            // Every page is written now, or the process would seem to leak while it fills.
            self.rows = vec![[pack(Cell::BLANK); COLUMNS]; SCROLLBACK_ROWS].into();
            self.rows.clear();
        }
        if self.rows.len() == SCROLLBACK_ROWS {
            self.rows.pop_front();
            self.forgotten += 1;
        }
        self.rows.push_back(row.map(pack));
    }
}

/// A character needs 21 bits, which leaves room for its looks.
fn pack(cell: Cell) -> u32 {
    u32::from(cell.glyph) << 10
        | u32::from(cell.ink.0) << 6
        | u32::from(cell.paper.0) << 2
        | u32::from(cell.blinks) << 1
        | u32::from(cell.is_underlined)
}

fn unpack(bits: u32) -> Cell {
    Cell {
        glyph: char::from_u32(bits >> 10).unwrap_or(' '),
        ink: Color((bits >> 6 & 15) as u8),
        paper: Color((bits >> 2 & 15) as u8),
        blinks: bits & 2 != 0,
        is_underlined: bits & 1 != 0,
    }
}
