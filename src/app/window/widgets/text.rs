//! This module fits text into columns.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Returns what each cell shows. An accent that follows its letter, as on a Mac, joins it.
pub(super) fn cells(text: &str) -> Vec<char> {
    let shown = |c: char| if c.is_control() { ' ' } else { c };
    // Composing is slow, and most text has no need of it.
    if text.chars().any(is_accent) {
        text.nfc().filter(|c| !is_accent(*c)).map(shown).collect()
    } else {
        text.chars().map(shown).collect()
    }
}

fn is_accent(character: char) -> bool {
    !character.is_ascii() && is_combining_mark(character)
}

pub fn width(text: &str) -> usize {
    // Most text is ASCII, and every frame measures all of it.
    if text.is_ascii() { text.len() } else { cells(text).len() }
}

pub fn begins_with(name: &str, letter: char) -> bool {
    name.chars().next().is_some_and(|first| first.eq_ignore_ascii_case(&letter))
}

/// Pads the text to exactly that many columns, or cuts it and marks the cut.
pub fn fit(text: &str, columns: usize) -> String {
    if let Some(spare) = columns.checked_sub(width(text)) {
        return format!("{text}{}", " ".repeat(spare));
    }
    cells(text).into_iter().take(columns.saturating_sub(1)).chain(['»']).take(columns).collect()
}

/// Breaks at blanks where it can. The pieces, put together again, are exactly the text, so a
/// piece may end in one blank beyond the last column.
pub fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = text;
    let takes_a_cell = |(_, c): &(usize, char)| !is_accent(*c);
    while let Some((overflow, next)) = rest.char_indices().filter(takes_a_cell).nth(columns.max(1))
    {
        let blank = if next == ' ' { Some(overflow) } else { rest[..overflow].rfind(' ') };
        let (piece, after) = rest.split_at(blank.map_or(overflow, |blank| blank + 1));
        pieces.push(piece);
        rest = after;
    }
    if !rest.is_empty() || pieces.is_empty() {
        pieces.push(rest);
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_words_whole_where_it_can() {
        assert_eq!(wrap("good luck, Bjørn", 10), ["good luck, ", "Bjørn"]);
        assert_eq!(wrap("ab øøøøøøø", 5), ["ab ", "øøøøø", "øø"]);
        assert_eq!(wrap("", 5), [""]);
    }

    #[test]
    fn a_separate_accent_takes_no_cell() {
        assert_eq!(cells(&fit("Cafe\u{301}", 5)).into_iter().collect::<String>(), "Café ");
        assert_eq!(wrap("Cafe\u{301}s", 4), ["Cafe\u{301}", "s"]);
    }

    #[test]
    fn fitting_pads_or_marks_the_cut() {
        assert_eq!([fit("ab", 3), fit("abcd", 3), fit("ab", 0)], ["ab ", "ab»", ""]);
    }
}
