//! The cards' text modes have a character and an attribute for each cell, and the hardware cursor.
//!
//! The figures are those of IBM's Technical References for the MDA, the CGA and the EGA.

use std::time::Duration;

use embedded_graphics::geometry::{Point, Size};

use super::{
    adapter::{Adapter, spread},
    font::{FONT_8X8, FONT_9X14},
};

pub const TEXT_COLUMNS: usize = 80;
/// Blinking text is shown for sixteen frames, and hidden for sixteen.
const BLINK_TIME: Duration = Duration::from_micros(16 * 1_000_000 / 60);

/// An attribute has the foreground in its low four bits, and the background in the three above.
pub mod attribute {
    pub const NORMAL: u8 = 0x07;
    pub const BRIGHT: u8 = 0x08;
    pub const REVERSE: u8 = 0x70;
    /// Only the MDA underlines. The other cards show this as blue.
    pub const UNDERLINE: u8 = 0x01;
    /// With blinking turned off, it makes the background bright instead.
    pub const BLINK: u8 = 0x80;
}

// Hercules scans out one of these for each pixel of text.
const DARK: u8 = 0;
const LIT: u8 = 1;
const INTENSE: u8 = 2;
const MDA_UNDERLINE_SCAN_LINE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextMode {
    adapter: Adapter,
    rows: usize,
}

impl TextMode {
    /// Only EGA can have more than 25 rows, and then has 43.
    pub fn new(adapter: Adapter, wants_43_rows: bool) -> Self {
        Self { adapter, rows: if wants_43_rows && adapter == Adapter::Ega { 43 } else { 25 } }
    }

    pub fn rows(self) -> usize {
        self.rows
    }

    pub fn cell_size(self) -> Size {
        match (self.adapter, self.rows) {
            (Adapter::Hercules, _) => Size::new(9, 14),
            (Adapter::Ega, 25) => Size::new(8, 14),
            _ => Size::new(8, 8),
        }
    }

    /// Hercules shows two more scan lines of text than of graphics.
    pub fn size(self) -> Size {
        match self.adapter {
            Adapter::Hercules => Size::new(720, 350),
            adapter => adapter.size(),
        }
    }

    /// Returns the column and the row that hold this pixel.
    pub fn cell_at(self, pixel: Point) -> Option<(usize, usize)> {
        let cell = self.cell_size();
        let column = (u32::try_from(pixel.x).ok()? / cell.width) as usize;
        let row = (u32::try_from(pixel.y).ok()? / cell.height) as usize;
        (column < TEXT_COLUMNS && row < self.rows).then_some((column, row))
    }
}

/// Returns when the cursor and blinking text next go on or off.
pub fn next_blink(now: Duration) -> Duration {
    BLINK_TIME * (blinks_until(now) + 1)
}

