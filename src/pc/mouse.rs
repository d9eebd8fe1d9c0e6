//! The mouse driver's graphics cursor, as Microsoft's driver composed it.

use embedded_graphics::prelude::*;

use super::video::{Adapter, Ink, Video};

/// An arrow for each adapter, side by side under a heading. The hot spot is the top left pixel.
const SHAPES: &str = include_str!("../../fonts/cursor.txt");
const SIDE: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MouseDriver {
    /// Where the hot spot is, or `None` while the cursor is hidden.
    pub position: Option<Point>,
}

impl MouseDriver {
    /// Puts the cursor into `video`, which should be a copy of the screen as it was drawn.
    pub fn compose(&self, video: &mut Video) {
        let Some(position) = self.position else { return };
        let column = match video.adapter() {
            Adapter::Cga => 0,
            Adapter::Hercules => 1,
            Adapter::Ega => 2,
        };
        for (y, line) in (0..).zip(SHAPES.lines().skip(1)) {
            for (x, dot) in (0..).zip(line.bytes().skip(column * (SIDE + 1)).take(SIDE)) {
                let (mask, cursor) = match dot {
                    b'#' => (Ink::BLACK, Ink::BLACK),
                    b'o' => (Ink::BLACK, Ink::WHITE),
                    _ => (Ink::WHITE, Ink::BLACK),
                };
                let at = Point::new(position.x.saturating_add(x), position.y.saturating_add(y));
                if let Some(screen) = video.pixel(at) {
                    let Ok(()) = Pixel(at, Ink((screen.0 & mask.0) ^ cursor.0)).draw(video);
                }
            }
        }
    }
}
