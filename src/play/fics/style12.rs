//! The servers' style 12 gives the board as one line of fields.

use std::{num::NonZeroU32, time::Duration};

use shakmaty::{Bitboard, Setup};

use crate::chess::{Board, ByColor, Color, File, Piece, Position, Rank, Square};

/// Lasker sends this many fields after `<12>`, and other servers more.
const FIELDS: usize = 31;
/// No game is longer, and no clock shows more.
const MOST_MOVES: u32 = 10_000;
const MOST_TIME: Duration = Duration::from_secs(1000 * 3600);

/// This says what we have to do with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Playing(Color),
    Watching,
    /// This is an examined game or a lone position.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style12 {
    pub number: u32,
    pub names: ByColor<String>,
    pub relation: Relation,
    pub position: Position,
    pub minutes: u16,
    pub increment: u16,
    pub left: ByColor<Duration>,
    pub is_clock_running: bool,
    /// This is in standard algebraic notation.
    pub last_move: Option<String>,
}

impl Style12 {
    /// Reads what follows `<12>`. The fields are numbered from 1, as in the server's help.
    pub fn parse(text: &str) -> Option<Self> {
        let fields: Vec<&str> = text.split_whitespace().take(FIELDS).collect();
        if fields.len() < FIELDS {
            return None;
        }
        let field = |number: usize| fields[number - 1];
        let turn = match field(9) {
            "W" => Color::White,
            "B" => Color::Black,
            _ => return None,
        };
        let fullmoves: NonZeroU32 = field(26).parse().ok()?;
        if fullmoves.get() > MOST_MOVES {
            return None;
        }
        let mut castling_rights = Bitboard::EMPTY;
        for (number, rook) in (11..).zip([Square::H1, Square::A1, Square::H8, Square::A8]) {
            castling_rights.set(rook, field(number) == "1");
        }
        // Lasker leaves any number in field 10 after castling, so only a pawn's move counts.
        let ep_square = match field(10).parse() {
            Ok(file @ 0..8) if field(27).starts_with("P/") => {
                Some(Square::from_coords(File::new(file), turn.fold_wb(Rank::Sixth, Rank::Third)))
            }
            _ => None,
        };
        let position = Position::from_setup(Setup {
            board: board(&fields[..8])?,
            turn,
            castling_rights,
            ep_square,
            halfmoves: field(15).parse().unwrap_or(0),
            fullmoves,
            ..Setup::empty()
        });
        // Lasker agrees to send milliseconds and then sends seconds. The move's time tells which.
        let unit = Duration::from_millis(if field(28).contains('.') { 1 } else { 1000 });
        let left = |number: usize| {
            let count = field(number).parse::<i64>().ok()?.clamp(0, u32::MAX.into());
            Some((unit * count as u32).min(MOST_TIME))
        };
        Some(Self {
            number: field(16).parse().ok()?,
            names: ByColor { white: field(17).to_owned(), black: field(18).to_owned() },
            relation: match field(19) {
                "1" => Relation::Playing(turn),
                "-1" => Relation::Playing(!turn),
                "0" => Relation::Watching,
                _ => Relation::Other,
            },
            position,
            minutes: field(20).parse().ok()?,
            increment: field(21).parse().ok()?,
            left: ByColor { white: left(24)?, black: left(25)? },
            is_clock_running: field(31) == "1",
            last_move: (field(29) != "none").then(|| field(29).to_owned()),
        })
    }
}

/// The ranks come from the eighth to the first, whichever side is shown at the bottom.
fn board(ranks: &[&str]) -> Option<Board> {
    let mut board = Board::empty();
    for (text, rank) in ranks.iter().zip(Rank::ALL.into_iter().rev()) {
        if text.len() != File::ALL.len() {
            return None;
        }
        for (letter, file) in text.chars().zip(File::ALL) {
            if letter != '-' {
                board.set_piece_at(Square::from_coords(file, rank), Piece::from_char(letter)?);
            }
        }
    }
    Some(board)
}

/// Returns how many moves of either side lead to this position, by its move number.
pub fn ply_of(position: &Position) -> usize {
    (position.move_number() as usize - 1) * 2 + position.turn().fold_wb(0, 1)
}
