//! The pieces, drawn straight from the sheets in `fonts/`.

use embedded_graphics::prelude::*;

use super::square_size;
use crate::{
    chess::Piece,
    pc::video::{Adapter, Ink, Video},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Real,
    /// Where a Kriegspiel player thinks that a piece stands.
    Guess,
}

/// From pawn to king: a heading, then the white and the black piece side by side.
const fn sheet(adapter: Adapter) -> &'static str {
    match adapter {
        Adapter::Cga => include_str!("../../../fonts/pieces-cga.txt"),
        Adapter::Hercules => include_str!("../../../fonts/pieces-hercules.txt"),
        Adapter::Ega => include_str!("../../../fonts/pieces-ega.txt"),
    }
}

/// Draws the piece over whatever is there, in a square's space from `top_left`.
pub fn draw_piece(video: &mut Video, top_left: Point, piece: Piece, look: Look) {
    let Size { width, height } = square_size(video.adapter());
    let (width, height) = (width as usize, height as usize);
    let first_line = (piece.role as usize - 1) * (height + 1) + 1;
    let left = piece.color.fold_wb(0, width + 1);
    for (y, line) in (0..).zip(sheet(video.adapter()).lines().skip(first_line).take(height)) {
        let pixels = (0..).zip(line[left..left + width].bytes()).filter_map(|(x, dot)| {
            let ink = match dot {
                b'#' => Ink::BLACK,
                b'o' => Ink::WHITE,
                _ => return None,
            };
            (look == Look::Real || y % 4 < 2).then(|| Pixel(top_left + Point::new(x, y), ink))
        });
        let Ok(()) = video.draw_iter(pixels);
    }
}
