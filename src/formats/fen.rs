//! Forsyth-Edwards Notation has one position a line. EPD's operations become a comment.

use shakmaty::{Setup, fen::Fen};

use super::{
    GameRecord, Problem,
    fault::{Faults, excerpt},
    scan::{Cut, first_line},
    text,
};
use crate::chess::{Color, Position};

/// The board, the side to move, castling and en passant stand before the two counters.
const FIELDS_BEFORE_COUNTERS: usize = 4;
const CASTLING_FIELD: usize = 2;

/// Tells whether the line is meant as a FEN, sound or not.
pub fn is_meant(line: &str) -> bool {
    if !line.contains('/') {
        return false;
    }
    line.split_whitespace().next().is_some_and(|board| {
        let squares = || board.chars().filter(|c| "KQRBNPkqrbnp12345678".contains(*c)).count();
        board.bytes().filter(|byte| *byte == b'/').count() >= 3 && squares() * 3 > board.len()
    })
}

/// Returns the rest of the line from its first word that is meant as a whole board.
pub fn find_in(line: &str) -> Option<&str> {
    let mut words = line.split([' ', '\t', '"', ':']);
    let board = words.find(|word| word.matches('/').count() == 7 && is_meant(word))?;
    Some(&line[super::fault::offset(board, line)..])
}

pub fn cut(bytes: &[u8], is_first: bool) -> Cut {
    let line = first_line(bytes);
    if matches!(line.first(), Some(b'#' | b';' | b'%')) {
        Cut::Comment(line.len())
    } else if !is_first || is_meant(&text::decode(line)) {
        // Below the first position, any other line is one that was mistyped.
        Cut::Game(line.len())
    } else {
        Cut::Prose(line.len())
    }
}

pub fn read_line(line: &str, faults: &mut Faults<'_>) -> Option<GameRecord> {
    let line = line.trim().trim_matches('"');
    let (start, rest) = read(line, false, line, faults)?;
    let mut record = GameRecord { start, ..GameRecord::default() };
    if record.start.is_chess960() {
        // The writers look here for how the castling rights were spelt.
        record.set_tag("FEN", line);
    }
    if !rest.is_empty() {
        record.comment(&rest);
    }
    Some(record)
}

/// Reads a FEN that was found at `place`, and says what of it the board does not bear out. It also
/// returns any words that follow the FEN.
pub fn read(
    text: &str,
    is_tagged_chess960: bool,
    place: &str,
    faults: &mut Faults<'_>,
) -> Option<(Position, String)> {
    let (fen, rest) = split_fields(text);
    let mut setup = match Fen::from_ascii(fen.as_bytes()) {
        Ok(parsed) => parsed.into_setup(),
        Err(error) => {
            faults.add(place, Problem::BadFen { fen: excerpt(text), error: error.to_string() });
            return None;
        }
    };
    let rest = take_counters(&rest, &mut setup);
    let claimed_rights = setup.castling_rights;
    let position = if is_tagged_chess960 || names_rook_files(&fen) {
        Position::from_chess960_setup(setup)
    } else if is_plainly_chess960(&setup) {
        faults.add(place, Problem::AssumedChess960);
        Position::from_chess960_setup(setup)
    } else {
        Position::from_setup(setup)
    };
    if position.setup().castling_rights != claimed_rights {
        faults.add(place, Problem::DroppedRight);
    }
    Some((position, rest))
}

/// Writes a position of the record for a file in which no tag can say that it is Chess960.
pub fn write_alone(position: &Position, record: &GameRecord) -> String {
    if position.is_chess960() && !is_plainly_chess960(position.setup()) {
        position.shredder_fen()
    } else {
        write(position, record)
    }
}

/// Writes a position of the record, with the castling rights spelt as the record's source had them.
pub fn write(position: &Position, record: &GameRecord) -> String {
    if position.is_chess960() && record.tag("FEN").is_some_and(names_rook_files) {
        position.shredder_fen()
    } else {
        position.fen()
    }
}

/// Parts the FEN's own fields, spelt as the standard has them, from the text after them.
fn split_fields(text: &str) -> (String, String) {
    let (head, operations) = text.split_at(text.find(';').unwrap_or(text.len()));
    let words: Vec<&str> = head.split_whitespace().collect();
    let counters = words.iter().skip(FIELDS_BEFORE_COUNTERS).take(2);
    let counters = counters.take_while(|word| !word.starts_with(char::is_alphabetic)).count();
    let (fields, more) = words.split_at(words.len().min(FIELDS_BEFORE_COUNTERS + counters));
    let mut fen = String::new();
    for (index, field) in fields.iter().enumerate() {
        // Letter case has a meaning only in the board and the castling rights.
        let has_case = matches!(index, 0 | CASTLING_FIELD);
        fen += &if has_case { field.to_string() } else { field.to_ascii_lowercase() };
        fen.push(' ');
    }
    let fen = fen.trim_end_matches([' ', ',', '.', '"']).replace(text::is_dash, "-");
    (fen, more.join(" ") + operations)
}

/// Applies EPD's `hmvc` and `fmvn`, and returns the other operations.
fn take_counters(operations: &str, setup: &mut Setup) -> String {
    let mut others = String::new();
    for operation in operations.split_inclusive(';') {
        let words: Vec<&str> = operation.trim_end_matches(';').split_whitespace().collect();
        match words[..] {
            ["hmvc", count] if let Ok(count) = count.parse() => setup.halfmoves = count,
            ["fmvn", count] if let Ok(count) = count.parse() => setup.fullmoves = count,
            _ => others += operation,
        }
    }
    if others.contains(char::is_alphanumeric) { others.trim().to_owned() } else { String::new() }
}

/// Tells whether the castling rights are given by the rooks' files, as only Chess960 needs them.
fn names_rook_files(fen: &str) -> bool {
    let rights = fen.split_whitespace().nth(CASTLING_FIELD).unwrap_or_default();
    rights.contains(|c| matches!(c, 'A'..='H' | 'a'..='h'))
}

/// Many programs write `KQkq` whatever the board. It means Chess960 only if that bears out every
/// right, and both sides have one, with their kings on one file.
fn is_plainly_chess960(setup: &Setup) -> bool {
    let position = Position::from_chess960_setup(setup.clone());
    let king_file = |color| setup.board.king_of(color).map(|king| king.file());
    let may_castle = |color: Color| (setup.castling_rights & color.backrank()).any();
    position.is_chess960()
        && position.setup().castling_rights == setup.castling_rights
        && Color::ALL.into_iter().all(may_castle)
        && king_file(Color::White) == king_file(Color::Black)
}
