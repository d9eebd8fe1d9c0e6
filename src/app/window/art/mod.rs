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

/// Dots are two pixels wide. Finer ones would show bands at odd sizes of the window.
const DOTS: u64 = 0x3333_3333_3333_3333;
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
    let stippled = |rows: [u64; 4]| {
        let black = SpriteRow { opaque: !(u64::MAX >> size.width), ..SpriteRow::default() };
        let rows = rows.into_iter().cycle().take(size.height as usize);
        rows.map(move |row| black.painted(row & black.opaque, true))
    };
    // Hercules stipples both colours of square, so that only the pieces are solid.
    let ink = match (adapter, square.is_light()) {
        (Adapter::Cga, false) => return video.blit(top_left, stippled([DOTS, !DOTS, DOTS, !DOTS])),
        (Adapter::Hercules, false) => return video.blit(top_left, stippled([DOTS, 0, !DOTS, 0])),
        (Adapter::Hercules, true) => return video.blit(top_left, stippled([!DOTS, !0, DOTS, !0])),
        (Adapter::Cga, true) => Ink::WHITE,
        (Adapter::Ega, false) => Ink::BROWN,
        (Adapter::Ega, true) => Ink::LIGHT_GRAY,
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
