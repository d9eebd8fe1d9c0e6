//! This module evaluates our king's shelter, and our attack on theirs.

use shakmaty::{Bitboard, File, Role, attacks};

use super::{Tally, attacks::Attacks, side::Side, weights::*};

/// Counts the nearest pawn of each side on the three files in front of our king.
#[inline(always)]
pub(super) fn count_shelter<const WHITE: bool>(side: &Side<WHITE>, tally: &mut impl Tally) {
    let (us, _) = side.colors();
    // The pawns are seen from the king, whose rank becomes the lowest.
    let in_front =
        |pawns: Bitboard| us.fold_wb(pawns, pawns.flip_vertical()).0 >> (8 * side.rank(side.king));
    let (own, theirs) = (in_front(side.ours(Role::Pawn)), in_front(side.theirs(Role::Pawn)));
    let middle = (side.king.file() as usize).clamp(1, 6);
    for from_edge in 0..3 {
        let file =
            if side.is_on_queenside() { middle - 1 + from_edge } else { middle + 1 - from_edge };
        let on_file = Bitboard::from_file(File::A).0 << file;
        let distance = |pawns: u64| ((pawns & on_file).trailing_zeros() as usize / 8).min(5);
        let (shelter, storm) = (distance(own), distance(theirs));
        tally.add(us, &SHELTER, from_edge * 6 + shelter, 1);
        tally.add(us, &STORM, from_edge * 6 + storm, 1);
        tally.add(us, &STORM_BLOCKED, storm, (storm == shelter + 1).into());
    }
}

/// Counts our attack on their king. The terms have one set of cases without our queen and one with her.
#[inline(always)]
pub(super) fn count_attack<const WHITE: bool>(
    side: &Side<WHITE>,
    [ours, theirs]: [&Attacks; 2],
    tally: &mut impl Tally,
) {
    let (us, them) = side.colors();
    let Side { board, their_king, .. } = *side;
    let queen = usize::from(side.ours(Role::Queen).any());
    let by = &theirs.by_role;
    let weak = ours.all & !theirs.twice & (!theirs.all | by.king | by.queen);
    let safe = !theirs.all | (weak & ours.twice);

    let diagonal = attacks::bishop_attacks(their_king, board.occupied());
    let straight = attacks::rook_attacks(their_king, board.occupied());
    let checks = [
        ours.by_role.knight & attacks::knight_attacks(their_king),
        ours.by_role.bishop & diagonal,
        ours.by_role.rook & straight,
        ours.by_role.queen & (diagonal | straight),
    ];
    // A check is worth more the more pieces stand ready to follow it up.
    let force = queen * (1 + ours.king_attackers.min(3));
    for (piece, squares) in checks.into_iter().enumerate() {
        let squares = squares & !board.by_color(us);
        tally.add(us, &CHECK, piece, squares.any().into());
        tally.add(us, &SAFE_CHECK, force * 4 + piece, squares.intersects(safe).into());
    }
    tally.add(us, &KING_PRESSURE, queen * 12 + (ours.king_pressure / 2).min(11), 1);
    tally.add(us, &WEAK_SQUARES, force, (weak & by.king).count());
    let flights = by.king & !board.by_color(them) & !ours.all;
    tally.add(us, &FLIGHTS, queen * 4 + flights.count().min(3), 1);
    tally.add(us, &KING_EXPOSED, queen, (diagonal | straight).count());

    let snipers = (attacks::bishop_attacks(their_king, Bitboard::EMPTY)
        & board.bishops_and_queens())
        | (attacks::rook_attacks(their_king, Bitboard::EMPTY) & board.rooks_and_queens());
    for sniper in snipers & board.by_color(us) {
        let between = attacks::between(sniper, their_king) & board.occupied();
        if between.any() && !between.more_than_one() {
            let is_ours = usize::from(between.intersects(board.by_color(us)));
            tally.add(us, &PIN, is_ours * 2 + usize::from(between.intersects(board.pawns())), 1);
        }
    }
}
