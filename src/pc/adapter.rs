//! Each of the three video adapters lays out its graphics memory in its own way.

use embedded_graphics::geometry::Size;

/// CGA and Hercules interleave their scan lines in banks of this size.
const BANK_BYTES: usize = 0x2000;
const EGA_PLANE_BYTES: usize = 0x8000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Adapter {
    Cga,
    #[default]
    Hercules,
    Ega,
}

impl Adapter {
    pub const ALL: [Self; 3] = [Self::Cga, Self::Hercules, Self::Ega];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Cga => "CGA",
            Self::Hercules => "Hercules",
            Self::Ega => "EGA",
        }
    }

    /// Returns the size of its graphics mode.
    pub const fn size(self) -> Size {
        match self {
            Self::Cga => Size::new(640, 200),
            Self::Hercules => Size::new(720, 348),
            Self::Ega => Size::new(640, 350),
        }
    }

    /// Says whether its graphics mode has colours.
    pub const fn has_color(self) -> bool {
        matches!(self, Self::Ega)
    }

    /// This many low bits of a scan line's number choose its bank.
    const fn bank_bits(self) -> usize {
        match self {
            Self::Cga => 1,
            Self::Hercules => 2,
            Self::Ega => 0,
        }
    }

    pub(super) const fn planes(self) -> usize {
        if self.has_color() { 4 } else { 1 }
    }

    pub(super) const fn plane_bytes(self) -> usize {
        if self.has_color() { EGA_PLANE_BYTES } else { BANK_BYTES << self.bank_bits() }
    }

    pub(super) const fn row_bytes(self) -> usize {
        self.size().width as usize / 8
    }

    pub(super) const fn row_offset(self, y: usize) -> usize {
        let bank = y & ((1 << self.bank_bits()) - 1);
        bank * BANK_BYTES + (y >> self.bank_bits()) * self.row_bytes()
    }
}

/// Moves each bit to the bottom of a byte of its own, the high bit first, as a card's shift
/// register does.
pub(super) fn spread(byte: u8) -> u64 {
    (u64::from(byte).wrapping_mul(0x8040_2010_0804_0201) >> 7) & 0x0101_0101_0101_0101
}
