//! This module turns bytes from the UART into lines of clean text, however the bytes are split.

use super::Charset;
use crate::ansi;

/// This many bytes of a line are kept.
pub const MAX_LINE: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// It went on beyond [`MAX_LINE`], and so is never a command.
    pub cut: bool,
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), cut: false }
    }
}

#[derive(Debug)]
pub struct LineAssembler {
    charset: Charset,
    bytes: Vec<u8>,
    after_cr: bool,
    /// The line was cut, and its remainder is being dropped.
    overflowed: bool,
}

impl LineAssembler {
    pub fn new(charset: Charset) -> Self {
        Self { charset, bytes: Vec::new(), after_cr: false, overflowed: false }
    }

    pub fn set_charset(&mut self, charset: Charset) {
        self.charset = charset;
    }

    /// Takes one byte, and gives the line that it ends. Empty lines are lines too.
    pub fn push(&mut self, byte: u8) -> Option<Line> {
        let byte = if self.charset == Charset::Ascii { byte & 0x7f } else { byte };
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        match byte {
            b'\n' | 0 if after_cr => None,
            b'\r' | b'\n' => {
                let was_too_long = std::mem::take(&mut self.overflowed);
                if was_too_long { None } else { Some(self.finish()) }
            }
            _ if self.overflowed => None,
            _ if self.bytes.len() == MAX_LINE => {
                self.overflowed = true;
                Some(self.finish())
            }
            _ => {
                self.bytes.push(byte);
                None
            }
        }
    }

    /// Returns the line so far, such as a prompt.
    pub fn partial(&self) -> String {
        ansi::plain_text(&self.charset.decode(&self.bytes))
    }

    fn finish(&mut self) -> Line {
        let text = self.partial();
        self.bytes.clear();
        Line { text, cut: self.overflowed }
    }
}
