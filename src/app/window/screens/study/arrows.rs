//! This module draws arrows and rings on the board, over its pieces.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::{
    app::{
        core::library::{Arrow, Highlight, Hue},
        window::widgets::{BoardView, Painter},
    },
    pc::video::Ink,
};

// These are in squares, so that a shape is the same whatever the shape of the adapter's pixels.
const SHAFT_HALF_WIDTH: f32 = 0.06;
const HEAD_HALF_WIDTH: f32 = 0.22;
const HEAD_LENGTH: f32 = 0.38;
/// An arrow begins this far from the middle of its square, and so leaves the piece in sight.
const TAIL_GAP: f32 = 0.25;
const RING_RADII: std::ops::RangeInclusive<f32> = 0.39..=0.46;

pub fn draw_arrow(painter: &mut Painter, board: &BoardView, arrow: Arrow) {
    let [from, to] = [arrow.from, arrow.to].map(|square| board.place_of(painter, square));
    let (x, y) = in_squares(to.center(), from);
    let length = x.hypot(y);
    if length == 0.0 {
        draw_highlight(painter, board, Highlight { hue: arrow.hue, square: arrow.to });
        return;
    }
    let (unit_x, unit_y) = (x / length, y / length);
    let (near, far) =
        (from.top_left.component_min(to.top_left), from.top_left.component_max(to.top_left));
    draw_shape(painter, Rectangle::with_corners(near, far + from.size), arrow.hue, |point| {
        let (x, y) = in_squares(point, from);
        let (along, across) = (x * unit_x + y * unit_y, (x * unit_y - y * unit_x).abs());
        let to_tip = length - along;
        let half_width = if to_tip < HEAD_LENGTH {
            HEAD_HALF_WIDTH * to_tip / HEAD_LENGTH
        } else {
            SHAFT_HALF_WIDTH
        };
        along >= TAIL_GAP && across <= half_width
    });
}

pub fn draw_highlight(painter: &mut Painter, board: &BoardView, highlight: Highlight) {
    let square = board.place_of(painter, highlight.square);
    draw_shape(painter, square, highlight.hue, |point| {
        let (x, y) = in_squares(point, square);
        RING_RADII.contains(&x.hypot(y))
    });
}

/// Returns how far the point is from the middle of the square.
fn in_squares(point: Point, square: Rectangle) -> (f32, f32) {
    let offset = point - square.center();
    (offset.x as f32 / square.size.width as f32, offset.y as f32 / square.size.height as f32)
}

/// Fills the shape and draws an edge round it, which sets it off from any square or piece.
fn draw_shape(
    painter: &mut Painter,
    bounds: Rectangle,
    hue: Hue,
    is_inside: impl Fn(Point) -> bool,
) {
    let (fill, edge) = match (painter.adapter().has_color(), hue) {
        (true, Hue::Green) => (Ink::LIGHT_GREEN, Ink::BLACK),
        (true, Hue::Red) => (Ink::LIGHT_RED, Ink::BLACK),
        (true, Hue::Yellow) => (Ink::YELLOW, Ink::BLACK),
        (true, Hue::Blue) => (Ink::LIGHT_CYAN, Ink::BLACK),
        (false, Hue::Green | Hue::Yellow) => (Ink::WHITE, Ink::BLACK),
        (false, Hue::Red | Hue::Blue) => (Ink::BLACK, Ink::WHITE),
    };
    // In one bit of colour an upright edge needs two pixels to stand out from the hatching.
    let reach = if painter.adapter().has_color() { 1 } else { 2 };
    let neighbours = [(-reach, 0), (reach, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].map(Point::from);
    let pixels = bounds.points().filter_map(|point| {
        if is_inside(point) {
            Some(Pixel(point, fill))
        } else {
            neighbours.iter().any(|offset| is_inside(point + *offset)).then_some(Pixel(point, edge))
        }
    });
    let Ok(()) = painter.video().draw_iter(pixels);
}
