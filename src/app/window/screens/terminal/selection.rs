//! The selection is the text that has been marked with the mouse.

use std::ops::Range;

use crate::ansi::{COLUMNS, Terminal};

/// A place is a numbered row and a column, so a selection stays with its text as that scrolls.
pub type Place = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    first: Place,
    last: Place,
}

impl Selection {
    /// A click that has not moved selects nothing.
    pub fn between(one: Place, other: Place) -> Option<Self> {
        (one != other).then_some(Self { first: one.min(other), last: one.max(other) })
    }

    pub fn columns_in(self, row: usize) -> Range<usize> {
        if row < self.first.0 || row > self.last.0 {
            return 0..0;
        }
        let start = if row == self.first.0 { self.first.1 } else { 0 };
        start..if row == self.last.0 { self.last.1 + 1 } else { COLUMNS }
    }

    pub fn text(self, terminal: &Terminal) -> String {
        let mut lines = Vec::new();
        for number in self.first.0..=self.last.0 {
            if let Some(row) = terminal.numbered_row(number) {
                let line: String = row[self.columns_in(number)].iter().map(|it| it.glyph).collect();
                lines.push(line.trim_end().to_owned());
            }
        }
        lines.join("\n")
    }
}
