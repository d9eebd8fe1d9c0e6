//! These are the messages of the manual's appendix C.

use std::fmt;

use super::text::MARK;
use crate::chess::{
    Board, CastlingSide, Color, Move, Piece, Position, WrittenMove, square_from_number,
};

/// A message displays as it is sent, from `CHESS:` on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Waiting,
    Start(Start),
    Game,
    Reject,
    Move(Move),
    /// An opponent who types by hand may send this.
    Castle(CastlingSide),
    Draw,
    OkDraw,
    NoDraw,
    Resign,
    Exit,
}

const WORDS: [(&str, Message); 8] = [
    ("WAITING", Message::Waiting),
    ("GAME", Message::Game),
    ("REJECT", Message::Reject),
    ("DRAW", Message::Draw),
    ("OKDRAW", Message::OkDraw),
    ("NODRAW", Message::NoDraw),
    ("RESIGN", Message::Resign),
    ("EXIT", Message::Exit),
];

impl Message {
    /// Reads what follows `CHESS:`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let castle = |word: &str| match WrittenMove::parse(word.as_bytes())? {
            WrittenMove::Castle(side) => Some(Self::Castle(side)),
            _ => None,
        };
        if let Some(data) = Start::data_of(text) {
            return Start::parse(&data).map(Self::Start);
        }
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [word] => {
                let known = WORDS.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
                known.map(|(_, message)| message).or_else(|| castle(word))
            }
            [word, mv] if word.eq_ignore_ascii_case("MOVE") => {
                mv.parse().ok().map(Self::Move).or_else(|| castle(mv))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{MARK} ")?;
        match self {
            Self::Start(start) => {
                let data = start.summed_part();
                write!(f, "START {data}{:02X}", sum(&data))
            }
            Self::Move(mv) => write!(f, "MOVE {}", mv.to_string().to_ascii_uppercase()),
            Self::Castle(CastlingSide::KingSide) => f.write_str("MOVE O-O"),
            Self::Castle(CastlingSide::QueenSide) => f.write_str("MOVE O-O-O"),
            _ => {
                let (name, _) =
                    WORDS.into_iter().find(|(_, word)| word == self).ok_or(fmt::Error)?;
                f.write_str(name)
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    pub first: Color,
    pub sender: Color,
    pub offers_checked: bool,
    pub board: Board,
}

impl Start {
    /// The data are three digits, 64 squares and the sum.
    pub const LENGTH: usize = 69;

    pub fn position(&self) -> Position {
        Position::from_board(self.board.clone(), self.first)
    }

    /// Returns what follows the word START, without blanks.
    pub(super) fn data_of(text: &str) -> Option<String> {
        let mut words = text.split_whitespace();
        words.next()?.eq_ignore_ascii_case("START").then(|| words.collect())
    }

    pub(super) fn parse(data: &str) -> Option<Self> {
        let (summed, stated) = data.split_at_checked(Self::LENGTH - 2)?;
        let [first, sender, offer @ (b'1' | b'2'), squares @ ..] = summed.as_bytes() else {
            return None;
        };
        let color =
            |digit: &u8| matches!(digit, b'1' | b'2').then(|| Color::from_white(*digit == b'2'));
        let mut board = Board::empty();
        for (number, letter) in (0..).zip(squares).filter(|(_, letter)| **letter != b'.') {
            board.set_piece_at(square_from_number(number)?, Piece::from_char(char::from(*letter))?);
        }
        let start = Self {
            first: color(first)?,
            sender: color(sender)?,
            offers_checked: *offer == b'2',
            board,
        };
        stated.eq_ignore_ascii_case(&format!("{:02X}", sum(summed))).then_some(start)
    }

    fn summed_part(&self) -> String {
        let digits = [self.first.is_white(), self.sender.is_white(), self.offers_checked];
        let squares = (0..64).filter_map(square_from_number);
        let letters = squares.map(|square| self.board.piece_at(square).map_or('.', Piece::char));
        digits.into_iter().map(|two| if two { '2' } else { '1' }).chain(letters).collect()
    }
}

fn sum(text: &str) -> u8 {
    text.bytes().fold(0, u8::wrapping_add)
}
