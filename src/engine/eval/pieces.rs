//! This module evaluates where the pieces stand and what they reach.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{Tally, Term, attacks::Attacks, side::Side, term::role_index, weights::*};
use crate::engine::squares::{ahead, front_span, pawn_attacks, piece_attacks};

/// Counts our king's and pieces' places and mobility, and returns what they and the pawns attack.
#[inline(always)]
pub(super) fn count<const WHITE: bool>(side: &Side<WHITE>, tally: &mut impl Tally) -> Attacks {
    let (us, _) = side.colors();
    let mut ours = Attacks::default();
    ours.add(Role::Pawn, pawn_attacks(us, side.ours(Role::Pawn)));
    ours.add(Role::King, attacks::king_attacks(side.king));
    side.count_placement(Role::King, side.king, tally);
    count_role(side, Role::Knight, &KNIGHT_MOBILITY, &mut ours, tally);
    count_role(side, Role::Bishop, &BISHOP_MOBILITY, &mut ours, tally);
    count_role(side, Role::Rook, &ROOK_MOBILITY, &mut ours, tally);
    count_role(side, Role::Queen, &QUEEN_MOBILITY, &mut ours, tally);
    ours
}

#[inline(always)]
fn count_role<const WHITE: bool>(
    side: &Side<WHITE>,
    role: Role,
    mobility: &Term,
    ours: &mut Attacks,
    tally: &mut impl Tally,
) {
    let (us, them) = side.colors();
    let (board, pawns) = (side.board, side.ours(Role::Pawn));
    let blocked = pawns & ahead(them, board.occupied());
    let open = !(pawn_attacks(them, side.theirs(Role::Pawn)) | blocked | side.king);
    let king_zone = side.their_king_zone();
    // Pieces in a battery see through each other.
    let occupied = board.occupied() ^ side.ours(Role::Queen).with(side.ours(role));
    let piece = role_index(role) - 1;

    tally.add(us, &PAIR, piece, side.ours(role).more_than_one().into());
    for square in side.ours(role) {
        let attacked = piece_attacks(role, square, occupied);
        ours.add(role, attacked);
        side.count_placement(role, square, tally);
        tally.add(us, mobility, (attacked & open).count(), 1);
        tally.add(us, &WITH_PAWNS, piece, pawns.count());
        tally.add(us, &FROM_OWN_KING, piece, square.distance(side.king) as usize);
        tally.add(us, &FROM_THEIR_KING, piece, square.distance(side.their_king) as usize);
        if attacked.intersects(king_zone) {
            ours.king_attackers += 1;
            ours.king_pressure += 1 + (attacked & king_zone).count();
            tally.add(us, &KING_ATTACKER, piece, 1);
        }
        match role {
            Role::Knight | Role::Bishop => count_minor(side, role, square, tally),
            _ => {
                let file = Bitboard::from_file(square.file());
                let case = (piece - 2) * 2 + usize::from(file.is_disjoint(board.pawns()));
                tally.add(us, &OPEN_FILE, case, file.is_disjoint(pawns).into());
            }
        }
    }
}

#[inline(always)]
fn count_minor<const WHITE: bool>(
    side: &Side<WHITE>,
    role: Role,
    square: Square,
    tally: &mut impl Tally,
) {
    let (us, them) = side.colors();
    let (pawns, their_pawns) = (side.ours(Role::Pawn), side.theirs(Role::Pawn));
    let guarded = pawn_attacks(them, their_pawns);
    let is_posted =
        side.rank(square) >= 3 && !(guarded | front_span(them, guarded)).contains(square);
    let is_supported = pawn_attacks(us, pawns).contains(square);
    let piece = role_index(role) - 1;
    tally.add(us, &OUTPOST, piece * 2 + usize::from(is_supported), is_posted.into());
    tally.add(us, &BEHIND_PAWN, piece, ahead(them, side.board.pawns()).contains(square).into());
    if role == Role::Bishop {
        let light = Bitboard::LIGHT_SQUARES;
        let on_shade = pawns & if square.is_light() { light } else { !light };
        let sees = attacks::bishop_attacks(square, side.board.pawns());
        tally.add(us, &BISHOP_PAWNS, 0, on_shade.count());
        tally.add(us, &BISHOP_PAWNS, 1, (on_shade & ahead(them, their_pawns)).count());
        tally.add(us, &LONG_DIAGONAL, 0, (sees & Bitboard::CENTER).more_than_one().into());
    }
}
