//! The evaluation and the search both ask for these sets of squares.

use shakmaty::{Bitboard, Color, File, Role, Square, attacks};

pub(super) fn ahead(side: Color, squares: Bitboard) -> Bitboard {
    side.fold_wb(Bitboard(squares.0 << 8), Bitboard(squares.0 >> 8))
}

pub(super) fn beside(squares: Bitboard) -> Bitboard {
    Bitboard(squares.without(File::H).0 << 1 | squares.without(File::A).0 >> 1)
}

pub(super) fn pawn_attacks(side: Color, pawns: Bitboard) -> Bitboard {
    beside(ahead(side, pawns))
}

/// Returns every square in front of one of these.
pub(super) fn front_span(side: Color, squares: Bitboard) -> Bitboard {
    let spread = |bits: u64, by: u32| bits | side.fold_wb(bits << by, bits >> by);
    Bitboard([8, 16, 32].into_iter().fold(ahead(side, squares).0, spread))
}

/// This does what `attacks::attacks` does, which is never inlined and so too slow here. It is not
/// for pawns.
#[inline(always)]
pub(super) fn piece_attacks(role: Role, square: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Knight => attacks::knight_attacks(square),
        Role::Bishop => attacks::bishop_attacks(square, occupied),
        Role::Rook => attacks::rook_attacks(square, occupied),
        Role::Queen => attacks::queen_attacks(square, occupied),
        Role::King | Role::Pawn => attacks::king_attacks(square),
    }
}
