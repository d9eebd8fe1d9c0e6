//! This module reads text as people save it, in any of the usual encodings and with any line ends.

mod guess;

use std::{borrow::Cow, str::FromStr};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use oem_cp::{
    code_table::{DECODING_TABLE_CP_MAP, ENCODING_TABLE_CP_MAP},
    encode_string_checked,
};

pub use guess::UsualSource;

const CTRL_Z: char = '\x1a';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// The bytes are taken as UTF-8 if they are that, else in the code page in which they read best.
    Guess(UsualSource),
    /// This is UTF-8, UTF-16 or a Windows, ISO or Macintosh character set.
    Standard(&'static encoding_rs::Encoding),
    Dos(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a known encoding; try utf-8, utf-16, windows-1252, latin2, cp437, cp850 or cp865")]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let name = name.trim().to_ascii_lowercase().replace('_', "-");
        let number = name.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
        let dos = number.parse().ok().filter(|page| DECODING_TABLE_CP_MAP.get(page).is_some());
        let labels = [name.clone(), name.replace('-', ""), name.replace("utf", "utf-")];
        let standard =
            labels.iter().find_map(|name| encoding_rs::Encoding::for_label(name.as_bytes()));
        // Games are split before they are decoded, so no character may hide an ASCII byte.
        let standard = standard
            .filter(|set| set.is_single_byte() || [UTF_8, UTF_16LE, UTF_16BE].contains(set));
        dos.map(Self::Dos).or(standard.map(Self::Standard)).ok_or(UnknownEncoding)
    }
}

/// Decodes a whole file. Lines end in LF, form feeds and no-break spaces are plain spaces, and
/// byte-order marks and Ctrl-Z are gone.
pub fn decode(bytes: &[u8]) -> String {
    let encoding =
        utf16_of(bytes).map_or(Encoding::Guess(UsualSource::Windows), Encoding::Standard);
    encoding.decode(bytes).into_owned()
}

impl Encoding {
    /// Does for a part of a file what [`decode`] does for a whole one.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let text = match self {
            Self::Guess(origin) => guess::decode(bytes, origin),
            Self::Standard(set) => set.decode_without_bom_handling(bytes).0,
            Self::Dos(page) => match DECODING_TABLE_CP_MAP.get(&page) {
                Some(table) => table.decode_string_lossy(bytes).into(),
                None => String::from_utf8_lossy(bytes),
            },
        };
        tidy(text)
    }

    /// Returns the name and the character set in which `decode` reads these bytes, if it has to guess one.
    pub fn assumed_for(self, bytes: &[u8]) -> Option<(&'static str, Self)> {
        if !matches!(self, Self::Guess(_)) || bytes.is_ascii() || str::from_utf8(bytes).is_ok() {
            return None;
        }
        // Lines that are UTF-8 take no part in the guess.
        let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        let lines = lines.filter(|line| str::from_utf8(line).is_err());
        let unmarked = lines.map(|line| line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line));
        let legacy = unmarked.collect::<Vec<_>>().concat();
        let guessed = self.decode(&legacy);
        let sets = [
            ("windows-1252", Self::Standard(WINDOWS_1252)),
            ("cp865", Self::Dos(865)),
            ("cp850", Self::Dos(850)),
        ];
        sets.into_iter().find(|(_, set)| set.decode(&legacy) == guessed)
    }

    /// Encodes text in a character set of one byte, unless that lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Dos(page) => encode_string_checked(text, ENCODING_TABLE_CP_MAP.get(&page)?),
            Self::Standard(set) if set.is_single_byte() => match set.encode(text) {
                (bytes, _, false) => Some(bytes.into_owned()),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn as_utf16(self) -> Option<&'static encoding_rs::Encoding> {
        match self {
            Self::Standard(set) if set == UTF_16LE || set == UTF_16BE => Some(set),
            _ => None,
        }
    }
}

