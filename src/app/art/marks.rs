//! Marks on a square.

use embedded_graphics::{
    prelude::*,
    primitives::{PrimitiveStyle, Rectangle},
};

use super::square_size;
use crate::pc::video::{Ink, Video};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    LastMove,
    Selected,
    Target,
    Check,
    Cursor,
}

pub fn draw_mark(video: &mut Video, top_left: Point, mark: Mark) {
    let area = Rectangle::new(top_left, square_size(video.adapter())).offset(-(mark as i32));
    let Ok(()) = area.into_styled(PrimitiveStyle::with_stroke(Ink::BLACK, 1)).draw(video);
}
