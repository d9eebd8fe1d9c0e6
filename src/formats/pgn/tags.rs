//! Tag pairs, such as `[White "Tal, Mikhail"]`, and the usual slips in them.

use super::ROSTER;
use crate::formats::scan::{blank_length, first_line};

/// Tags that are spelt this way whatever case the file has them in, beside the roster's.
const OTHER_KNOWN: [&str; 8] =
    ["FEN", "SetUp", "Variant", "ECO", "WhiteElo", "BlackElo", "Annotator", "Opening"];
/// Far beyond any real one. It keeps a line full of brackets from being searched again and again.
const MAX_NAME_BYTES: usize = 255;

/// The name of the tag that these bytes begin, if they begin one.
pub fn tag_name(bytes: &[u8]) -> Option<&[u8]> {
    let (name, rest) = split_name(bytes)?;
    // Word processors curl the quotes, in UTF-8 or in Windows-1252.
    matches!(rest, [b'"' | 0x93, ..] | [0xE2, 0x80, 0x9C..=0x9E, ..]).then_some(name)
}

/// Whether the bytes begin a tag, or one of the roster's that has lost its quotes.
pub fn is_meant_as_tag(bytes: &[u8]) -> bool {
    let in_roster =
        |name: &[u8]| ROSTER.iter().any(|it| name.eq_ignore_ascii_case(it.0.as_bytes()));
    tag_name(bytes).is_some() || split_name(bytes).is_some_and(|(name, _)| in_roster(name))
}

fn split_name(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = bytes.strip_prefix(b"[")?;
    let rest = &rest[blank_length(rest)..];
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(byte);
    let (name, rest) = rest.split_at(rest.iter().take(MAX_NAME_BYTES).take_while(in_name).count());
    name.first().is_some_and(u8::is_ascii_alphanumeric).then(|| (name, &rest[blank_length(rest)..]))
}

/// A tag ends at the first bracket that follows a closing quote, and at the latest with its line.
pub fn tag_length(bytes: &[u8]) -> usize {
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
            // As in "C:\GAMES\"], if nothing better follows.
            escaped_end = Some(at + 1);
        }
    }
    escaped_end.unwrap_or_else(|| first_line(bytes).len())
}

/// The name and value of a whole tag. Quotes inside the value need not be escaped.
pub fn read_tag(tag: &str) -> Option<(String, String)> {
    let name = str::from_utf8(tag_name(tag.as_bytes())?).ok()?;
    let quotes = ['"', '“', '”', '„'];
    let (_, value) = tag.split_once(quotes)?;
    let value = value.trim_end().strip_suffix(']')?.trim_end().strip_suffix(quotes)?;
    let mut known = ROSTER.iter().map(|(name, _)| *name).chain(OTHER_KNOWN);
    let name = known.find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name);
    Some((name.to_owned(), unescape(value)))
}

fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.to_owned();
    }
    let mut chars = value.chars().peekable();
    let next = || match chars.next()? {
        '\\' => chars.next_if(|c| matches!(c, '"' | '\\')).or(Some('\\')),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}
