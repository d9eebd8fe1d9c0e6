//! The layout says where the picture lies in the window.

use embedded_graphics::{prelude::*, primitives::Rectangle};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// The picture is as large as it can be at 4:3.
    #[default]
    Fill,
    /// The picture has whole multiples of the adapter's pixels, as near to 4:3 as those come.
    ExactPixels,
}

/// All of this is in the host's physical pixels, so that its scale factor needs no thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub window: Size,
    pub source: Size,
    pub picture: Rectangle,
}

impl Layout {
    pub fn new(window: Size, source: Size, fit: Fit) -> Self {
        let window = window.component_max(Size::new_equal(1));
        let filled = Size::new((window.height * 4).div_ceil(3), (window.width * 3).div_ceil(4))
            .component_min(window);
        let size = match fit {
            Fit::Fill => filled,
            Fit::ExactPixels => whole_multiple(window, source).unwrap_or(filled),
        };
        let picture = Rectangle::new(Point::zero() + (window - size) / 2, size);
        Self { window, source, picture }
    }

    /// Returns the adapter's pixel that the middle of this pixel of the window shows.
    pub fn pixel_under(&self, at: Point) -> Option<Point> {
        let along =
            |offset: i32, from: u32, to: u32| ((2 * offset as u32 + 1) * from / (2 * to)) as i32;
        if !self.picture.contains(at) {
            return None;
        }
        let (offset, size) = (at - self.picture.top_left, self.picture.size);
        Some(Point::new(
            along(offset.x, self.source.width, size.width),
            along(offset.y, self.source.height, size.height),
        ))
    }
}

/// Returns `None` where the window is too small for one.
fn whole_multiple(window: Size, source: Size) -> Option<Size> {
    let most = window.component_div(source);
    for across in (1..=most.width).rev() {
        let ideal = f64::from(across * source.width) * 0.75 / f64::from(source.height);
        let down = (ideal.round() as u32).min(most.height);
        if down >= ideal as u32 {
            return Some(source.component_mul(Size::new(across, down)));
        }
    }
    None
}

/// Returns a size to open at, which leaves the desktop room for a title bar and a panel.
pub fn opening_size(desktop: Option<Size>) -> Size {
    const PREFERRED_HEIGHT: u32 = 960;
    let room = desktop.map_or(u32::MAX, |size| (size.height * 9 / 10).min(size.width * 3 / 4));
    let height = (room / 60 * 60).clamp(360, PREFERRED_HEIGHT);
    Size::new(height / 3 * 4, height)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::video::Adapter;

    fn picture(width: u32, height: u32, adapter: Adapter, fit: Fit) -> [i32; 4] {
        let Rectangle { top_left, size } =
            Layout::new(Size::new(width, height), adapter.size(), fit).picture;
        [top_left.x, top_left.y, size.width as i32, size.height as i32]
    }

    #[test]
    fn the_picture_is_four_by_three_in_the_middle() {
        assert_eq!(picture(1920, 1080, Adapter::Cga, Fit::Fill), [240, 0, 1440, 1080]);
        assert_eq!(picture(800, 1000, Adapter::Hercules, Fit::Fill), [0, 200, 800, 600]);
        assert_eq!(picture(0, 0, Adapter::Ega, Fit::Fill), [0, 0, 1, 1]);
    }

    #[test]
    fn exact_pixels_are_whole_multiples_where_the_window_holds_one() {
        let exact = |width, height, adapter| picture(width, height, adapter, Fit::ExactPixels);
        assert_eq!(exact(1920, 1080, Adapter::Hercules), [240, 18, 1440, 1044]);
        assert_eq!(exact(1920, 1080, Adapter::Cga), [320, 40, 1280, 1000]);
        assert_eq!(exact(1280, 960, Adapter::Cga), [0, 80, 1280, 800]);
        assert_eq!(exact(640, 480, Adapter::Hercules), [0, 0, 640, 480]);
    }

    #[test]
    fn the_pointer_reaches_every_pixel_in_order_and_nothing_beside_the_picture() {
        for adapter in Adapter::ALL {
            let layout = Layout::new(Size::new(1001, 613), adapter.size(), Fit::Fill);
            let mut across: Vec<_> =
                (-5..1100).filter_map(|x| Some(layout.pixel_under(Point::new(x, 9))?.x)).collect();
            assert_eq!(across.len(), 818);
            across.dedup();
            assert!(across.into_iter().eq(0..adapter.size().width as i32));
            let bottom = layout.pixel_under(Point::new(500, 612)).unwrap();
            assert_eq!(bottom.y, adapter.size().height as i32 - 1);
        }
    }

    #[test]
    fn the_window_opens_within_the_desktop() {
        assert_eq!(opening_size(Some(Size::new(1920, 1080))), Size::new(1280, 960));
        assert_eq!(opening_size(Some(Size::new(1366, 768))), Size::new(880, 660));
        assert_eq!(opening_size(None), Size::new(1280, 960));
    }
}
