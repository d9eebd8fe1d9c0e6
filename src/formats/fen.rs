//! Forsyth-Edwards Notation, one position a line. EPD's operations become a comment.

use shakmaty::fen::Fen;

use super::{
    GameRecord,
    fault::{Faults, excerpt},
    scan::first_line,
    splitter::Cut,
};
use crate::chess::Position;

/// Whether the line is meant as a FEN, sound or not.
pub fn is_meant(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|board| {
        let squares = board.chars().filter(|c| "KQRBNPkqrbnp12345678".contains(*c)).count();
        board.matches('/').count() >= 3 && squares * 3 > board.len()
    })
}

pub fn cut(bytes: &[u8], is_first: bool) -> Cut {
    let line = first_line(bytes);
    let is_remark = matches!(line.first(), Some(b'#' | b';' | b'%'));
    // Below the first position, any other line is one that was mistyped.
    if is_remark {
        Cut::Comment(line.len())
    } else if !is_first || is_meant(&super::text::decode(line)) {
        Cut::Game(line.len())
    } else {
        Cut::Prose(line.len())
    }
}

pub fn read_line(line: &str, faults: &mut Faults<'_>) -> Option<GameRecord> {
    let line = line.trim().trim_matches('"');
    let (fen, operations) = line.split_at(line.find(';').unwrap_or(line.len()));
    let words: Vec<&str> = fen.split_whitespace().collect();
    let counters = words.iter().skip(4).take(2);
    let counters = counters.take_while(|word| !word.starts_with(char::is_alphabetic)).count();
    let (fields, more) = words.split_at(words.len().min(4 + counters));
    let start = read(&fields.join(" "), line, faults)?;
    let mut record = GameRecord { start, ..GameRecord::default() };
    let rest = more.join(" ") + operations;
    if !rest.is_empty() {
        record.comment(&rest);
    }
    Some(record)
}

/// Reads a FEN that was found at `place`, and says what of it the board does not bear out.
pub fn read(fen: &str, place: &str, faults: &mut Faults<'_>) -> Option<Position> {
    let fen = fen.replace(super::text::is_dash, "-");
    let mut fields: Vec<String> = fen.split_whitespace().map(str::to_owned).collect();
    for caseless in fields.iter_mut().skip(1).step_by(2) {
        caseless.make_ascii_lowercase();
    }
    match Fen::from_ascii(fields.join(" ").as_bytes()) {
        Ok(parsed) => {
            let claimed = parsed.into_setup();
            let position = Position::from_setup(claimed.clone());
            if position.setup().castling_rights != claimed.castling_rights {
                faults.note(place, super::DROPPED_RIGHT);
            }
            Some(position)
        }
        Err(error) => {
            let cure =
                "a FEN is 8 ranks of 8 squares, w or b, castling, en passant and two numbers";
            faults.fault(place, format!("\"{}\" has an {error}; {cure}", excerpt(&fen)));
            None
        }
    }
}
