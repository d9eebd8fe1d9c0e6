//! An opening book has a count, then lines of play as pairs of squares, each closed by `END`.

use super::{square, words};
use crate::{
    chess::{Move, square_number},
    formats::{
        GameRecord, Problem,
        fault::{Faults, offset},
        movetext::{self, MoveOptions, Token, TokenKind},
        problem::MoveError,
        scan::{Cut, first_line},
    },
};

const END: &str = "END";

pub fn is_book(text: &str) -> bool {
    let mut pairs = words(text).zip(words(text).skip(1));
    let digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_empty_book = words(text).eq(["0"]);
    is_empty_book
        || (pairs.any(|(last, next)| digits(last) && next.eq_ignore_ascii_case(END))
            && !words(text).any(|word| !digits(word) && movetext::is_move(word)))
}

/// Returns the words of undecoded text, each with the offset of its end.
fn raw_words(bytes: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            at += bytes[at..].iter().position(u8::is_ascii_graphic)?;
            let rest = &bytes[at..];
            let length =
                rest.iter().take_while(|byte| byte.is_ascii_graphic() && **byte != b'/').count();
            if length > 0 {
                at += length;
                return Some((&rest[..length], at));
            }
            at += first_line(rest).len();
        }
    })
}

pub fn cut_book(bytes: &[u8], is_first: bool) -> Cut {
    let is_end = |word: &[u8]| word.eq_ignore_ascii_case(END.as_bytes());
    let number = |word: &[u8]| str::from_utf8(word).ok()?.parse::<u64>().ok();
    if bytes.starts_with(b"/") {
        return Cut::Comment(first_line(bytes).len());
    }
    if is_first {
        let line = first_line(bytes);
        let mut start = raw_words(line).take(2);
        if !start.all(|(word, _)| number(word).is_some() || is_end(word)) {
            return Cut::Prose(line.len());
        }
        // Squares come in pairs, so on a shared line only an odd one out is the count.
        let numbers = raw_words(line).take_while(|(word, _)| !is_end(word)).count();
        if numbers % 2 == 1
            && let Some((word, end)) = raw_words(line).next()
            && let Some(count) = number(word)
        {
            return Cut::Count(end, count);
        }
    }
    Cut::Game(raw_words(bytes).find(|(word, _)| is_end(word)).map_or(bytes.len(), |(_, end)| end))
}

pub fn read_book_line(options: MoveOptions, faults: &mut Faults<'_>) -> GameRecord {
    let text = faults.text();
    let mut words: Vec<&str> = words(text).collect();
    if words.pop_if(|last| last.eq_ignore_ascii_case(END)).is_none() {
        faults.add(text.trim_end(), Problem::NoEnd);
    }
    let token = |pair: &[&'_ str]| {
        let (first, last) = (pair[0], pair[pair.len() - 1]);
        let kind = match (square(first), square(last)) {
            _ if pair.len() == 1 => TokenKind::Junk(MoveError::LoneSquare),
            (Some(from), Some(to)) => TokenKind::Written(Move::new(from, to).into()),
            _ => TokenKind::Junk(MoveError::NotSquares),
        };
        Token { text: &text[offset(first, text)..offset(last, text) + last.len()], kind }
    };
    let tokens: Vec<Token<'_>> = words.chunks(2).map(token).collect();
    let mut record = GameRecord::default();
    movetext::read(&tokens, &mut record, options, faults);
    record
}

pub fn write_book_line(moves: impl Iterator<Item = Move>) -> String {
    let squares = moves.flat_map(|mv| [mv.from, mv.to]);
    squares.map(|square| format!("{:02} ", square_number(square))).collect::<String>() + END + "\n"
}
