//! Annotation signs have numbers in the standard's table of glyphs.

use crate::formats::{movetext::CHECK_SIGNS, text::is_dash};

/// `N` or `TN` marks a move that is new to theory.
pub const NOVELTY: u8 = 146;
/// A sign stands before any other that it begins with, and the usual spelling of each first.
const SYMBOLS: [(&str, u8); 37] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("+=", 14),
    ("=+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
    ("+/=", 14),
    ("=/+", 15),
    ("=/∞", 44),
    ("=∞", 44),
    ("=", 10),
    ("∞", 13),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("~", 13),
    ("⩲", 14),
    ("⩱", 15),
    ("±", 16),
    ("∓", 17),
    ("⨀", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
    ("⊕", 138),
    ("∆", 140),
    ("⌓", 142),
    ("N", NOVELTY),
];
/// One sign judges the move, one marks it as new, and one judges the position.
const MAX_SIGNS: usize = 3;

pub fn symbol_of(nag: u8) -> Option<&'static str> {
    SYMBOLS.iter().find(|(_, number)| *number == nag).map(|(symbol, _)| *symbol)
}

pub fn nag_of(symbol: &str) -> Option<u8> {
    SYMBOLS.iter().find(|(known, _)| *known == symbol).map(|(_, nag)| *nag)
}

pub fn marks_en_passant(word: &str) -> bool {
    ["e.p.", "e.p", "ep", "(e.p.)"].iter().any(|mark| word.eq_ignore_ascii_case(mark))
}

/// Parts a word into its move, which may be empty, and the signs after that. A word with an
/// ending that is not understood stays whole.
pub fn split_signs(word: &str) -> (&str, Vec<u8>) {
    let in_move = |c: char| c.is_alphanumeric() || matches!(c, '.' | ')' | '♔'..='♟');
    let mut head = word.trim_end_matches(|c| !in_move(c));
    // After a last rank or an equals sign, `N` is the piece of a promotion.
    if let Some(before) = head.strip_suffix('N')
        && before.ends_with(|c| matches!(c, '2'..='7' | 'O' | '+' | '!' | '?'))
    {
        head = before.trim_end_matches(|c| !in_move(c));
    }
    let tail = word[head.len()..].replace(is_dash, "-");
    let mut rest = tail.as_str();
    let mut nags = Vec::new();
    while !rest.is_empty() {
        if let Some((symbol, nag)) = SYMBOLS.iter().find(|(symbol, _)| rest.starts_with(symbol)) {
            nags.push(*nag);
            rest = &rest[symbol.len()..];
        } else if let Some(after_check) = rest.strip_prefix(CHECK_SIGNS) {
            rest = after_check;
        } else {
            return (word, Vec::new());
        }
    }
    nags.truncate(MAX_SIGNS);
    (head, nags)
}
