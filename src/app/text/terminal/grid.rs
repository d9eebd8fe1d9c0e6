//! A grid is a screen of characters, and finds the fewest bytes that turn one screen into another.
//!
//! Only sequences that both ANSI.SYS and the VT100 have are used.

pub const ROWS: usize = 24;
/// Terminals differ in what they do after the eightieth column.
pub const COLUMNS: usize = 79;
/// Writing this many characters again is no dearer than stepping over them.
const SHORT_GAP: usize = 4;

/// These are the parameters of `ESC [ … m`. Any but `NORMAL` must set all that the others of its
/// screen set.
pub type Rendition = &'static str;
pub const NORMAL: Rendition = "";

type Cell = (char, Rendition);
const BLANK: Cell = (' ', NORMAL);

#[derive(Clone, Debug)]
pub struct GuestGrid([[Cell; COLUMNS]; ROWS]);

impl GuestGrid {
    pub fn blank() -> Self {
        Self([[BLANK; COLUMNS]; ROWS])
    }

    /// What does not fit is cut off.
    pub fn put(&mut self, row: usize, column: usize, text: &str, pen: Rendition) {
        for (cell, glyph) in self.0[row].iter_mut().skip(column).zip(text.chars()) {
            *cell = (glyph, pen);
        }
    }
}

/// This is what the far terminal is known to show.
#[derive(Debug)]
pub struct FarScreen {
    grid: GuestGrid,
    cursor: Option<(usize, usize)>,
    pen: Rendition,
}

impl FarScreen {
    pub fn cleared(out: &mut String) -> Self {
        *out += "\x1B[m\x1B[2J";
        Self { grid: GuestGrid::blank(), cursor: None, pen: NORMAL }
    }

    /// The terminal has written on this row by itself, so the next update writes it afresh.
    pub fn forget_row(&mut self, row: usize) {
        self.grid.0[row] = [('\0', NORMAL); COLUMNS];
        self.cursor = None;
    }

    /// Sends what differs, and leaves the cursor at that row and column.
    pub fn update(&mut self, wanted: GuestGrid, cursor: (usize, usize), out: &mut String) {
        for (row, cells) in wanted.0.iter().enumerate() {
            let length = cells.iter().rposition(|cell| *cell != BLANK).map_or(0, |last| last + 1);
            for (column, cell) in cells.iter().enumerate() {
                if self.grid.0[row][column] == *cell {
                    continue;
                }
                self.move_to((row, column), &wanted, out);
                self.take_pen(cell.1, out);
                if column >= length {
                    *out += "\x1B[K";
                    break;
                }
                out.push(cell.0);
                self.cursor = Some((row, column + 1));
            }
        }
        self.take_pen(NORMAL, out);
        self.move_to(cursor, &wanted, out);
        self.grid = wanted;
    }

    fn move_to(&mut self, (row, column): (usize, usize), wanted: &GuestGrid, out: &mut String) {
        match self.cursor {
            Some((on, from)) if on == row && from == column + 1 => out.push('\x08'),
            Some((on, from)) if on == row && from <= column => {
                let gap = &wanted.0[row][from..column];
                if gap.len() <= SHORT_GAP && gap.iter().all(|(_, pen)| *pen == self.pen) {
                    out.extend(gap.iter().map(|(glyph, _)| glyph));
                } else {
                    *out += &format!("\x1B[{}C", gap.len());
                }
            }
            _ => *out += &format!("\x1B[{};{}H", row + 1, column + 1),
        }
        self.cursor = Some((row, column));
    }

    fn take_pen(&mut self, pen: Rendition, out: &mut String) {
        if self.pen != pen {
            *out += &format!("\x1B[{pen}m");
            self.pen = pen;
        }
    }
}
