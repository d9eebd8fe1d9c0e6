//! The board's pictures: squares, marks and pieces, drawn in that order.

mod marks;
mod pieces;

use embedded_graphics::{prelude::*, primitives::Rectangle};

pub use marks::{Mark, draw_mark};
pub use pieces::{Look, draw_piece};

use crate::{
    chess::Square,
    pc::video::{Adapter, Ink, Video},
};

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
    let Ok(()) = match (adapter, square.is_light()) {
        (Adapter::Ega, true) => video.fill_solid(&area, Ink::LIGHT_GRAY),
        (Adapter::Ega, false) => video.fill_solid(&area, Ink::CYAN),
        (_, true) => video.fill_solid(&area, Ink::WHITE),
        (_, false) => video
            .fill_contiguous(&area, area.points().map(|at| Ink(((at.x / 2 + at.y / 2) & 1) as u8))),
    };
}
