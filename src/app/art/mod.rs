//! The board's pictures: squares, marks and pieces, drawn in that order.

mod sheet;
#[cfg(test)]
mod tests;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use sheet::Sheet;

use crate::{
    chess::{Piece, Square},
    pc::video::{Adapter, Ink, Video},
};

/// `Selected` and `Check` fill the square, so draw them before any other mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    LastMove,
    Selected,
    Target,
    Check,
    Cursor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Real,
    /// Where a Kriegspiel player thinks that a piece stands: striped, with a question mark.
    Guess,
}

const GUESS_BADGE: usize = Mark::Cursor as usize + 1;

/// The size that comes out square on a 4:3 monitor.
pub const fn square_size(adapter: Adapter) -> Size {
    match adapter {
        Adapter::Cga => Size::new(48, 20),
        Adapter::Hercules => Size::new(56, 36),
        Adapter::Ega => Size::new(48, 35),
    }
}

pub fn draw_square(video: &mut Video, top_left: Point, square: Square) {
    let adapter = video.adapter();
    let area = Rectangle::new(top_left, square_size(adapter));
    // Diagonal hatching, as in a printed diagram. Finer lines would show moiré on Hercules.
    let hatched = |line_width: i32| {
        area.points().map(move |at| Ink(u8::from((at.x + at.y) & line_width != 0)))
    };
    let Ok(()) = match (adapter, square.is_light()) {
        (Adapter::Ega, true) => video.fill_solid(&area, Ink::LIGHT_GRAY),
        (Adapter::Ega, false) => video.fill_solid(&area, Ink::BROWN),
        (_, true) => video.fill_solid(&area, Ink::WHITE),
        (Adapter::Cga, false) => video.fill_contiguous(&area, hatched(1)),
        (Adapter::Hercules, false) => video.fill_contiguous(&area, hatched(2)),
    };
}

pub fn draw_mark(video: &mut Video, top_left: Point, mark: Mark) {
    draw_at(video, top_left, Sheet::marks(video.adapter()).cell(mark as usize));
}

/// Draws the piece over whatever is there, in a square's space that may be anywhere.
pub fn draw_piece(video: &mut Video, top_left: Point, piece: Piece, look: Look) {
    let adapter = video.adapter();
    let index = (piece.role as usize - 1) * 2 + piece.color.fold_wb(0, 1);
    let pixels = Sheet::pieces(adapter).cell(index);
    match look {
        Look::Real => draw_at(video, top_left, pixels),
        Look::Guess => {
            let (body, stripe) =
                piece.color.fold_wb((Ink::WHITE, Ink::BLACK), (Ink::BLACK, Ink::WHITE));
            let width = if adapter == Adapter::Hercules { 2 } else { 1 };
            let striped = pixels.map(|Pixel(at, ink)| {
                let in_stripe = ink == body && (at.x - at.y).rem_euclid(4 * width) < width;
                Pixel(at, if in_stripe { stripe } else { ink })
            });
            draw_at(video, top_left, striped.chain(Sheet::marks(adapter).cell(GUESS_BADGE)));
        }
    }
}

fn draw_at(video: &mut Video, top_left: Point, pixels: impl Iterator<Item = Pixel<Ink>>) {
    let Ok(()) = video.translated(top_left).draw_iter(pixels);
}
