//! Whatever is drawn on this comes out twice as wide and twice as high.

use std::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::pc::video::{Ink, Video};

pub(super) struct Doubled<'a> {
    video: &'a mut Video,
    origin: Point,
}

impl<'a> Doubled<'a> {
    pub(super) fn new(video: &'a mut Video, origin: Point) -> Self {
        Self { video, origin }
    }
}

impl OriginDimensions for Doubled<'_> {
    fn size(&self) -> Size {
        self.video.adapter().size() / 2
    }
}

impl DrawTarget for Doubled<'_> {
    type Color = Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Ink>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, ink) in pixels {
            self.video.fill_solid(&Rectangle::new(self.origin + at * 2, Size::new(2, 2)), ink)?;
        }
        Ok(())
    }
}
