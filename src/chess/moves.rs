//! A move as played: two squares and perhaps a promotion, legal or not.

use std::{fmt, str::FromStr};

use shakmaty::{CastlingSide, Color, File, Role, Square};

use super::NotationError;

/// Castling is the king's move. Reads and displays in UCI form, as `e7e8q`.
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
}

impl From<shakmaty::Move> for Move {
    fn from(legal: shakmaty::Move) -> Self {
        // shakmaty castles onto the rook's square.
        let to = match legal.castling_side() {
            Some(side) => Square::from_coords(side.king_to_file(), legal.to().rank()),
            None => legal.to(),
        };
        Self { from: legal.from().unwrap_or(to), to, promotion: legal.promotion() }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |role| write!(f, "{}", role.char()))
    }
}

impl FromStr for Move {
    type Err = NotationError;

    /// Takes either letter case.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let square = |name: &[u8]| Square::from_ascii(name).map_err(|_| NotationError::NotAMove);
        let text = text.to_ascii_lowercase();
        let (squares, letter) =
            text.as_bytes().split_at_checked(4).ok_or(NotationError::NotAMove)?;
        let promotion = match letter {
            [] => None,
            [letter @ (b'q' | b'r' | b'b' | b'n')] => Role::from_char(char::from(*letter)),
            _ => return Err(NotationError::NotAMove),
        };
        Ok(Self { from: square(&squares[..2])?, to: square(&squares[2..])?, promotion })
    }
}

/// The numbering of CCHESS and Javachess: 0 is a8 and 63 is h1.
pub fn square_number(square: Square) -> u8 {
    u8::from(square.flip_vertical())
}

pub fn square_from_number(number: u8) -> Option<Square> {
    Square::try_from(number).ok().map(Square::flip_vertical)
}
