//! The lookahead is the part of a stream that the splitter can see: always at least one whole game.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding};

use super::MAX_GAME_BYTES;

/// The view holds a game at the limit, and enough beyond it to see what comes next.
const IN_VIEW: usize = MAX_GAME_BYTES + 256;
const READ_AHEAD: u64 = 1 << 20;

pub struct Lookahead<R> {
    reader: R,
    /// UTF-16 is turned into UTF-8 here, since all that follows looks for ASCII bytes.
    utf16: Option<Decoder>,
    buffer: Vec<u8>,
    start: usize,
    ended: bool,
    offset: u64,
    line: u64,
}

impl<R: Read> Lookahead<R> {
    /// `head` is what has been read of the stream already.
    pub fn new(head: &[u8], reader: R, utf16: Option<&'static Encoding>) -> Self {
        let utf16 = utf16.map(Encoding::new_decoder_without_bom_handling);
        let mut lookahead =
            Self { reader, utf16, buffer: Vec::new(), start: 0, ended: false, offset: 0, line: 1 };
        lookahead.append(head);
        lookahead
    }

    /// Returns where the view begins in the stream.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn fill(&mut self) -> io::Result<()> {
        while !self.ended && self.buffer.len() - self.start < IN_VIEW {
            self.buffer.drain(..std::mem::take(&mut self.start));
            let mut source = self.reader.by_ref().take(READ_AHEAD);
            if self.utf16.is_some() {
                let mut wide = Vec::new();
                self.ended = source.read_to_end(&mut wide)? == 0;
                self.append(&wide);
            } else {
                self.ended = source.read_to_end(&mut self.buffer)? == 0;
            }
        }
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) {
        let Some(decoder) = &mut self.utf16 else {
            self.buffer.extend(bytes);
            return;
        };
        let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        // With that much room it reads everything, and marks what is malformed.
        let _ = decoder.decode_to_string(bytes, &mut text, self.ended);
        self.buffer.extend(text.as_bytes());
    }

    pub fn view(&self) -> &[u8] {
        let rest = &self.buffer[self.start..];
        &rest[..rest.len().min(IN_VIEW)]
    }

    pub fn advance(&mut self, length: usize) {
        let rest = &self.buffer[self.start..];
        let passed = &rest[..length];
        let lone_returns =
            memchr::memchr_iter(b'\r', passed).filter(|at| rest.get(at + 1) != Some(&b'\n'));
        self.line += (memchr::memchr_iter(b'\n', passed).count() + lone_returns.count()) as u64;
        let width_in_utf16 = |byte: &u8| match byte {
            0x80..0xC0 => 0,
            0xF0.. => 4,
            _ => 2,
        };
        self.offset += match self.utf16 {
            Some(_) => passed.iter().map(width_in_utf16).sum(),
            None => length as u64,
        };
        self.start += length;
    }
}
