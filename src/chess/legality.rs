//! Whether the rules allow a move, and the reason in plain words when they do not.

use shakmaty::{Bitboard, Position as _, PositionErrorKinds, Rank, Role, Square, attacks};

use super::{Move, Position, role_name};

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

/// Why the rules of chess do not cover a position.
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

impl Position {
    pub fn legality(&self, mv: Move) -> Legality {
        match self.rules() {
            Err(_) => Legality::Unknown,
            Ok(_) if self.legal_move(mv).is_some() => Legality::Legal,
            Ok(chess) => Legality::Illegal(match self.obstacle(mv) {
                Some(obstacle) => obstacle,
                None if self.castling_side(mv).is_some() => Illegal::CastlesInCheck,
                None if chess.is_check() => Illegal::StillInCheck,
                None => Illegal::IntoCheck,
            }),
        }
    }

    /// What stops the move, leaving checks aside.
    pub fn obstacle(&self, mv: Move) -> Option<Illegal> {
        let Move { from, to, .. } = mv;
        let board = self.board();
        let Some(piece) = board.piece_at(from).filter(|piece| piece.color == self.turn()) else {
            return Some(Illegal::NoPiece(from));
        };
        let blocked = |path: Bitboard| (path & board.occupied()).any().then_some(Illegal::Blocked);

        if let Some(side) = self.castling_side(mv) {
            let rooks = self.setup().castling_rights & from.rank();
            return match rooks.into_iter().find(|rook| (*rook > from) == side.is_king_side()) {
                Some(rook) => blocked(attacks::between(from, rook)),
                None => Some(Illegal::NoCastlingRight),
            };
        }
        if board.color_at(to) == Some(piece.color) {
            return Some(Illegal::OwnPiece(to));
        }
        let in_range = attacks::attacks(from, piece, Bitboard::EMPTY).contains(to);
        match piece.role {
            Role::Pawn if in_range => {
                let victim = board.occupied().contains(to) || self.setup().ep_square == Some(to);
                (!victim).then_some(Illegal::NothingToCapture)
            }
            Role::Pawn => {
                let ahead = piece.color.fold_wb(8, -8);
                let at_home = from.rank() == piece.color.relative_rank(Rank::Second);
                let pushes = from.offset(ahead) == Some(to)
                    || (at_home && from.offset(2 * ahead) == Some(to));
                if pushes {
                    blocked(attacks::between(from, to) | to)
                } else {
                    Some(Illegal::NotItsMove(Role::Pawn))
                }
            }
            _ if in_range => blocked(attacks::between(from, to)),
            role => Some(Illegal::NotItsMove(role)),
        }
    }
}
