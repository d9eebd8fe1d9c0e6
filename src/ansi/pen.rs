//! The pen holds the attributes that `ESC [ … m` selects.

use super::cell::{Cell, Color};

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    ink: Color,
    paper: Color,
    is_bold: bool,
    is_underlined: bool,
    blinks: bool,
    is_reversed: bool,
    is_concealed: bool,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            ink: Color::LIGHT_GRAY,
            paper: Color::BLACK,
            is_bold: false,
            is_underlined: false,
            blinks: false,
            is_reversed: false,
            is_concealed: false,
        }
    }
}

impl Pen {
    pub fn select(&mut self, codes: &[u16]) {
        let mut codes = codes.iter().copied();
        while let Some(code) = codes.next() {
            match code {
                0 => *self = Self::default(),
                1 | 2 | 22 => self.is_bold = code == 1,
                4 | 24 => self.is_underlined = code == 4,
                5 | 6 | 25 => self.blinks = code != 25,
                7 | 27 => self.is_reversed = code == 7,
                8 | 28 => self.is_concealed = code == 8,
                30..=37 => self.ink = Color::from_ansi(code - 30),
                38 => self.ink = extended_color(&mut codes).unwrap_or(self.ink),
                39 => self.ink = Color::LIGHT_GRAY,
                40..=47 => self.paper = Color::from_ansi(code - 40),
                48 => self.paper = extended_color(&mut codes).unwrap_or(self.paper),
                49 => self.paper = Color::BLACK,
                90..=97 => self.ink = Color::from_ansi(code - 90).brightened(),
                100..=107 => self.paper = Color::from_ansi(code - 100).brightened(),
                _ => {}
            }
        }
    }

    /// Takes the parameters of `ESC [ … t`, with which PabloDraw's art gives 24-bit colours.
    pub fn select_true_color(&mut self, parameters: &[u16]) {
        match *parameters {
            [0, red, green, blue] => self.paper = Color::nearest([red, green, blue]),
            [1, red, green, blue] => self.ink = Color::nearest([red, green, blue]),
            _ => {}
        }
    }

    pub fn cell(self, glyph: char) -> Cell {
        let (ink, paper) =
            if self.is_reversed { (self.paper, self.ink) } else { (self.ink, self.paper) };
        Cell {
            glyph: if self.is_concealed { ' ' } else { glyph },
            ink: if self.is_bold { ink.brightened() } else { ink },
            paper,
            blinks: self.blinks,
            is_underlined: self.is_underlined,
        }
    }

    /// Returns what erasing leaves.
    pub fn blank(self) -> Cell {
        Cell { is_underlined: false, ..self.cell(' ') }
    }
}

fn extended_color(codes: &mut impl Iterator<Item = u16>) -> Option<Color> {
    match codes.next()? {
        2 => Some(Color::nearest([codes.next()?, codes.next()?, codes.next()?])),
        5 => Some(Color::from_index(codes.next()?)),
        _ => None,
    }
}
