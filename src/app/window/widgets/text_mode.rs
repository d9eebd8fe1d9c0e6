//! This module writes areas and terminal cells into a card's text memory.

use super::Area;
use crate::{
    ansi::{Cell, Color},
    pc::{
        font,
        text::{TextScreen, attribute},
        video::{Adapter, Ink},
    },
};

/// These are the places of the sixteen colours in their order from dark to light.
const LIGHTNESS: [u8; 16] = [0, 1, 6, 8, 2, 3, 5, 11, 4, 7, 12, 13, 9, 10, 14, 15];

/// This says what the high bit of an attribute does. A card has one setting for its whole screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HighBit {
    Blinks,
    /// Only a bright background sets it, and nothing blinks.
    Brightens,
    /// With iCE colours, what would blink has a bright background too.
    IceColors,
}

/// Writes from the start of the area's first row, and no further than its end.
pub(super) fn write(
    screen: &mut TextScreen,
    area: Area,
    cells: impl IntoIterator<Item = (char, u8)>,
) {
    let Some((left, row)) = screen.mode().cell_at(area.origin) else { return };
    for (column, (glyph, attribute)) in (left..left + area.columns).zip(cells) {
        screen.write(column, row, font::code_of(glyph), attribute);
    }
}

pub(super) fn attribute_of_inks(adapter: Adapter, ink: Ink, paper: Ink) -> u8 {
    let cell = Cell { ink: Color(ink.0), paper: Color(paper.0 & 7), ..Cell::BLANK };
    attribute_of(adapter, cell, HighBit::Blinks)
}

pub(super) fn attribute_of(adapter: Adapter, cell: Cell, high_bit: HighBit) -> u8 {
    let is_high = match high_bit {
        HighBit::Blinks => cell.blinks,
        HighBit::Brightens => cell.paper.is_bright(),
        HighBit::IceColors => cell.blinks || cell.paper.is_bright(),
    };
    let high = if is_high { attribute::BLINK } else { 0 };
    if adapter != Adapter::Hercules {
        return high | (cell.paper.0 & 7) << 4 | cell.ink.0;
    }
    // Text is dark on light where its colours are, so that a menu's bar can be seen.
    let lightness = |color: Color| LIGHTNESS[usize::from(color.0 & 15)];
    let is_reverse = lightness(cell.paper) > lightness(cell.ink) || cell.paper == Color::LIGHT_GRAY;
    let is_bright = cell.ink.is_bright() && cell.ink != Color::BLACK.brightened();
    let bright = if is_bright { attribute::BRIGHT } else { 0 };
    high | match (cell.ink, cell.paper) {
        (Color::BLACK, Color::BLACK) => 0,
        _ if is_reverse => attribute::REVERSE,
        _ if cell.is_underlined => attribute::UNDERLINE | bright,
        _ => attribute::NORMAL | bright,
    }
}
