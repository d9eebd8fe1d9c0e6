//! A move as played has two squares and perhaps a promotion, and may be illegal.

use std::{fmt, str::FromStr};

use shakmaty::{CastlingSide, Color, File, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not a move")]
pub struct ParseMoveError;

/// A move is read and shown in UCI's form, as `e7e8q`. Castling is the king's move by two files,
/// or onto its rook where only Chess960 allows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Move {
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to, promotion: None }
    }

    pub fn castle(color: Color, side: CastlingSide) -> Self {
        Self::new(Square::from_coords(File::E, color.backrank()), side.king_to(color))
    }

    /// Appends what `Display` writes. A save has thousands of moves to spell.
    pub fn spell(self, text: &mut String) {
        for square in [self.from, self.to] {
            text.push(square.file().char());
            text.push(square.rank().char());
        }
        if let Some(role) = self.promotion {
            text.push(role.char());
        }
    }
}

impl From<shakmaty::Move> for Move {
    fn from(legal: shakmaty::Move) -> Self {
        let to = match legal {
            // shakmaty always castles onto the rook's square.
            shakmaty::Move::Castle { king, rook } if king.file() == File::E => match rook.file() {
                File::A => Square::from_coords(File::C, king.rank()),
                File::H => Square::from_coords(File::G, king.rank()),
                _ => rook,
            },
            _ => legal.to(),
        };
        Self { from: legal.from().unwrap_or(to), to, promotion: legal.promotion() }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.spell(&mut text);
        f.write_str(&text)
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    /// Takes either letter case.
    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let square = |name: &[u8]| Square::from_ascii(name).map_err(|_| ParseMoveError);
        let text = text.to_ascii_lowercase();
        let (squares, letter) = text.as_bytes().split_at_checked(4).ok_or(ParseMoveError)?;
        let promotion = match letter {
            [] => None,
            [letter @ (b'q' | b'r' | b'b' | b'n')] => Role::from_char(char::from(*letter)),
            _ => return Err(ParseMoveError),
        };
        Ok(Self { from: square(&squares[..2])?, to: square(&squares[2..])?, promotion })
    }
}

/// CCHESS and Javachess number the squares from 0 for a8 to 63 for h1.
pub fn square_number(square: Square) -> u8 {
    u8::from(square.flip_vertical())
}

pub fn square_from_number(number: u8) -> Option<Square> {
    Square::try_from(number).ok().map(Square::flip_vertical)
}
