//! This module draws the board's squares, marks and pieces, in that order.

mod sheet;
#[cfg(test)]
mod tests;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use sheet::{MARKS, PIECES};

use crate::{
    chess::{Piece, Role, Square},
    pc::{
        sprite::SpriteRow,
        video::{Adapter, Ink, Video},
    },
};

/// `Selected`, `Check` and `Premove` fill the square, and hide any mark that is drawn before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    LastMove,
    Selected,
    Target,
    Check,
    Cursor,
    Premove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Real,
    /// A piece that a Kriegspiel player only guesses has a question mark.
    Guess,
}

const GUESS_BADGE: usize = Mark::Premove as usize + 1;

/// Returns the size that comes out square on a 4:3 monitor.
pub const fn square_size(adapter: Adapter) -> Size {
    match adapter {
        Adapter::Cga => Size::new(48, 20),
        Adapter::Hercules => Size::new(56, 36),
        Adapter::Ega => Size::new(48, 35),
    }
}

pub fn draw_square(video: &mut Video, top_left: Point, square: Square) {
    let adapter = video.adapter();
    let size = square_size(adapter);
    // Diagonal hatching, as in a printed diagram. Finer lines would show moiré on Hercules.
    let hatched = |pattern: u64| {
        let black = SpriteRow { opaque: !(u64::MAX >> size.width), ..SpriteRow::default() };
        let phases = (top_left.x + top_left.y..).take(size.height as usize);
        phases
            .map(move |phase| black.painted(pattern.rotate_left(phase as u32) & black.opaque, true))
    };
    let ink = match (adapter, square.is_light()) {
        (Adapter::Cga, false) => return video.blit(top_left, hatched(0x5555_5555_5555_5555)),
        (Adapter::Hercules, false) => return video.blit(top_left, hatched(0x3333_3333_3333_3333)),
        (Adapter::Ega, false) => Ink::BROWN,
        (Adapter::Ega, true) => Ink::LIGHT_GRAY,
        (_, true) => Ink::WHITE,
    };
    let Ok(()) = video.fill_solid(&Rectangle::new(top_left, size), ink);
}

pub fn draw_mark(video: &mut Video, top_left: Point, mark: Mark) {
    video.blit(top_left, MARKS.cell(video.adapter(), mark as usize));
}

/// Draws the piece over whatever is there, in a square's space that may be anywhere.
pub fn draw_piece(video: &mut Video, top_left: Point, piece: Piece, look: Look) {
    let adapter = video.adapter();
    let rows = PIECES.cell(adapter, (piece.role as usize - 1) * 2 + piece.color.fold_wb(0, 1));
    video.blit(top_left, rows);
    if look == Look::Guess {
        video.blit(top_left, MARKS.cell(adapter, GUESS_BADGE));
    }
}

/// Draws a captured piece, which is two letters wide and one high. A king has no such picture.
pub fn draw_captured(video: &mut Video, top_left: Point, role: Role) {
    video.blit(top_left, sheet::captured(video.adapter(), role as usize - 1));
}
