//! This module evaluates pawn structure and passed pawns.

use shakmaty::{Bitboard, Role, Square};

use super::{Tally, attacks::Attacks, side::Side, weights::*};
use crate::engine::squares::{ahead, beside, front_span, pawn_attacks};

/// Counts what depends only on the pawns and on our king's wing, and returns the passed pawns.
pub(super) fn count_structure<const WHITE: bool>(
    side: &Side<WHITE>,
    tally: &mut impl Tally,
) -> Bitboard {
    let (us, them) = side.colors();
    let (own, theirs) = (side.ours(Role::Pawn), side.theirs(Role::Pawn));
    let opposed = front_span(them, theirs);
    let doubled = front_span(them, own);
    let flanked = beside(own | doubled | front_span(us, own));
    let supportable = beside(own | front_span(us, own));
    let held_back = ahead(them, pawn_attacks(them, theirs));
    let (phalanx, supported) = (beside(own), pawn_attacks(us, own));
    let passers = own & !(opposed | beside(opposed) | doubled);
    let candidates = own & !(opposed | doubled | passers) & (phalanx | supported);

    for square in own {
        let rank = side.rank(square);
        let is_in = |squares: Bitboard| usize::from(squares.contains(square));
        let from_edge = (square.file() as usize).min(7 - square.file() as usize);
        side.count_placement(Role::Pawn, square, tally);
        tally.add(us, &DOUBLED, is_in(flanked), is_in(doubled));
        tally.add(us, &ISOLATED, is_in(opposed) * 4 + from_edge, is_in(!flanked));
        tally.add(us, &BACKWARD, is_in(opposed), is_in(flanked & held_back & !supportable));
        tally.add(us, &PHALANX, rank, is_in(phalanx));
        tally.add(us, &SUPPORTED, rank, is_in(supported));
        tally.add(us, &BLOCKED, rank, is_in(ahead(them, theirs)));
        tally.add(us, &CANDIDATE, rank, is_in(candidates));
        tally.add(us, &PASSED, rank, is_in(passers));
        tally.add(us, &PASSED_FILE, from_edge, is_in(passers));
    }
    passers
}

/// Counts what helps or hinders our passed pawns.
#[inline(always)]
pub(super) fn count_passers<const WHITE: bool>(
    side: &Side<WHITE>,
    passers: Bitboard,
    [ours, theirs]: [&Attacks; 2],
    tally: &mut impl Tally,
) {
    let (us, them) = side.colors();
    let Side { board, king, their_king } = *side;
    let only_pawns = (board.by_color(them) & !board.pawns() & !board.kings()).is_empty();
    for square in passers {
        let Some(stop) = ahead(us, square.into()).first() else { continue };
        let rank = side.rank(square);
        let (path, behind) = (front_span(us, square.into()), front_span(them, square.into()));
        let queening = Square::from_coords(square.file(), them.backrank());
        let outruns = only_pawns && their_king.distance(queening) > square.distance(queening) + 1;
        let is_clear = path.is_disjoint(theirs.all | board.by_color(them));
        let mut add = |term, count: usize| tally.add(us, term, rank, count);
        add(&PASSED_BLOCKED, board.occupied().contains(stop).into());
        add(&PASSED_FREE, (!(board.occupied() | theirs.all).contains(stop)).into());
        add(&PASSED_CLEAR, is_clear.into());
        add(&PASSED_ESCORTED, ours.all.contains(stop).into());
        add(&PASSED_OWN_KING, king.distance(stop) as usize);
        add(&PASSED_THEIR_KING, their_king.distance(stop) as usize);
        tally.add(us, &ROOK_BEHIND, 0, behind.intersects(side.ours(Role::Rook)).into());
        tally.add(us, &ROOK_BEHIND, 1, behind.intersects(side.theirs(Role::Rook)).into());
        tally.add(us, &UNSTOPPABLE, 0, outruns.into());
    }
}
