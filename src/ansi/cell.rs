//! A cell of the terminal has a character and its looks.

pub const COLUMNS: usize = 80;

/// This is one of the PC's sixteen colours, in IBM's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u8);

impl Color {
    pub const BLACK: Self = Self(0);
    pub const LIGHT_GRAY: Self = Self(7);
    const INTENSITY: u8 = 8;

    /// ANSI counts black, red, green, yellow, blue; IBM counts black, blue, green, cyan, red.
    pub(super) fn from_ansi(number: u16) -> Self {
        const IBM_ORDER: [u8; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
        Self(IBM_ORDER[usize::from(number % 8)] | (number as u8 & Self::INTENSITY))
    }

    /// Returns the nearest to one of xterm's 256 colours.
    pub(super) fn from_index(index: u16) -> Self {
        const CUBE_LEVELS: [u16; 6] = [0, 95, 135, 175, 215, 255];
        match index {
            0..16 => Self::from_ansi(index),
            16..232 => {
                let level = |place: u16| CUBE_LEVELS[usize::from((index - 16) / place % 6)];
                Self::nearest([36, 6, 1].map(level))
            }
            _ => Self::nearest([8 + 10 * (index.min(255) - 232); 3]),
        }
    }

    /// Returns the colour that is nearest to this red, green and blue.
    pub(super) fn nearest(wanted: [u16; 3]) -> Self {
        let distance = |color: &Self| -> u32 {
            let gaps =
                color.rgb().into_iter().zip(wanted).map(|(own, it)| own.abs_diff(it.min(255)));
            gaps.map(|gap| u32::from(gap).pow(2)).sum()
        };
        (0..16).map(Self).min_by_key(distance).unwrap_or(Self::BLACK)
    }

    pub fn is_bright(self) -> bool {
        self.0 & Self::INTENSITY != 0
    }

    pub fn brightened(self) -> Self {
        Self(self.0 | Self::INTENSITY)
    }

    /// Returns what IBM's Color Display shows, which halves the green of dark yellow.
    fn rgb(self) -> [u16; 3] {
        let gun =
            |bit: u8| 0xAA * u16::from(self.0 >> bit & 1) + 0x55 * u16::from(self.is_bright());
        if self.0 == 6 { [0xAA, 0x55, 0] } else { [2, 1, 0].map(gun) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    pub ink: Color,
    pub paper: Color,
    pub blinks: bool,
    pub is_underlined: bool,
}

impl Cell {
    pub const BLANK: Self = Self {
        glyph: ' ',
        ink: Color::LIGHT_GRAY,
        paper: Color::BLACK,
        blinks: false,
        is_underlined: false,
    };

    /// Says whether nothing can be seen in it.
    pub fn is_empty(self) -> bool {
        self.glyph == ' ' && self.paper == Color::BLACK
    }
}

pub type Row = [Cell; COLUMNS];
