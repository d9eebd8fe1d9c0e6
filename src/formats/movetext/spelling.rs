//! A move may be spelled with figurines, other languages' letters, odd dashes and either letter
//! case.

use super::Letters;
use crate::{
    chess::WrittenMove,
    formats::{GameResult, text::is_dash},
};

pub const CHECK_SIGNS: [char; 4] = ['+', '#', '†', '‡'];
/// This is longer than `Qa1xh8=Q e.p.+!?` with a figurine.
const MAX_MOVE_BYTES: usize = 24;

/// Returns what the word can mean. There are two readings only where capitals hide whether its first
/// letter is a piece or a file, as in `BXC3`.
pub fn readings(word: &str, letters: Letters) -> [Option<WrittenMove>; 2] {
    if letters == Letters::English
        && let Some(written) = WrittenMove::parse(word.as_bytes())
    {
        return [Some(written), None];
    }
    let Some(first) = word.chars().next() else { return [None, None] };
    if word.len() > MAX_MOVE_BYTES {
        return [None, None];
    }
    let Some(rest) = plain(&word[first.len_utf8()..], letters) else { return [None, None] };
    let parse = |first: char| WrittenMove::parse(format!("{first}{rest}").as_bytes());
    let in_capitals = !word.contains(|c| ('a'..='h').contains(&c));
    let is_file = ('a'..='h').contains(&first);
    let as_piece = if is_file { None } else { letters.to_english(first).and_then(parse) };
    let as_pawn = match first {
        'A'..='H' if in_capitals => parse(first.to_ascii_lowercase()),
        'a'..='h' | 'O' | 'o' | '0' => parse(first),
        _ => None,
    };
    [as_piece, as_pawn]
}

/// Returns a move after its first character, in lower-case ASCII but for an English promotion letter.
fn plain(text: &str, letters: Letters) -> Option<String> {
    let signs = |c| CHECK_SIGNS.contains(&c) || "!?.".contains(c);
    let text = text.to_ascii_lowercase();
    let text = text.trim_end_matches(signs);
    let text = ["e.p", "ep"].iter().find_map(|mark| text.strip_suffix(mark)).unwrap_or(text);
    let text = text.trim_end_matches(signs);
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let is_last = matches!(chars.peek(), None | Some(')'));
        let promotes = is_last && plain.ends_with(['1', '8', '=', '(', '/']);
        plain.push(match c {
            _ if promotes && !c.is_ascii_digit() => letters.to_english(c)?,
            _ if is_dash(c) => '-',
            '×' => 'x',
            _ => c,
        });
    }
    Some(plain)
}

/// Reads a word whose first letter is that of no piece, as if it were the king's.
pub fn with_any_letter(word: &str) -> Option<WrittenMove> {
    let rest = word.strip_prefix(char::is_alphabetic)?;
    readings(&format!("K{rest}"), Letters::English)[0]
}

pub fn is_move(word: &str) -> bool {
    // In capitals, ordinary words such as `DE` would pass for a pawn's two files.
    let is_one = |written: WrittenMove| {
        !matches!(written, WrittenMove::Files { .. }) || word.starts_with(char::is_lowercase)
    };
    [Letters::English, Letters::Danish]
        .into_iter()
        .flat_map(|it| readings(word, it))
        .flatten()
        .any(is_one)
}

/// Tells whether the word is a move or a misprint of one, rather than prose.
pub fn looks_like_move(word: &str) -> bool {
    let core = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    is_move(word)
        || (core.len() <= 7
            && core.starts_with(char::is_alphabetic)
            && core.contains(|c: char| c.is_ascii_digit()))
}

/// Tells whether a line outside any game begins the moves of one, rather than being a title.
pub fn begins_moves(line: &str) -> bool {
    let parts = |c: char| c.is_whitespace() || ".…,(){};".contains(c);
    let words = || line.split(parts).filter(|word| !word.is_empty()).take(64);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain_move =
        |word: &str| is_move(word) && word.len() > 1 && word.contains(|c: char| c.is_ascii_digit());
    let mut start = words();
    let opens = match (start.next(), start.next()) {
        (Some(first), Some(second)) if is_number(first) => {
            is_move(second)
                || (looks_like_move(second) && line.contains('.'))
                || (line.contains('{') && first == "1")
        }
        (Some(first), None) if is_number(first) => first == "1" && line.contains('.'),
        (Some(first), _) => is_plain_move(first) && !first.starts_with(['A', 'C', 'E']),
        (None, _) => false,
    };
    opens
        || GameResult::parse(line).is_some()
        || words().filter(|word| is_plain_move(word)).count() >= 4
}
