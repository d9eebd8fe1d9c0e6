//! The sheets in `fonts/`: pictures as text, a character for each pixel, read where they lie.

use embedded_graphics::prelude::*;

use super::square_size;
use crate::pc::video::{Adapter, Ink};

/// Square-sized cells, two abreast, with a heading above each pair.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    text: &'static str,
    cell: Size,
}

impl Sheet {
    /// From pawn to king, White before Black.
    pub(super) const fn pieces(adapter: Adapter) -> Self {
        let text = match adapter {
            Adapter::Cga => include_str!("../../../fonts/pieces-cga.txt"),
            Adapter::Hercules => include_str!("../../../fonts/pieces-hercules.txt"),
            Adapter::Ega => include_str!("../../../fonts/pieces-ega.txt"),
        };
        Self { text, cell: square_size(adapter) }
    }

    /// In the order of `Mark`, then the badge of a guess.
    pub(super) const fn marks(adapter: Adapter) -> Self {
        let text = match adapter {
            Adapter::Cga => include_str!("../../../fonts/marks-cga.txt"),
            Adapter::Hercules => include_str!("../../../fonts/marks-hercules.txt"),
            Adapter::Ega => include_str!("../../../fonts/marks-ega.txt"),
        };
        Self { text, cell: square_size(adapter) }
    }

    /// The opaque pixels of one cell, from its own top left corner.
    pub(super) fn cell(self, index: usize) -> impl Iterator<Item = Pixel<Ink>> {
        let (width, height) = (self.cell.width as usize, self.cell.height as usize);
        let lines = self.text.lines().skip(index / 2 * (height + 1) + 1).take(height);
        (0..).zip(lines).flat_map(move |(y, line)| {
            let dots = &line[index % 2 * (width + 1)..][..width];
            (0..)
                .zip(dots.bytes())
                .filter_map(move |(x, dot)| Some(Pixel(Point::new(x, y), ink(dot)?)))
        })
    }
}

fn ink(dot: u8) -> Option<Ink> {
    Some(match dot {
        b'#' => Ink::BLACK,
        b'+' => Ink::DARK_GRAY,
        b'-' => Ink::LIGHT_GRAY,
        b'o' => Ink::WHITE,
        b'c' => Ink::LIGHT_CYAN,
        b'g' => Ink::GREEN,
        b'G' => Ink::LIGHT_GREEN,
        b'r' => Ink::RED,
        b'R' => Ink::LIGHT_RED,
        b'y' => Ink::YELLOW,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sheet_is_whole_and_uses_only_its_adapters_inks() {
        for adapter in Adapter::ALL {
            for (sheet, pairs) in [(Sheet::pieces(adapter), 6), (Sheet::marks(adapter), 3)] {
                let (width, height) = (sheet.cell.width as usize, sheet.cell.height as usize);
                let lines: Vec<_> = sheet.text.lines().collect();
                assert_eq!(lines.len(), pairs * (height + 1), "{adapter:?}");
                for line in lines.chunks(height + 1).flat_map(|pair| &pair[1..]) {
                    let known =
                        |dot| b". #o".contains(&dot) || adapter.has_color() && ink(dot).is_some();
                    assert_eq!(line.len(), 2 * width + 1, "{adapter:?}: {line}");
                    assert!(line.bytes().all(known), "{adapter:?}: {line}");
                }
            }
        }
    }
}
