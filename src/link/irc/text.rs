//! People's words on their way to and from a channel.

use std::{collections::VecDeque, mem};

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

/// Gathers the UART's bytes into texts that each fit one message.
#[derive(Default)]
pub(super) struct Composer {
    typed: Vec<u8>,
    ready: VecDeque<String>,
}

impl Composer {
    pub fn push(&mut self, byte: u8, longest: usize) {
        match byte {
            b'\r' | b'\n' => self.finish(self.typed.len()),
            BACKSPACE | DELETE => while self.typed.pop().is_some_and(is_continuation) {},
            b'\t' => self.typed.push(b' '),
            // Among these is the mark that would make a message a CTCP request.
            ..b' ' => {}
            _ => self.typed.push(byte),
        }
        if self.typed.len() > longest {
            let cuts = || (longest / 2..=longest).rev();
            let cut = cuts().find(|&at| self.typed[at - 1] == b' ');
            let cut = cut.or_else(|| cuts().find(|&at| !is_continuation(self.typed[at])));
            self.finish(cut.unwrap_or(longest));
        }
    }

    pub fn pop(&mut self) -> Option<String> {
        self.ready.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.ready.is_empty()
    }

    pub fn drop_unfinished(&mut self) {
        self.typed.clear();
    }

    fn finish(&mut self, length: usize) {
        let rest = self.typed.split_off(length);
        let bytes = mem::replace(&mut self.typed, rest);
        // U+FFFD would take three bytes for one, and might not fit.
        let text = String::from_utf8_lossy(&bytes).replace(char::REPLACEMENT_CHARACTER, "?");
        if !text.trim().is_empty() {
            self.ready.push_back(text);
        }
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}
