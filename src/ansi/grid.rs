//! The character grid has rows and a cursor, and scrolls.

use std::ops::Range;

use super::{
    cell::{COLUMNS, Cell, Row},
    scrollback::Scrollback,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    /// The items move up, or to the left.
    Back,
    Forward,
}

/// Wherever a method takes `blank`, that fills the cells that it empties.
#[derive(Debug)]
pub struct Grid {
    rows: Vec<Row>,
    column: usize,
    row: usize,
    region: Range<usize>,
    scrollback: Scrollback,
}

impl Grid {
    pub fn new(height: usize) -> Self {
        let height = height.max(1);
        Self {
            rows: vec![[Cell::BLANK; COLUMNS]; height],
            column: 0,
            row: 0,
            region: 0..height,
            scrollback: Scrollback::default(),
        }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn scrollback(&self) -> &Scrollback {
        &self.scrollback
    }

    /// Returns the cursor's column and row.
    pub fn cursor(&self) -> (usize, usize) {
        (self.column, self.row)
    }

    pub fn is_row_blank(&self) -> bool {
        self.rows[self.row].iter().all(|cell| cell.glyph == ' ')
    }

    /// Keeps the cursor's row in view.
    pub fn resize(&mut self, height: usize) {
        let height = height.max(1);
        if height == self.rows.len() {
            return;
        }
        let excess = (self.row + 1).saturating_sub(height);
        for row in self.rows.drain(..excess) {
            self.scrollback.push(&row);
        }
        self.row -= excess;
        self.rows.resize(height, [Cell::BLANK; COLUMNS]);
        self.reset_region();
    }

    /// Adds a row at the bottom, and leaves a scrolling region that was set as it is.
    pub fn add_row(&mut self) {
        if self.region == (0..self.rows.len()) {
            self.region.end += 1;
        }
        self.rows.push([Cell::BLANK; COLUMNS]);
    }

    pub fn reset_region(&mut self) {
        self.region = 0..self.rows.len();
    }

    /// Only these rows scroll from now on. Fewer than two are refused.
    pub fn set_region(&mut self, rows: Range<usize>) {
        let rows = rows.start..rows.end.min(self.rows.len());
        if rows.len() > 1 {
            self.region = rows;
            self.move_to(0, 0);
        }
    }

    pub fn move_to(&mut self, column: usize, row: usize) {
        self.column = column.min(COLUMNS - 1);
        self.row = row.min(self.rows.len() - 1);
    }

    pub fn move_to_column(&mut self, column: usize) {
        self.move_to(column, self.row);
    }

    /// Writes at the cursor, and leaves it there.
    pub fn put(&mut self, cell: Cell) {
        self.rows[self.row][self.column] = cell;
    }

    /// Moves down a row, or scrolls at the region's bottom.
    pub fn index(&mut self, blank: Cell) {
        if self.row + 1 == self.region.end {
            self.scroll(1, Shift::Back, blank);
        } else {
            self.move_to(self.column, self.row + 1);
        }
    }

    pub fn reverse_index(&mut self, blank: Cell) {
        if self.row == self.region.start {
            self.scroll(1, Shift::Forward, blank);
        } else {
            self.row = self.row.saturating_sub(1);
        }
    }

    pub fn scroll(&mut self, count: usize, way: Shift, blank: Cell) {
        if way == Shift::Back && self.region.start == 0 {
            for row in &self.rows[..count.min(self.region.end)] {
                self.scrollback.push(row);
            }
        }
        shift(&mut self.rows[self.region.clone()], count, way, [blank; COLUMNS]);
    }

    /// Deletes or inserts rows at the cursor.
    pub fn shift_rows(&mut self, count: usize, way: Shift, blank: Cell) {
        if self.region.contains(&self.row) {
            shift(&mut self.rows[self.row..self.region.end], count, way, [blank; COLUMNS]);
        }
    }

    /// Deletes or inserts cells at the cursor.
    pub fn shift_cells(&mut self, count: usize, way: Shift, blank: Cell) {
        shift(&mut self.rows[self.row][self.column..], count, way, blank);
    }

    /// Erases these columns of the cursor's row.
    pub fn erase_cells(&mut self, columns: Range<usize>, blank: Cell) {
        self.rows[self.row][columns.start..columns.end.min(COLUMNS)].fill(blank);
    }

    pub fn erase_rows(&mut self, rows: Range<usize>, blank: Cell) {
        self.rows[rows].fill([blank; COLUMNS]);
    }

    /// Homes the cursor, as ANSI.SYS does. What was shown goes to the scrollback.
    pub fn clear(&mut self, blank: Cell) {
        let is_used = |row: &Row| !row.iter().all(|cell| cell.is_empty());
        let used = self.rows.iter().rposition(is_used).map_or(0, |last| last + 1);
        for row in &self.rows[..used] {
            self.scrollback.push(row);
        }
        self.rows.fill([blank; COLUMNS]);
        self.move_to(0, 0);
    }
}

fn shift<T: Copy>(items: &mut [T], count: usize, way: Shift, fill: T) {
    let count = count.min(items.len());
    let kept = items.len() - count;
    match way {
        Shift::Back => {
            items.copy_within(count.., 0);
            items[kept..].fill(fill);
        }
        Shift::Forward => {
            items.copy_within(..kept, count);
            items[..count].fill(fill);
        }
    }
}