fn blinks_until(now: Duration) -> u32 {
    (now.as_micros() / BLINK_TIME.as_micros()) as u32
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextScreen {
    mode: TextMode,
    /// Each cell has its character and then its attribute, as the processor sees them.
    memory: Vec<u8>,
    cursor: Option<(usize, usize)>,
    /// This is bit 5 of the mode control register.
    is_blink_enabled: bool,
    is_blinked_off: bool,
}

impl TextScreen {
    pub fn new(mode: TextMode) -> Self {
        Self {
            mode,
            memory: [b' ', attribute::NORMAL].repeat(TEXT_COLUMNS * mode.rows),
            cursor: None,
            is_blink_enabled: true,
            is_blinked_off: false,
        }
    }

    pub fn mode(&self) -> TextMode {
        self.mode
    }

    /// Returns the cell's character and attribute.
    pub fn read(&self, column: usize, row: usize) -> Option<(u8, u8)> {
        let offset = self.offset(column, row)?;
        Some((self.memory[offset], self.memory[offset + 1]))
    }

    /// A cell that is off the screen is ignored.
    pub fn write(&mut self, column: usize, row: usize, character: u8, attribute: u8) {
        if let Some(offset) = self.offset(column, row) {
            self.memory[offset] = character;
            self.memory[offset + 1] = attribute;
        }
    }

    pub fn set_cursor(&mut self, cursor: Option<(usize, usize)>) {
        self.cursor = cursor;
    }

    pub fn set_blink_enabled(&mut self, is_enabled: bool) {
        self.is_blink_enabled = is_enabled;
    }

    /// Says whether the picture changes by itself.
    pub fn blinks(&self) -> bool {
        let mut attributes = self.memory.iter().skip(1).step_by(2);
        self.cursor.is_some()
            || (self.is_blink_enabled && attributes.any(|it| it & attribute::BLINK != 0))
    }

    /// Brings the card's frame counter up to `now`.
    pub fn advance(&mut self, now: Duration) {
        self.is_blinked_off = self.blinks() && blinks_until(now) % 2 == 1;
    }

    /// Returns the picture row by row, a byte for each pixel: 0 to 15, or on Hercules 0 to 2.
    pub fn scan_out(&self) -> Vec<u8> {
        let (size, cell) = (self.mode.size(), self.mode.cell_size());
        let (width, height) = (cell.width as usize, cell.height as usize);
        let font = if height == 8 { &*FONT_8X8 } else { &*FONT_9X14 };
        // The BIOS puts the cursor on scan lines 6 and 7 of eight, or 11 and 12 of fourteen.
        let cursor_lines = if height == 8 { 6..=7 } else { 11..=12 };
        let mut picture = vec![0; (size.width * size.height) as usize];
        for (index, &[character, attribute]) in self.memory.as_chunks().0.iter().enumerate() {
            let (column, row) = (index % TEXT_COLUMNS, index / TEXT_COLUMNS);
            let (foreground, background) = self.colors(attribute);
            let paper = u64::from_le_bytes([background; 8]);
            let blinks = self.is_blink_enabled && attribute & attribute::BLINK != 0;
            let has_cursor = self.cursor == Some((column, row)) && !self.is_blinked_off;
            let is_underlined =
                self.mode.adapter == Adapter::Hercules && attribute & 0x07 == attribute::UNDERLINE;
            // Much of a screen is blank, as the picture is to begin with.
            if (character, background) == (b' ', 0) && !has_cursor && !is_underlined {
                continue;
            }
            for line in 0..height {
                let dots = if has_cursor && cursor_lines.contains(&line) {
                    u16::MAX
                } else if blinks && self.is_blinked_off {
                    0
                } else if is_underlined && line == MDA_UNDERLINE_SCAN_LINE {
                    u16::MAX
                } else {
                    font.scan_line(character, line)
                };
                let start = (row * height + line) * size.width as usize + column * width;
                let pixels = &mut picture[start..start + width];
                let [eight, ninth] = dots.to_be_bytes();
                let lit = spread(eight) * u64::from(foreground ^ background);
                pixels[..8].copy_from_slice(&(paper ^ lit).to_le_bytes());
                if let Some(pixel) = pixels.get_mut(8) {
                    *pixel = if ninth == 0 { background } else { foreground };
                }
            }
        }
        picture
    }

    fn offset(&self, column: usize, row: usize) -> Option<usize> {
        (column < TEXT_COLUMNS && row < self.mode.rows).then(|| 2 * (row * TEXT_COLUMNS + column))
    }

    /// Returns the foreground and the background.
    fn colors(&self, attribute: u8) -> (u8, u8) {
        let has_bright_background = !self.is_blink_enabled && attribute & attribute::BLINK != 0;
        if self.mode.adapter != Adapter::Hercules {
            return (
                attribute & 0x0F,
                attribute >> 4 & 0x07 | u8::from(has_bright_background) << 3,
            );
        }
        match attribute & 0x77 {
            0 => (DARK, DARK),
            attribute::REVERSE => (DARK, if has_bright_background { INTENSE } else { LIT }),
            _ if attribute & attribute::BRIGHT != 0 => (INTENSE, DARK),
            _ => (LIT, DARK),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Returns the first cell's scan lines.
    fn first_cell(screen: &TextScreen) -> Vec<Vec<u8>> {
        let (picture, cell) = (screen.scan_out(), screen.mode().cell_size());
        let lines = picture.chunks(screen.mode().size().width as usize).take(cell.height as usize);
        lines.map(|line| line[..cell.width as usize].to_vec()).collect()
    }

    fn values(screen: &TextScreen) -> Vec<u8> {
        BTreeSet::from_iter(first_cell(screen).concat()).into_iter().collect()
    }

    #[test]
    fn the_high_bit_of_an_attribute_blinks_or_brightens() {
        for (adapter, tall) in [(Adapter::Cga, false), (Adapter::Ega, false), (Adapter::Ega, true)]
        {
            let mut screen = TextScreen::new(TextMode::new(adapter, tall));
            assert!(!screen.blinks());
            screen.write(0, 0, b'A', 0x9E);
            assert!(screen.blinks());
            assert_eq!(values(&screen), [1, 14]);
            screen.advance(next_blink(Duration::ZERO));
            assert_eq!(values(&screen), [1]);
            screen.set_blink_enabled(false);
            assert_eq!(values(&screen), [9, 14]);
        }
    }

    #[test]
    fn hercules_has_the_attributes_of_the_mda() {
        let mut screen = TextScreen::new(TextMode::new(Adapter::Hercules, true));
        for (attribute, background, underline, all) in [
            (0x00, DARK, DARK, &[DARK][..]),
            (0x07, DARK, DARK, &[DARK, LIT]),
            (0x0F, DARK, DARK, &[DARK, INTENSE]),
            (0x01, DARK, LIT, &[DARK, LIT]),
            (0x70, LIT, LIT, &[DARK, LIT]),
        ] {
            screen.write(0, 0, b'A', attribute);
            let cell = first_cell(&screen);
            assert_eq!((cell[0][0], cell[12][8]), (background, underline), "{attribute:02X}");
            assert_eq!(values(&screen), all);
        }
    }

    #[test]
    fn a_full_block_fills_its_cell_and_the_cursor_two_lines() {
        for adapter in Adapter::ALL {
            let mut screen = TextScreen::new(TextMode::new(adapter, false));
            screen.write(0, 0, 0xDB, attribute::NORMAL);
            assert!(first_cell(&screen).concat().iter().all(|pixel| *pixel != 0), "{adapter:?}");
            screen.write(0, 0, b' ', attribute::NORMAL);
            screen.set_cursor(Some((0, 0)));
            assert_eq!(first_cell(&screen).iter().filter(|line| line[0] != 0).count(), 2);
        }
    }
}
