//! The cards' character generators hold code page 437.

use std::sync::LazyLock;

use oem_cp::code_table::{DECODING_TABLE_CP437, ENCODING_TABLE_CP437};

/// These are the pictures of the codes below the blank.
const LOW_GLYPHS: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const HOUSE: (u8, char) = (0x7F, '⌂');
const TALLEST: usize = 14;

/// Each scan line of a glyph has its leftmost pixel in the high bit.
type Glyph = [u16; TALLEST];

pub struct Font {
    glyphs: Vec<Glyph>,
}

pub static FONT_8X8: LazyLock<Font> =
    LazyLock::new(|| Font::from_sheet(ibm437::IBM437_8X8_BOLD_DATA, 8, 8));
/// EGA's cell is eight pixels wide, and leaves out the ninth column.
pub static FONT_9X14: LazyLock<Font> =
    LazyLock::new(|| Font::from_sheet(ibm437::IBM437_9X14_REGULAR_DATA, 9, 14));

impl Font {
    pub fn scan_line(&self, code: u8, line: usize) -> u16 {
        self.glyphs[usize::from(code)][line]
    }

    fn from_sheet(sheet: &[u8], width: usize, height: usize) -> Self {
        let across = ibm437::CHARS_PER_ROW;
        let is_lit = |x: usize, y: usize| {
            let bit = y * across * width + x;
            sheet[bit / 8] >> (7 - bit % 8) & 1
        };
        let glyph = |code: u8| {
            let place = ibm437::char_offset_impl(character_of(code));
            let (left, top) = (place % across * width, place / across * height);
            let mut glyph = Glyph::default();
            for (y, line) in glyph.iter_mut().enumerate().take(height) {
                *line = (0..width).map(|x| u16::from(is_lit(left + x, top + y)) << (15 - x)).sum();
            }
            glyph
        };
        Self { glyphs: (0..=u8::MAX).map(glyph).collect() }
    }
}

pub fn character_of(code: u8) -> char {
    match code {
        ..0x20 => LOW_GLYPHS.chars().nth(code.into()).unwrap_or(' '),
        0x20..0x7F => code.into(),
        0x7F => HOUSE.1,
        0x80.. => DECODING_TABLE_CP437[usize::from(code - 0x80)],
    }
}

/// Returns the character's code, or else that of the nearest letter.
pub fn code_of(character: char) -> u8 {
    if character.is_ascii() {
        return character as u8;
    }
    if character == HOUSE.1 {
        return HOUSE.0;
    }
    if let Some(code) = ENCODING_TABLE_CP437.get(&character) {
        return *code;
    }
    if let Some(code) = LOW_GLYPHS.chars().position(|glyph| glyph == character) {
        return code as u8;
    }
    nearest_letter(character) as u8
}

/// Returns the ASCII character that stands for one which the fonts lack.
fn nearest_letter(character: char) -> char {
    // Figurines would otherwise be known by their colour's name.
    match "♔♕♖♗♘♙♚♛♜♝♞♟".chars().position(|figurine| figurine == character)
    {
        Some(index) => b"KQRBNP"[index % 6].into(),
        None => {
            deunicode::deunicode_char(character).and_then(|it| it.chars().next()).unwrap_or('?')
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_figurine_is_shown_as_its_letter() {
        assert_eq!(['♞', '♕', 'Ł'].map(code_of), *b"NQL");
    }

    #[test]
    fn every_code_has_its_own_character_and_picture() {
        for code in 1..=u8::MAX {
            assert_eq!(code_of(character_of(code)), code);
        }
        let pictures: HashSet<_> = FONT_9X14.glyphs.iter().collect();
        // NUL, the blank and the no-break space look alike.
        assert_eq!(pictures.len(), 254);
        assert_eq!([code_of('ø'), code_of('\u{301}')], *b"o?");
    }
}