/// Tells which UTF-16 a file is in, if any: by its mark, or by the zero half of its ASCII characters.
pub(super) fn utf16_of(start: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    if let Some((marked, _)) = encoding_rs::Encoding::for_bom(start) {
        return (marked != UTF_8).then_some(marked);
    }
    let units = &start.as_chunks::<2>().0[..start.len().min(512) / 2];
    let mostly_ascii = |low: usize| {
        units.iter().filter(|unit| unit[low] != 0 && unit[1 - low] == 0).count() * 2 > units.len()
    };
    if mostly_ascii(0) {
        Some(UTF_16LE)
    } else if mostly_ascii(1) {
        Some(UTF_16BE)
    } else {
        None
    }
}

pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '─')
}

fn tidy(text: Cow<'_, str>) -> Cow<'_, str> {
    // There is no early exit, so that the compiler can test many bytes at once.
    let plain = |all, byte: u8| all & ((b' '..0x80).contains(&byte) | (byte == b'\n'));
    if text.bytes().fold(true, plain) {
        return text;
    }
    let mut tidied = String::with_capacity(text.len());
    let mut rest = &*text;
    while let Some(at) = rest.bytes().position(|byte| !plain(true, byte)) {
        tidied += &rest[..at];
        let mut chars = rest[at..].chars();
        match chars.next() {
            Some('\r') if chars.as_str().starts_with('\n') => {}
            Some('\r') => tidied.push('\n'),
            Some('\x0b' | '\x0c' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}') => {
                tidied.push(' ')
            }
            Some('\0' | CTRL_Z | '\u{200b}' | '\u{feff}') | None => {}
            Some(other) => tidied.push(other),
        }
        rest = chars.as_str();
    }
    (tidied + rest).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let text = "Søren Müller\n½–½\n";
        let wide = |order: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let saved = [
            "\u{feff}Søren\u{a0}Müller\r\n½–½\r\n\x1a".as_bytes().to_vec(),
            "Søren\x0cMüller\r½–½\r".as_bytes().to_vec(),
            b"S\xf8ren M\xfcller\n\xbd\x96\xbd\n".to_vec(),
            [b"S\xf8ren M\xfcller\n", "½–½\n".as_bytes()].concat(),
            wide(u16::to_le_bytes, &format!("\u{feff}{text}")),
            wide(u16::to_be_bytes, &format!("\u{feff}{text}")),
            wide(u16::to_le_bytes, text),
            wide(u16::to_be_bytes, text),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), text, "{bytes:x?}");
        }
    }

    #[test]
    fn windows_and_dos_are_told_apart_whichever_is_expected() {
        let cases: [(&[u8], &str); 16] = [
            (b"S\x9brensen", "Sørensen"),
            (b"\x9dstergaard", "Østergaard"),
            (b"H\x81bner", "Hübner"),
            (b"Bj\x94rn", "Björn"),
            (b"R\x82ti", "Réti"),
            (b"Andr\x82 ", "André "),
            (b"Kov\xa0cs", "Kovács"),
            (b"0\xc40", "0─0"),
            (b"\xab-\xab", "½-½"),
            (b"\xd8stergaard", "Østergaard"),
            (b"Andr\xe9", "André"),
            (b"White\x92s \x93best\x94", "White’s “best”"),
            (b"O\x92Kelly", "O’Kelly"),
            (b"0\x960 1\x85Nf6", "0–0 1…Nf6"),
            (b"1.\xa0e4\xa0e5", "1. e4 e5"),
            (b"O\x96O Nf3\xa0Nc6", "O–O Nf3 Nc6"),
        ];
        for (bytes, text) in cases {
            for origin in [UsualSource::Windows, UsualSource::Dos] {
                assert_eq!(Encoding::Guess(origin).decode(bytes), text, "{origin:?}");
            }
        }
    }

    #[test]
    fn encodings_are_known_by_their_usual_names() {
        for (name, text) in [("CP437", "¢"), ("ibm865", "ø"), ("850", "ø"), ("cp1252", "›")] {
            assert_eq!(name.parse::<Encoding>().unwrap().decode(b"\x9b"), text);
        }
        assert_eq!("Latin-1".parse::<Encoding>().unwrap().decode(b"\xf8"), "ø");
        assert_eq!("shift_jis".parse::<Encoding>(), Err(UnknownEncoding));
    }
}
