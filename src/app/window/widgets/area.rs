//! An area is a block of text cells that can stand at any pixel.

use embedded_graphics::{prelude::*, primitives::Rectangle};

/// Every part taken from an area lies inside it, and may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub origin: Point,
    pub columns: usize,
    pub rows: usize,
    pub cell: Size,
}

impl Area {
    /// Returns as many cells as fit, in the middle of the place.
    pub fn within(place: Rectangle, cell: Size) -> Self {
        let count = place.size.component_div(cell);
        let origin = place.top_left + (place.size - count.component_mul(cell)) / 2;
        Self { origin, columns: count.width as usize, rows: count.height as usize, cell }
    }

    pub fn rectangle(self) -> Rectangle {
        let cells = Size::new(self.columns as u32, self.rows as u32);
        Rectangle::new(self.origin, self.cell.component_mul(cells))
    }

    pub fn part(self, column: usize, row: usize, columns: usize, rows: usize) -> Self {
        let (column, row) = (column.min(self.columns), row.min(self.rows));
        Self {
            origin: self.origin + self.cell.component_mul(Size::new(column as u32, row as u32)),
            columns: columns.min(self.columns - column),
            rows: rows.min(self.rows - row),
            cell: self.cell,
        }
    }

    pub fn row(self, row: usize) -> Self {
        self.part(0, row, self.columns, 1)
    }

    pub fn each_row(self) -> impl DoubleEndedIterator<Item = Self> {
        (0..self.rows).map(move |row| self.row(row))
    }

    pub fn inset(self, columns: usize, rows: usize) -> Self {
        let inner = |whole: usize, margin: usize| whole.saturating_sub(2 * margin);
        self.part(columns, rows, inner(self.columns, columns), inner(self.rows, rows))
    }

    pub fn centered(self, columns: usize, rows: usize) -> Self {
        let margin = |whole: usize, part: usize| whole.saturating_sub(part) / 2;
        self.part(margin(self.columns, columns), margin(self.rows, rows), columns, rows)
    }

    /// Cuts rows off the top and returns them. The other three work alike.
    pub fn take_top(&mut self, rows: usize) -> Self {
        let taken = self.part(0, 0, self.columns, rows);
        *self = self.part(0, rows, self.columns, self.rows);
        taken
    }

    pub fn take_bottom(&mut self, rows: usize) -> Self {
        let rest = self.take_top(self.rows.saturating_sub(rows));
        std::mem::replace(self, rest)
    }

    pub fn take_left(&mut self, columns: usize) -> Self {
        let taken = self.part(0, 0, columns, self.rows);
        *self = self.part(columns, 0, self.columns, self.rows);
        taken
    }

    pub fn take_right(&mut self, columns: usize) -> Self {
        let rest = self.take_left(self.columns.saturating_sub(columns));
        std::mem::replace(self, rest)
    }
}
