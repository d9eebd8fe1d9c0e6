//! Inks are the colours that can be drawn with.

use embedded_graphics::pixelcolor::{PixelColor, raw::RawU4};

/// This is one of EGA's sixteen colours, in IBM's order.
/// On a one-bit adapter all but black is lit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ink(pub u8);

impl Ink {
    pub const BLACK: Self = Self(0);
    pub const BLUE: Self = Self(1);
    pub const GREEN: Self = Self(2);
    pub const CYAN: Self = Self(3);
    pub const RED: Self = Self(4);
    pub const BROWN: Self = Self(6);
    pub const LIGHT_GRAY: Self = Self(7);
    pub const DARK_GRAY: Self = Self(8);
    pub const LIGHT_GREEN: Self = Self(10);
    pub const LIGHT_CYAN: Self = Self(11);
    pub const LIGHT_RED: Self = Self(12);
    pub const YELLOW: Self = Self(14);
    pub const WHITE: Self = Self(15);
}

impl PixelColor for Ink {
    type Raw = RawU4;
}
