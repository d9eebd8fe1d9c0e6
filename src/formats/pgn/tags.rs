//! This module reads tag pairs, such as `[White "Tal, Mikhail"]`, and the usual slips in them.

use super::ROSTER;
use crate::formats::scan::{blank_length, byte_set, first_line};

/// These tags and the roster's are spelt this way, whatever case the file has them in.
const OTHER_KNOWN: [&str; 8] =
    ["FEN", "SetUp", "Variant", "ECO", "WhiteElo", "BlackElo", "Annotator", "Opening"];
/// The standard's limit keeps a line full of brackets from being searched again and again.
const MAX_TOKEN_BYTES: usize = 255;
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// A tag's name is made of these bytes.
static IN_NAME: [bool; 256] =
    byte_set(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+#=:-");

/// Returns the name of the tag that these bytes begin, if they begin one with its quotes.
pub fn tag_name(bytes: &[u8]) -> Option<&[u8]> {
    let (name, rest) = split_name(bytes)?;
    begins_with_quote(rest).then_some(name)
}

/// Word processors curl the quotes, in UTF-8 or in Windows-1252.
fn begins_with_quote(bytes: &[u8]) -> bool {
    matches!(bytes, [b'"' | 0x93, ..] | [0xE2, 0x80, 0x9C..=0x9E, ..])
}

/// Returns the name of the tag that these bytes begin, with or without its quotes. Without them
/// it could be a remark in brackets, so its name must be known or another tag must follow.
pub fn meant_tag_name(bytes: &[u8]) -> Option<&[u8]> {
    let (name, after_name) = split_name(bytes)?;
    let is_followed_by_tag = || {
        let rest = &bytes[unquoted_length(bytes)?..];
        let (next, _) = split_name(&rest[blank_length(rest)..])?;
        known_name(next)
    };
    let is_meant = begins_with_quote(after_name)
        || known_name(name).is_some()
        || is_followed_by_tag().is_some();
    is_meant.then_some(name)
}

pub fn is_meant_as_tag(bytes: &[u8]) -> bool {
    meant_tag_name(bytes).is_some()
}

fn known_name(name: &[u8]) -> Option<&'static str> {
    let mut known = ROSTER.iter().map(|(name, _)| *name).chain(OTHER_KNOWN);
    known.find(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

fn split_name(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = bytes.strip_prefix(b"[")?;
    let rest = &rest[blank_length(rest)..];
    let length = rest.iter().take(MAX_TOKEN_BYTES).take_while(|byte| is_in_name(**byte)).count();
    let (name, rest) = rest.split_at(length);
    if name.first()?.is_ascii_alphanumeric() {
        Some((name, &rest[blank_length(rest)..]))
    } else {
        None
    }
}

pub fn is_in_name(byte: u8) -> bool {
    IN_NAME[usize::from(byte)]
}

/// Returns the length of a tag that ends with its bracket before any quote or line end.
fn unquoted_length(bytes: &[u8]) -> Option<usize> {
    let mut start = bytes.iter().take(2 * MAX_TOKEN_BYTES);
    let at = start.position(|byte| b"]\"\n\r".contains(byte))?;
    (bytes[at] == b']').then_some(at + 1)
}

/// A tag ends at the first bracket that follows a closing quote, and at the latest with its line.
pub fn tag_length(bytes: &[u8]) -> usize {
    if tag_name(bytes).is_none()
        && let Some(length) = unquoted_length(bytes)
    {
        return length;
    }
    let mut escaped_end = None;
    for at in memchr::memchr3_iter(b']', b'\n', b'\r', bytes) {
        if bytes[at] != b']' {
            return escaped_end.unwrap_or(at);
        }
        if let [value @ .., b'"'] = bytes[..at].trim_ascii_end() {
            let backslashes = value.iter().rev().take_while(|byte| **byte == b'\\').count();
            if backslashes % 2 == 0 && value.contains(&b'"') {
                return at + 1;
            }
            // The tag ends here if nothing better follows, as in "C:\GAMES\"].
            escaped_end = Some(at + 1);
        }
    }
    escaped_end.unwrap_or_else(|| first_line(bytes).len())
}

/// Returns the name and value of a whole tag, whose value may have single quotes or none.
pub fn read_tag(tag: &str) -> Option<(String, String)> {
    if tag.contains(QUOTES) {
        return read_quoted_tag(tag);
    }
    let (name, rest) = split_name(tag.as_bytes())?;
    let value = str::from_utf8(rest).ok()?.trim_end().strip_suffix(']')?.trim_end();
    let single_quoted = value.strip_prefix(['\'', '‘']).and_then(|it| it.strip_suffix(['\'', '’']));
    Some((usual_spelling(name), single_quoted.unwrap_or(value).to_owned()))
}

/// Returns the name and value of a whole tag. Quotes inside the value need not be escaped.
pub fn read_quoted_tag(tag: &str) -> Option<(String, String)> {
    let name = tag_name(tag.as_bytes())?;
    let (_, value) = tag.split_once(QUOTES)?;
    let value = value.trim_end().strip_suffix(']')?.trim_end().strip_suffix(QUOTES)?;
    Some((usual_spelling(name), unescape(value)))
}

fn usual_spelling(name: &[u8]) -> String {
    match known_name(name) {
        Some(known) => known.to_owned(),
        None => String::from_utf8_lossy(name).into_owned(),
    }
}

fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.to_owned();
    }
    let mut plain = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' => plain.push(chars.next_if(|next| matches!(next, '"' | '\\')).unwrap_or('\\')),
            _ => plain.push(c),
        }
    }
    plain
}
