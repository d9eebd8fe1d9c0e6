//! Sprites are small pictures with holes, in the form that goes fastest into video memory.

use super::ink::Ink;

/// This is one row of at most 56 pixels, the leftmost in the high bit. That leaves room to shift it to
/// any place within a byte. It is drawn as `(screen AND NOT opaque) XOR plane`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteRow {
    pub opaque: u64,
    /// A one-bit adapter takes the first.
    pub planes: [u64; 4],
}

impl SpriteRow {
    /// Reads a line of a sheet in `fonts/`.
    pub fn parse(dots: &str) -> Self {
        let mut row = Self::default();
        for (x, dot) in dots.bytes().enumerate() {
            let Some(Ink(ink)) = ink(dot) else { continue };
            row.opaque |= 1 << (63 - x);
            for (plane, bits) in row.planes.iter_mut().enumerate() {
                *bits |= u64::from(ink >> plane & 1) << (63 - x);
            }
        }
        row
    }

    /// Turns these of its pixels black or white.
    pub fn painted(self, pixels: u64, white: bool) -> Self {
        let paint = |bits: u64| if white { bits | pixels } else { bits & !pixels };
        Self { planes: self.planes.map(paint), ..self }
    }
}

/// Returns a dot's ink, or `None` if it is transparent.
pub fn ink(dot: u8) -> Option<Ink> {
    Some(match dot {
        b'#' => Ink::BLACK,
        b'+' => Ink::DARK_GRAY,
        b'-' => Ink::LIGHT_GRAY,
        b'o' => Ink::WHITE,
        b'c' => Ink::LIGHT_CYAN,
        b'g' => Ink::GREEN,
        b'G' => Ink::LIGHT_GREEN,
        b'r' => Ink::RED,
        b'R' => Ink::LIGHT_RED,
        b'y' => Ink::YELLOW,
        _ => return None,
    })
}
