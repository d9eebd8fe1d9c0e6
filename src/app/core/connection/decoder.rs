//! The decoder turns bytes into characters, one at a time.

use oem_cp::code_table::DECODING_TABLE_CP437;

use crate::conference::Charset;

#[derive(Debug, Default)]
pub struct Decoder {
    /// This is the start of a UTF-8 character.
    pending: Vec<u8>,
}

impl Decoder {
    pub fn push(&mut self, charset: Charset, byte: u8) -> Option<char> {
        let low = byte & 0x7F;
        if byte == low || charset == Charset::Ascii {
            self.pending.clear();
            return Some(low.into());
        }
        if charset == Charset::Cp437 {
            return Some(DECODING_TABLE_CP437[usize::from(low)]);
        }
        self.pending.push(byte);
        let next = match str::from_utf8(&self.pending) {
            Ok(text) => text.chars().next(),
            Err(error) if error.error_len().is_none() => return None,
            Err(_) => Some('?'),
        };
        self.pending.clear();
        next
    }
}
