//! This module evaluates pawn structure, passed pawns and the king's shelter.

use shakmaty::{Bitboard, Board, Color, File, Role, Square};

use super::{
    Tally,
    term::{count_placement, own_rank},
    weights::*,
};
use crate::engine::squares::{ahead, beside, front_span, pawn_attacks};

/// Counts what depends on the pawns alone, and returns the passed ones.
pub(super) fn count_structure(board: &Board, tally: &mut impl Tally) -> Bitboard {
    let mut passed = Bitboard::EMPTY;
    for side in Color::ALL {
        let (own, theirs) = (board.by_piece(side.pawn()), board.by_piece((!side).pawn()));
        let opposed = front_span(!side, theirs);
        let doubled = front_span(!side, own);
        let flanked = beside(own | doubled | front_span(side, own));
        let supportable = beside(own | front_span(side, own));
        let held_back = ahead(!side, pawn_attacks(!side, theirs));
        let passers = own & !(opposed | beside(opposed) | doubled);
        passed |= passers;

        tally.add(side, &DOUBLED, 0, (own & doubled).count());
        for square in own {
            let rank = own_rank(side, square);
            let is_in = |squares: Bitboard| usize::from(squares.contains(square));
            count_placement(tally, side, Role::Pawn, square);
            tally.add(side, &ISOLATED, is_in(opposed), is_in(!flanked));
            tally.add(side, &BACKWARD, is_in(opposed), is_in(flanked & held_back & !supportable));
            tally.add(side, &PHALANX, rank, is_in(beside(own)));
            tally.add(side, &SUPPORTED, rank, is_in(pawn_attacks(side, own)));
            tally.add(side, &PASSED, rank, is_in(passers));
        }
    }
    passed
}

/// Counts what helps or hinders the side's passed pawns. `contested` squares are the opponent's.
#[inline(always)]
pub(super) fn count_passers(
    board: &Board,
    side: Color,
    passers: Bitboard,
    contested: Bitboard,
    tally: &mut impl Tally,
) {
    let (Some(king), Some(their_king)) = (board.king_of(side), board.king_of(!side)) else {
        return;
    };
    let only_pawns = (board.by_color(!side) & !board.pawns() & !board.kings()).is_empty();
    for square in passers {
        let Some(stop) = ahead(side, square.into()).first() else { continue };
        let rank = own_rank(side, square);
        let free = !(board.occupied() | contested).contains(stop);
        let queening = Square::from_coords(square.file(), (!side).backrank());
        let outruns = only_pawns && their_king.distance(queening) > square.distance(queening) + 1;
        tally.add(side, &PASSED_FREE, rank, usize::from(free));
        tally.add(side, &PASSED_OWN_KING, rank, king.distance(stop) as usize);
        tally.add(side, &PASSED_THEIR_KING, rank, their_king.distance(stop) as usize);
        tally.add(side, &UNSTOPPABLE, 0, usize::from(outruns));
    }
}

/// Counts the nearest pawn of each side on the three files in front of the king.
#[inline(always)]
pub(super) fn count_shelter(board: &Board, side: Color, king: Square, tally: &mut impl Tally) {
    // The pawns are seen from the king, whose rank becomes the lowest.
    let in_front = |owner: Color| {
        let pawns = board.by_piece(owner.pawn());
        side.fold_wb(pawns, pawns.flip_vertical()).0 >> (8 * own_rank(side, king))
    };
    let (own, theirs) = (in_front(side), in_front(!side));
    let middle = (king.file() as u32).clamp(1, 6);
    for file in middle - 1..=middle + 1 {
        let on_file = Bitboard::from_file(File::A).0 << file;
        let distance = |pawns: u64| ((pawns & on_file).trailing_zeros() as usize / 8).min(4);
        tally.add(side, &SHELTER, distance(own), 1);
        tally.add(side, &STORM, distance(theirs), 1);
    }
}
