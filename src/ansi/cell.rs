//! The terminal's cells and their attributes.

use std::ops::Range;

pub const COLUMNS: usize = 80;
/// ANSI counts black, red, green, yellow, blue; IBM counts black, blue, green, cyan, red.
const IBM_ORDER: [u8; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
const LIGHT_GRAY: u8 = 7;
const BRIGHT: u8 = 8;

/// This is one of the PC's sixteen colours, in IBM's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    pub ink: Color,
    pub paper: Color,
}

pub type Row = [Cell; COLUMNS];

/// The pen is what `ESC [ … m` has selected.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    ink: u8,
    paper: u8,
    bold: bool,
    reverse: bool,
    concealed: bool,
}

impl Default for Pen {
    fn default() -> Self {
        Self { ink: LIGHT_GRAY, paper: 0, bold: false, reverse: false, concealed: false }
    }
}

impl Pen {
    pub fn select(&mut self, codes: &[u16]) {
        let mut codes = codes.iter().copied();
        while let Some(code) = codes.next() {
            let color = IBM_ORDER[usize::from(code % 10 % 8)];
            match code {
                0 => *self = Self::default(),
                1 | 2 | 22 => self.bold = code == 1,
                7 | 27 => self.reverse = code == 7,
                8 | 28 => self.concealed = code == 8,
                30..=37 => self.ink = color,
                39 => self.ink = Self::default().ink,
                40..=47 | 49 => self.paper = if code == 49 { 0 } else { color },
                90..=97 => self.ink = color | BRIGHT,
                100..=107 => self.paper = color | BRIGHT,
                // No adapter has these colours, and their numbers must not be taken for codes.
                38 | 48 => {
                    let numbers = if codes.next() == Some(2) { 3 } else { 1 };
                    codes.nth(numbers - 1);
                }
                _ => {}
            }
        }
    }

    pub fn cell(self, glyph: char) -> Cell {
        let (ink, paper) =
            if self.reverse { (self.paper, self.ink) } else { (self.ink, self.paper) };
        let ink = if self.bold { ink | BRIGHT } else { ink };
        Cell {
            glyph: if self.concealed { ' ' } else { glyph },
            ink: Color(ink),
            paper: Color(paper),
        }
    }
}

/// Moves the items of `range` towards its start, or its end, and fills the gap.
pub fn shift<T: Copy>(items: &mut [T], range: Range<usize>, by: usize, back: bool, fill: T) {
    let Some(items) = items.get_mut(range) else { return };
    let kept = items.len().saturating_sub(by);
    let by = items.len() - kept;
    if back {
        items.copy_within(by.., 0);
        items[kept..].fill(fill);
    } else {
        items.copy_within(..kept, by);
        items[..by].fill(fill);
    }
}
