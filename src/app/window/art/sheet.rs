//! The sheets in `fonts/` are pictures as text, with a character for each pixel.

use std::sync::OnceLock;

use super::square_size;
use crate::pc::{sprite::SpriteRow, video::Adapter};

/// The pieces run from pawn to king, White before Black.
pub(super) static PIECES: Sheets = Sheets::new([
    include_str!("../../../../fonts/pieces-cga.txt"),
    include_str!("../../../../fonts/pieces-hercules.txt"),
    include_str!("../../../../fonts/pieces-ega.txt"),
]);

/// The marks are in the order of `Mark`, and the badge of a guess follows them.
pub(super) static MARKS: Sheets = Sheets::new([
    include_str!("../../../../fonts/marks-cga.txt"),
    include_str!("../../../../fonts/marks-hercules.txt"),
    include_str!("../../../../fonts/marks-ega.txt"),
]);

/// For each adapter a sheet has square-sized cells, two abreast, with a heading above each pair.
pub(super) struct Sheets {
    texts: [&'static str; 3],
    cells: [OnceLock<Vec<Vec<SpriteRow>>>; 3],
}

impl Sheets {
    const fn new(texts: [&'static str; 3]) -> Self {
        Self { texts, cells: [const { OnceLock::new() }; 3] }
    }

    pub(super) fn cell(&self, adapter: Adapter, index: usize) -> impl Iterator<Item = SpriteRow> {
        let cells = self.cells[adapter as usize].get_or_init(|| {
            let lines: Vec<_> = self.texts[adapter as usize].lines().collect();
            let pairs = lines.chunks(square_size(adapter).height as usize + 1);
            let halves = |pair: &[&str]| {
                let split = pair[1..].iter().filter_map(|line| line.split_once(' '));
                split.map(|(left, right)| (SpriteRow::parse(left), SpriteRow::parse(right))).unzip()
            };
            pairs.flat_map(|pair| <[_; 2]>::from(halves(pair))).collect()
        });
        cells[index].iter().copied()
    }
}

/// The sheet has a paragraph for each adapter: a heading, and then pawn to queen side by side.
pub(super) fn captured(adapter: Adapter, index: usize) -> impl Iterator<Item = SpriteRow> {
    let paragraph =
        include_str!("../../../../fonts/captured.txt").split("\n\n").nth(adapter as usize);
    let rows = paragraph.unwrap_or_default().lines().skip(1);
    rows.filter_map(move |row| row.split(' ').nth(index)).map(SpriteRow::parse)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::sprite::ink;

    #[test]
    fn every_sheet_is_whole_and_uses_only_its_adapters_inks() {
        for adapter in Adapter::ALL {
            for (sheet, pairs) in [(&PIECES, 6), (&MARKS, 4)] {
                let cell = square_size(adapter);
                let (width, height) = (cell.width as usize, cell.height as usize);
                let lines: Vec<_> = sheet.texts[adapter as usize].lines().collect();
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
