//! A node is a position in the search tree, with its key kept up to date move by move.

use shakmaty::{
    Bitboard, CastlingSide, Chess, Color, EnPassantMode, Move, Piece, Position as _, Role, Square,
    zobrist::{Zobrist64, ZobristValue as _},
};

use crate::engine::squares::{pawn_attacks, piece_attacks};

#[derive(Clone)]
pub(super) struct Node {
    pub chess: Chess,
    pub key: u64,
    pub in_check: bool,
}

/// Returns a key that is equal for positions that count as the same in the repetition rule.
pub fn key_of(chess: &Chess) -> u64 {
    chess.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

impl Node {
    pub fn new(chess: Chess) -> Self {
        Self { key: key_of(&chess), in_check: chess.is_check(), chess }
    }

    #[inline]
    pub fn after(&self, mv: Move) -> Self {
        let mut chess = self.chess.clone();
        chess.play_unchecked(mv);
        // shakmaty's own update gives up on king moves and double steps, which are common.
        let key = match mv {
            Move::Normal { .. } => self.likely_key_after(mv) ^ rights_change(&self.chess, &chess),
            _ => key_of(&chess),
        };
        Self { key, in_check: chess.is_check(), chess }
    }

    /// The key is right unless castling or en passant has to do with the move.
    #[inline]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let Move::Normal { role, from, capture, to, promotion } = mv else { return self.key };
        let mover = self.chess.turn();
        self.key
            ^ Zobrist64::zobrist_for_white_turn().0
            ^ piece_key(from, role.of(mover))
            ^ piece_key(to, promotion.unwrap_or(role).of(mover))
            ^ capture.map_or(0, |victim| piece_key(to, victim.of(!mover)))
    }

    /// Returns the same position with the other side to move.
    pub fn after_null_move(&self) -> Option<Self> {
        let chess = self.chess.clone().swap_turn().ok()?;
        let change = Zobrist64::zobrist_for_white_turn().0 ^ rights_change(&self.chess, &chess);
        Some(Self { key: self.key ^ change, in_check: false, chess })
    }

    /// Near the fifty-move limit, a value that was found with another count of moves may not hold.
    pub fn nears_fifty_moves(&self) -> bool {
        self.chess.halfmoves() >= 88
    }

    /// An advantage is worth less as the fifty-move rule draws near.
    pub fn faded(&self, eval: i32) -> i32 {
        eval * (256 - self.chess.halfmoves().min(100) as i32) / 256
    }

    /// Returns the squares that the opponent attacks.
    pub fn attacked(&self) -> Bitboard {
        let (chess, occupied) = (&self.chess, self.chess.board().occupied());
        let mut attacked = pawn_attacks(!chess.turn(), chess.their(Role::Pawn));
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            for from in chess.their(role) {
                attacked |= piece_attacks(role, from, occupied);
            }
        }
        attacked
    }

    /// Returns whether the mover has more than king and pawns, and so is hardly in zugzwang.
    pub fn has_pieces(&self) -> bool {
        (self.chess.us() & !self.chess.board().by_role(Role::Pawn)).more_than_one()
    }
}

fn piece_key(square: Square, piece: Piece) -> u64 {
    Zobrist64::zobrist_for_piece(square, piece).0
}

/// Returns what castling and en passant add to the change of the key.
#[inline]
fn rights_change(before: &Chess, after: &Chess) -> u64 {
    let mut change = Zobrist64::default();
    for chess in [before, after] {
        if chess.maybe_ep_square().is_some()
            && let Some(square) = chess.legal_ep_square()
        {
            change ^= Zobrist64::zobrist_for_en_passant_file(square.file());
        }
    }
    for rook in before.castles().castling_rights() ^ after.castles().castling_rights() {
        let owner = Color::from_white(rook <= Square::H1);
        let side = CastlingSide::from_king_side(Some(rook) > before.board().king_of(owner));
        change ^= Zobrist64::zobrist_for_castling_right(owner, side);
    }
    change.0
}
