//! This module carries people's words on their way to and from a channel.

use std::mem;

/// A line that goes on for longer is ended here.
const LONGEST_TYPED: usize = 4096;
const BACKSPACE: u8 = 8;
const DELETE: u8 = 127;
const COLOR: char = '\x03';

/// IRC names no encoding. What is not UTF-8 is most often Windows-1252.
pub(super) fn decode(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
    }
}

/// Drops colour codes and control characters, with which a speaker could rub out their own name.
pub(super) fn plain(text: &str) -> String {
    fn after_number(text: &str) -> Option<&str> {
        let digits = text.bytes().take(2).take_while(u8::is_ascii_digit).count();
        if digits > 0 { text.get(digits..) } else { None }
    }
    fn after_colors(text: &str) -> &str {
        let Some(rest) = after_number(text) else { return text };
        rest.strip_prefix(',').and_then(after_number).unwrap_or(rest)
    }
    let mut pieces = text.split(COLOR);
    let first = pieces.next();
    let kept = first.into_iter().chain(pieces.map(after_colors)).flat_map(str::chars);
    kept.map(|c| if c == '\t' { ' ' } else { c }).filter(|c| !c.is_control()).collect()
}

/// This collects what the UART sends into lines, and applies its backspaces.
#[derive(Default)]
pub(super) struct Composer {
    typed: Vec<u8>,
}

impl Composer {
    /// Takes a byte, and gives the line that it ends.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        match byte {
            b'\r' | b'\n' => return self.finish(),
            BACKSPACE | DELETE => while self.typed.pop().is_some_and(is_continuation) {},
            // Among these is the mark that would make a message a CTCP request.
            ..b' ' if byte != b'\t' => {}
            _ if self.typed.len() < LONGEST_TYPED + 3 * usize::from(is_continuation(byte)) => {
                self.typed.push(byte.max(b' '));
            }
            // The rest of a private message must not go to the channel, so that is dropped.
            _ if !self.typed.trim_ascii_start().starts_with(b"/") => {
                let line = self.finish();
                self.typed.push(byte.max(b' '));
                return line;
            }
            _ => {}
        }
        None
    }

    pub fn drop_unfinished(&mut self) {
        self.typed.clear();
    }

    fn finish(&mut self) -> Option<String> {
        let bytes = mem::take(&mut self.typed);
        let text = String::from_utf8_lossy(&bytes).replace(char::REPLACEMENT_CHARACTER, "?");
        if text.trim().is_empty() { None } else { Some(text) }
    }
}

/// Cuts a text into pieces of at most `longest` bytes, after a blank where there is one.
pub(super) fn pieces(mut text: &str, longest: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    while text.len() > longest {
        let end = text.floor_char_boundary(longest);
        let blank = text[..end].rfind(' ').filter(|at| *at >= longest / 2);
        let (piece, rest) = text.split_at(blank.map_or(end, |at| at + 1));
        pieces.push(piece);
        text = rest;
    }
    pieces.push(text);
    pieces.retain(|piece| !piece.trim().is_empty());
    pieces
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}
