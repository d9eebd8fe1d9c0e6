//! This module turns text into bytes and back, and keeps talk from being taken for a command.

use oem_cp::code_table::{DECODING_TABLE_CP437, ENCODING_TABLE_CP437};

/// Every command begins with this.
pub(super) const MARK: &str = "CHESS:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Cp437,
    /// There are seven data bits, and the high bit of what arrives is masked.
    Ascii,
    Utf8,
}

impl Charset {
    /// Returns the nearest text that the line can carry, on one line and with no control
    /// characters.
    pub fn fit(self, text: &str) -> String {
        let mut fitted = String::with_capacity(text.len());
        for c in text.chars() {
            if c.is_whitespace() {
                fitted.push(' ');
            } else if self.carries(c) {
                fitted.push(c);
            } else if !c.is_control() {
                let nearest = deunicode::deunicode_char(c).unwrap_or("?");
                fitted.extend(nearest.chars().filter(|c| !c.is_control()));
            }
        }
        fitted
    }

    /// Returns the bytes of one line, with its CR.
    pub fn encode_line(self, text: &str) -> Vec<u8> {
        let text = self.fit(text) + "\r";
        match self {
            Self::Cp437 => oem_cp::encode_string_lossy(&text, &ENCODING_TABLE_CP437),
            Self::Ascii | Self::Utf8 => text.into_bytes(),
        }
    }

    /// Returns the bytes of the text as it is written, control characters and all.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for character in text.chars() {
            if character.is_ascii() {
                bytes.push(character as u8);
            } else {
                bytes.extend(self.encode_line(&character.to_string()));
                bytes.pop();
            }
        }
        bytes
    }

    pub(super) fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Self::Cp437 | Self::Ascii => {
                oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP437)
            }
        }
    }

    fn carries(self, c: char) -> bool {
        let known = match self {
            Self::Cp437 => ENCODING_TABLE_CP437.contains_key(&c),
            Self::Ascii => false,
            Self::Utf8 => true,
        };
        !c.is_control() && (c.is_ascii() || known)
    }
}

/// Breaks every `CHESS:`. Fit the text to its charset first, since that can make one.
pub fn defuse(text: &str) -> String {
    let mut defused = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = find_mark(rest) {
        let (word, after) = rest.split_at(at + MARK.len() - 1);
        defused.extend([word, " "]);
        rest = after;
    }
    defused + rest
}

/// Says whether a line that is still arriving is better kept off the screen.
pub fn holds_command(text: &str) -> bool {
    find_mark(text).is_some()
}

pub(super) fn find_mark(text: &str) -> Option<usize> {
    text.as_bytes()
        .windows(MARK.len())
        .position(|bytes| bytes.eq_ignore_ascii_case(MARK.as_bytes()))
}

/// Returns what follows `CHESS:`, if the text begins with that.
pub(super) fn after_mark(text: &str) -> Option<&str> {
    let (mark, rest) = text.split_at_checked(MARK.len())?;
    mark.eq_ignore_ascii_case(MARK).then(|| rest.trim())
}
