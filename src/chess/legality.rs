//! This module says whether the rules allow a move, and gives the reason when they do not.

use shakmaty::{PositionErrorKinds, Role, Square};

use super::role_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    Legal,
    Illegal(Illegal),
    /// The position is not one that the rules cover.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("the mover has no piece on {0}")]
    NoPiece(Square),
    #[error("a piece of the same colour stands on {0}")]
    OwnPiece(Square),
    #[error("a {} does not move that way", role_name(*.0))]
    NotItsMove(Role),
    #[error("the way is blocked")]
    Blocked,
    #[error("a pawn goes diagonally only to capture")]
    NothingToCapture,
    #[error("the king would be in check")]
    IntoCheck,
    #[error("the king would still be in check")]
    StillInCheck,
    #[error("the right to castle on that side is gone")]
    NoCastlingRight,
    #[error("the king may not castle out of, through or into check")]
    CastlesInCheck,
}

/// This says why the rules of chess do not cover a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error("each side needs exactly one king")]
    Kings,
    #[error("a pawn stands on the first or last rank")]
    PawnOnBackRank,
    #[error("the side that is not to move is in check")]
    OppositeCheck,
    #[error("a side has more pieces than a game can give it")]
    TooMuchMaterial,
}

impl From<PositionErrorKinds> for Unplayable {
    fn from(kinds: PositionErrorKinds) -> Self {
        if kinds.intersects(PositionErrorKinds::MISSING_KING | PositionErrorKinds::TOO_MANY_KINGS) {
            Self::Kings
        } else if kinds.contains(PositionErrorKinds::PAWNS_ON_BACKRANK) {
            Self::PawnOnBackRank
        } else if kinds.contains(PositionErrorKinds::OPPOSITE_CHECK) {
            Self::OppositeCheck
        } else {
            Self::TooMuchMaterial
        }
    }
}
