//! The mouse cursor is composed as Microsoft's driver did it.

use embedded_graphics::prelude::*;

use super::{
    sprite::SpriteRow,
    video::{Adapter, Video},
};

/// Each adapter's arrow is a paragraph here, under a heading.
const SHAPES: &str = include_str!("../../fonts/cursor.txt");
/// In a text mode, the cursor inverts the colours of its cell.
const TEXT_MASK: u8 = 0x77;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MouseDriver {
    /// This is the hot spot, or `None` while the cursor is hidden.
    pub position: Option<Point>,
}

impl MouseDriver {
    /// Puts the cursor over a screen that has been drawn.
    pub fn compose(&self, video: &mut Video) {
        let Some(position) = self.position else { return };
        if let Some(text) = video.text_mut() {
            if let Some((column, row)) = text.mode().cell_at(position)
                && let Some((character, attribute)) = text.read(column, row)
            {
                text.write(column, row, character, attribute & TEXT_MASK ^ TEXT_MASK);
            }
            return;
        }
        // With one bit of colour the arrow has a lit rim, which parts it from a piece's outline.
        let hot_spot = match video.adapter() {
            Adapter::Cga => Size::new(3, 1),
            Adapter::Hercules => Size::new(3, 2),
            Adapter::Ega => Size::zero(),
        };
        let shape = SHAPES.split("\n\n").nth(video.adapter() as usize).unwrap_or_default();
        video.blit(position - hot_spot, shape.lines().skip(1).map(SpriteRow::parse));
    }

    /// Keeps the cursor at its place on the glass when the screen has another size in pixels.
    pub fn rescale(&mut self, from: Size, to: Size) {
        let along = |at: i32, from: u32, to: u32| (2 * at + 1) * to as i32 / (2 * from as i32);
        if let Some(at) = &mut self.position {
            *at =
                Point::new(along(at.x, from.width, to.width), along(at.y, from.height, to.height));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::video::Ink;

    /// Returns the pixels that the cursor changes on a screen of one ink.
    fn changed(adapter: Adapter, screen: Ink, position: Option<Point>) -> Vec<Point> {
        let mut before = Video::new(adapter);
        let Ok(()) = before.clear(screen);
        let mut after = before.clone();
        MouseDriver { position }.compose(&mut after);
        after.bounding_box().points().filter(|at| after.pixel(*at) != before.pixel(*at)).collect()
    }

    #[test]
    fn the_arrow_shows_on_black_and_on_white_and_points_at_its_position() {
        let position = Point::new(101, 50);
        for adapter in Adapter::ALL {
            let outline = changed(adapter, Ink::WHITE, Some(position));
            let body = changed(adapter, Ink::BLACK, Some(position));
            assert!(outline.contains(&position));
            assert!(outline.iter().all(|at| at.x >= position.x - 2 && at.y >= position.y - 1));
            assert!(outline.len() > 30 && body.len() > 30, "{adapter:?}");
            assert_eq!(changed(adapter, Ink::WHITE, None), []);
        }
    }

    #[test]
    fn the_arrow_is_clipped_at_the_edge() {
        let corner = Point::new(639, 349);
        assert_eq!(changed(Adapter::Ega, Ink::WHITE, Some(corner)), [corner]);
        assert_eq!(changed(Adapter::Cga, Ink::WHITE, Some(Point::new(i32::MAX, i32::MAX))), []);
    }
}
