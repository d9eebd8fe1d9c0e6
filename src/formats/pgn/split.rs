//! This module finds where a game ends, in bytes that are not yet decoded.

use memchr::{memchr, memchr_iter, memchr2};

use super::tags::{is_meant_as_tag, meant_tag_name, tag_length, tag_name};
use crate::formats::{
    GameResult, fen, movetext,
    scan::{Cut, blank_length, byte_set, first_line, lines},
    text,
};

/// This much of a line tells moves from a title.
const TELLING_BYTES: usize = 256;

/// These bytes can end a game, or begin something in which nothing can.
static NOTABLE: [bool; 256] = byte_set(b"{;%[()*01\xAB\xBD\xC2");

pub fn cut(bytes: &[u8]) -> Cut {
    if bytes.starts_with(b"%") {
        return Cut::Comment(first_line(bytes).len());
    }
    let is_remark = bytes.starts_with(b";");
    if is_meant_as_tag(bytes) || bytes.starts_with(b"{") || (!is_remark && begins_moves(bytes)) {
        return Cut::Game(game_length(bytes));
    }
    let line = line_start(bytes);
    if !is_remark && fen::find_in(&text::decode(line)).is_some() {
        let below = line.len() + blank_length(&bytes[line.len()..]);
        if begins_moves(&bytes[below..]) {
            return Cut::Game(below + moves_length(&bytes[below..]));
        }
    }
    let mut stops = memchr::memchr3_iter(b'[', b'\n', b'\r', bytes);
    let ends = |at: &usize| bytes[*at] != b'[' || (!is_remark && tag_name(&bytes[*at..]).is_some());
    Cut::Prose(stops.find(ends).unwrap_or(bytes.len()))
}

fn line_start(bytes: &[u8]) -> &[u8] {
    first_line(&bytes[..bytes.len().min(TELLING_BYTES)])
}

fn begins_moves(bytes: &[u8]) -> bool {
    movetext::begins_moves(&text::decode(line_start(bytes)))
}

pub fn can_begin_game(line: &[u8]) -> bool {
    tag_name(line).is_some() || is_first_move(line)
}

fn game_length(bytes: &[u8]) -> usize {
    let first_tag = meant_tag_name(bytes);
    let mut at = 0;
    loop {
        let blanks = blank_length(&bytes[at..]);
        let rest = &bytes[at + blanks..];
        // A game may have nothing but its tags.
        if at > 0 && first_tag.is_some() && meant_tag_name(rest) == first_tag {
            return at;
        }
        at += blanks;
        at += match rest.first() {
            Some(b'[') => tag_length(rest),
            Some(b'%' | b';') => first_line(rest).len(),
            Some(b'{') => match comment_length(rest) {
                Ok(length) => length,
                Err(length) => return at + length,
            },
            _ => return at + moves_length(rest),
        };
    }
}

fn moves_length(bytes: &[u8]) -> usize {
    let mut depth = 0_usize;
    let mut at = 0;
    while let Some(skipped) = bytes[at..].iter().position(|byte| NOTABLE[usize::from(*byte)]) {
        at += skipped;
        let (before, rest) = bytes.split_at(at);
        let last = before.last().copied().unwrap_or(b'\n');
        let begins_line = matches!(last, b'\n' | b'\r');
        match rest[0] {
            b'{' => match comment_length(rest) {
                Ok(length) => at += length - 1,
                Err(length) => return at + length,
            },
            b';' => at += first_line(rest).len() - 1,
            b'%' if begins_line => at += first_line(rest).len() - 1,
            b'[' if tag_name(rest).is_some() => return at,
            b'[' if begins_line && is_meant_as_tag(rest) => return at,
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            b'%' | b'[' => {}
            first if depth > 0 || (first != b'*' && continues_word(last)) => {}
            _ if begins_line && is_first_move(rest) && has_two_moves(before) => return at,
            _ => {
                if let Some((_, length)) = GameResult::parse_prefix(rest) {
                    return at + length + afterword_length(&rest[length..]);
                }
            }
        }
        at += 1;
    }
    bytes.len()
}

fn continues_word(last: u8) -> bool {
    last.is_ascii_alphanumeric()
        || matches!(last, b'-' | b'/' | b'$')
        || (!last.is_ascii() && blank_length(&[last]) == 0)
}

/// Tells whether this is `1.` for White, which begins another game if the last one had no result.
fn is_first_move(bytes: &[u8]) -> bool {
    let after_number = bytes.strip_prefix(b"1.").map(|rest| &rest[blank_length(rest)..]);
    after_number.and_then(<[u8]>::first).is_some_and(u8::is_ascii_alphabetic)
}

fn has_two_moves(moves: &[u8]) -> bool {
    let words = moves[..moves.len().min(TELLING_BYTES)].split(u8::is_ascii_whitespace);
    words.filter(|word| word.iter().any(u8::is_ascii_alphabetic)).nth(1).is_some()
}

/// Comments after the result belong to the game, up to a blank line.
fn afterword_length(bytes: &[u8]) -> usize {
    let mut at = 0;
    loop {
        let (gap, rest) = bytes[at..].split_at(blank_length(&bytes[at..]));
        let line_ends = memchr_iter(b'\n', gap).count().max(memchr_iter(b'\r', gap).count());
        at += gap.len()
            + match rest.first() {
                Some(b'{') if line_ends < 2 => match comment_length(rest) {
                    Ok(length) => length,
                    Err(length) => return at + gap.len() + length,
                },
                Some(b';') if line_ends == 0 => first_line(rest).len(),
                _ => return at,
            };
    }
}

/// Returns `Err` for a comment that is never closed. It ends at the next game's tags, so that it cannot
/// swallow that game up to the end of one of its comments.
fn comment_length(bytes: &[u8]) -> Result<usize, usize> {
    let brace = memchr2(b'{', b'}', &bytes[1..]).map(|at| at + 1);
    if let Some(at) = brace.filter(|at| bytes[*at] == b'}') {
        return Ok(at + 1);
    }
    let close = if brace.is_some() { memchr(b'}', bytes) } else { None };
    let mut inside = lines(&bytes[..close.unwrap_or(bytes.len())]);
    match (inside.find(|(_, line)| tag_name(line).is_some()), close) {
        (Some((at, _)), _) => Err(at),
        (None, Some(at)) => Ok(at + 1),
        (None, None) => Err(bytes.len()),
    }
}
