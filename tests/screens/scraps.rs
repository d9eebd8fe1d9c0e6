//! No dialog or pull-down may leave a part of a word, or of a square, beside it.

use cchess::internals::{
    app::window::widgets::{Overlay, Painter, Stage, Style},
    pc::{
        monitor::{Frame, Monitor},
        video::{Adapter, Video},
    },
};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use image::RgbImage;

use crate::pixels;

/// Names each word and square that lies partly under a panel, and of which the picture shows the rest.
pub fn find(picture: &RgbImage, overlays: &[Overlay]) -> Vec<String> {
    let is_lit = |at: Point| picture[(at.x as u32, at.y as u32)].0 != [0; 3];
    let mut scraps = Vec::new();
    for (index, overlay) in overlays.iter().enumerate() {
        let is_covered = |at: Point| overlays[index..].iter().any(|it| it.place.contains(at));
        let squares = overlay.squares.iter().map(|(place, square)| (square.to_string(), *place));
        for (name, place) in overlay.words.iter().cloned().chain(squares) {
            let is_cut = !place.intersection(&overlay.place).is_zero_sized();
            if is_cut && place.points().any(|at| !is_covered(at) && is_lit(at)) {
                scraps.push(name);
            }
        }
    }
    scraps
}

/// Draws a panel over the end of a word. A careless one is only pasted onto the screen.
fn scraps_beside_a_panel(adapter: Adapter, is_careless: bool) -> Vec<String> {
    let stage = Stage::new(adapter, true);
    let place: Rectangle = stage.body.part(17, 0, 20, 5).rectangle();
    let draw = |has_panel: bool| {
        let mut video = Video::new(adapter);
        let mut painter = Painter::new(&mut video, stage);
        painter.text(stage.body.row(2), "Black wins by resignation", Style::Plain);
        if has_panel {
            painter.panel(place, "Title");
        }
        let overlays = painter.finish().overlays();
        (pixels(&Frame::new(&video, &Monitor::default_for(adapter)).png()), overlays)
    };
    let ((mut picture, overlays), (uncovered, _)) = (draw(true), draw(false));
    if is_careless {
        for (x, y, pixel) in uncovered.enumerate_pixels() {
            if !place.contains(Point::new(x as i32, y as i32)) {
                picture[(x, y)] = *pixel;
            }
        }
    }
    find(&picture, &overlays)
}

#[test]
fn a_part_of_a_word_is_found_in_a_picture() {
    for adapter in Adapter::ALL {
        assert_eq!(scraps_beside_a_panel(adapter, true), ["resignation"]);
        assert_eq!(scraps_beside_a_panel(adapter, false), [""; 0]);
    }
}
