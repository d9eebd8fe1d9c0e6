//! The splitter and the formats share these to find games in bytes that are not yet decoded.

use std::{
    hash::{DefaultHasher, Hasher},
    ops::Range,
};

use super::Fault;

const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// A format answers with this what comes next in a file, and how long that is.
pub enum Cut {
    Game(usize),
    Prose(usize),
    /// The format itself says to skip this text.
    Comment(usize),
    /// A book counts its lines here.
    Count(usize, u64),
}

#[derive(Clone, Debug)]
pub struct GameText {
    pub(super) bytes: Vec<u8>,
    pub line: u64,
    /// The file has the game's text at these offsets.
    pub span: Range<u64>,
}

impl GameText {
    /// Returns a number that any change to the text would change.
    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.bytes)
    }
}

pub fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

#[derive(Clone, Debug)]
pub enum Chunk {
    Game(GameText),
    /// This is about the text between games, or about the whole file.
    Remark(Fault),
}

/// Returns the bytes up to the first line end or form feed.
pub fn first_line(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr3(b'\n', b'\r', b'\x0c', bytes).unwrap_or(bytes.len())]
}

/// Returns the length of the white space, byte-order marks and end-of-file marks that come first.
pub fn blank_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    loop {
        rest = match rest {
            [b'\0' | b'\t'..=b'\r' | b'\x1a' | b' ' | 0xA0 | 0xFF, more @ ..]
            | [0xC2, 0xA0, more @ ..] => more,
            _ if rest.starts_with(UTF8_MARK) => &rest[UTF8_MARK.len()..],
            _ => return bytes.len() - rest.len(),
        };
    }
}

/// Returns a table that says of each byte whether it is one of these.
pub const fn byte_set(mut members: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    while let [byte, rest @ ..] = members {
        table[*byte as usize] = true;
        members = rest;
    }
    table
}

/// Returns the lines that are not blank, without their indentation, each with its offset.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at += blank_length(&bytes[at..]);
        let line = first_line(&bytes[at..]);
        at += line.len();
        (!line.is_empty()).then_some((at - line.len(), line))
    })
}
