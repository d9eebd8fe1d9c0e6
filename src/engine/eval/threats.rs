//! This module evaluates what one side threatens, and the room that it has.

use shakmaty::{Bitboard, Rank, Role, attacks};

use super::{Tally, attacks::Attacks, side::Side, term::role_index, weights::*};
use crate::engine::squares::{ahead, pawn_attacks};

#[inline(always)]
pub(super) fn count<const WHITE: bool>(
    side: &Side<WHITE>,
    [ours, theirs]: [&Attacks; 2],
    tally: &mut impl Tally,
) {
    let (us, them) = side.colors();
    let board = side.board;
    let men = board.by_color(them) & !board.kings();
    let well_guarded = theirs.by_role.pawn | (theirs.twice & !ours.twice);

    for square in men & ours.all & !(board.pawns() & well_guarded) {
        let is_in = |squares: Bitboard| usize::from(squares.contains(square));
        let by = &ours.by_role;
        let minors = by.pawn | by.knight | by.bishop;
        // The cheapest attacker counts: the first of these sets that holds the square.
        let cheapest = 5
            - is_in(by.pawn)
            - is_in(by.pawn | by.knight)
            - is_in(minors)
            - is_in(minors | by.rook)
            - is_in(minors | by.rook | by.queen);
        let victim = board.role_at(square).map_or(0, role_index);
        let term = if theirs.all.contains(square) { &THREAT } else { &THREAT_ON_LOOSE };
        tally.add(us, term, cheapest * 5 + victim, 1);
    }

    let empty = !board.occupied();
    let steps = ahead(us, side.ours(Role::Pawn)) & empty;
    let third_rank = Bitboard::from_rank(us.relative_rank(Rank::Third));
    let pushes = steps | (ahead(us, steps & third_rank) & empty);
    let safe_pushes = pushes & !theirs.by_role.pawn & (ours.all | !theirs.all);
    let pushed_at = pawn_attacks(us, safe_pushes) & men & !board.pawns();
    tally.add(us, &PUSH_THREAT, 0, pushed_at.count());

    for queen in side.theirs(Role::Queen) {
        let safe = !board.by_color(us) & !well_guarded;
        let by_knight = ours.by_role.knight & attacks::knight_attacks(queen);
        let by_bishop = ours.by_role.bishop & attacks::bishop_attacks(queen, board.occupied());
        let by_rook = ours.by_role.rook & attacks::rook_attacks(queen, board.occupied());
        tally.add(us, &QUEEN_CHASE, 0, by_knight.intersects(safe).into());
        tally.add(us, &QUEEN_CHASE, 1, by_bishop.intersects(safe & ours.twice).into());
        tally.add(us, &QUEEN_CHASE, 2, by_rook.intersects(safe & ours.twice).into());
    }
    tally.add(us, &CONTESTED, 0, (ours.all & theirs.all & !well_guarded).count());
}
