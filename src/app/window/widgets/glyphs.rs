//! This module draws a character in a graphics mode, a whole scan line at a time.

use embedded_graphics::prelude::Point;

use super::stage;
use crate::pc::{
    font::{FONT_8X8, FONT_9X14, Font, code_of},
    video::{Adapter, Ink, Video},
};

pub(super) fn draw(video: &mut Video, top_left: Point, character: char, ink: Ink) {
    let rows = scan_lines(video.adapter(), character).map(|line| u32::from(line) << 16);
    video.stencil(top_left, rows, ink);
}

/// Draws it twice as wide and twice as high.
pub(super) fn draw_doubled(video: &mut Video, top_left: Point, character: char, ink: Ink) {
    let rows = scan_lines(video.adapter(), character).flat_map(|line| [widened(line); 2]);
    video.stencil(top_left, rows, ink);
}

fn scan_lines(adapter: Adapter, character: char) -> impl Iterator<Item = u16> {
    let font: &Font = if adapter == Adapter::Hercules { &FONT_9X14 } else { &FONT_8X8 };
    let (code, height) = (code_of(character), stage::font(adapter).character_size.height);
    (0..height as usize).map(move |line| font.scan_line(code, line))
}

fn widened(line: u16) -> u32 {
    (0..16).map(|bit| (u32::from(line >> bit & 1) * 0b11) << (2 * bit)).sum()
}
