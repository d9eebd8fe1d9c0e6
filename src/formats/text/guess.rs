//! This module tells Windows-1252 from the DOS code pages by how well the text reads in each.

use std::{borrow::Cow, sync::LazyLock};

use encoding_rs::WINDOWS_1252;
use oem_cp::code_table::{DECODING_TABLE_CP850, DECODING_TABLE_CP865};

/// Files of a kind mostly come from one of these. It settles a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsualSource {
    Windows,
    Dos,
}

/// A page has the characters of bytes 80 to FF.
type Page = [char; 128];

static WINDOWS: LazyLock<Page> = LazyLock::new(|| {
    std::array::from_fn(|low| {
        let byte = [low as u8 | 0x80];
        WINDOWS_1252.decode_without_bom_handling(&byte).0.chars().next().unwrap_or_default()
    })
});

/// Lines that are UTF-8 stay so, since joined files can differ in their encoding.
pub fn decode(bytes: &[u8], origin: UsualSource) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let lines = || {
        let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        lines.map(|line| line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line))
    };
    // Code page 865 is 437 with ø and Ø in the place of ¢ and ¥.
    let mut pages = [&*WINDOWS, &DECODING_TABLE_CP865, &DECODING_TABLE_CP850];
    if origin == UsualSource::Dos {
        pages.swap(0, 1);
    }
    let flaws = |page: &&Page| -> u64 {
        lines().filter(|line| str::from_utf8(line).is_err()).map(|line| oddness(line, page)).sum()
    };
    let page = pages.into_iter().min_by_key(flaws).unwrap_or(&WINDOWS);
    let mut text = String::with_capacity(bytes.len());
    for line in lines() {
        match str::from_utf8(line) {
            Ok(line) => text += line,
            Err(_) => text.extend(line.iter().map(|byte| character(*byte, page))),
        }
    }
    text.into()
}

fn character(byte: u8, page: &Page) -> char {
    byte.checked_sub(0x80).map_or(char::from(byte), |high| page[usize::from(high)])
}

fn oddness(line: &[u8], page: &Page) -> u64 {
    let at = |index: usize| line.get(index).map_or(' ', |byte| character(*byte, page));
    let high = (0..line.len()).filter(|index| !line[*index].is_ascii());
    high.map(|index| oddness_between(at(index.wrapping_sub(1)), at(index), at(index + 1))).sum()
}

/// Returns from 0, for a character that is at home between its neighbours, to 4 for one that never
/// is.
fn oddness_between(before: char, this: char, after: char) -> u64 {
    let letters_beside = u64::from(before.is_alphabetic()) + u64::from(after.is_alphabetic());
    let in_castling = matches!((before, after), ('0', '0') | ('O', 'O'));
    match this {
        '–' | '—' | '─' if in_castling => 0,
        '’' => u64::from(!before.is_alphabetic()),
        '–' | '—' | '…' => u64::from(before.is_lowercase() && after.is_lowercase()),
        '\u{a0}' => 2 * u64::from(before.is_alphabetic() && after.is_lowercase()),
        '‘' | '“' | '„' | '«' | '¡' | '¿' if before.is_alphabetic() => 3,
        '‘' | '“' | '„' | '«' | '¡' | '¿' => 2 * u64::from(!after.is_alphanumeric()),
        '”' | '»' if after.is_alphabetic() => 3,
        '”' | '»' => u64::from(before == ' '),
        '½' | '±' | '°' | '©' | '£' | '€' | '×' | '─'..='▓' => 2 * letters_beside,
        'À'..='ž' if this.is_alphabetic() => {
            let miscased = if this.is_uppercase() {
                before.is_lowercase() || (before.is_uppercase() && after.is_lowercase())
            } else {
                after.is_uppercase()
            };
            let stray = letters_beside == 0 || before.is_ascii_digit() || after.is_ascii_digit();
            let rare = "ÿŸûÆžŽÐÞþðÕ".contains(this) || before == this;
            2 * u64::from(miscased || stray) + u64::from(rare)
        }
        _ if this.is_control() => 4,
        _ => 2 + letters_beside.min(1),
    }
}
