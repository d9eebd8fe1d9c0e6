//! In these endings the sum of the terms misleads.

use shakmaty::{Bitboard, Board, Color, File, Role, Square};

use crate::engine::squares::front_span;

/// This is added for a lone king's sure defeat, so that the search heads for it.
const WON: i32 = 900;
/// Winning chances are measured out of this.
pub(super) const FULL: i32 = 64;
/// No ending with more men than this is treated specially.
const MOST_MEN: usize = 18;

/// Returns the value for White if one side has a lone king and the other can mate it. Only material
/// and the mating net count then: mobility and the like would distract from it.
pub fn against_lone_king(board: &Board) -> Option<i32> {
    let weak = Color::ALL.into_iter().find(|side| !board.by_color(*side).more_than_one())?;
    let (king, weak_king) = (board.king_of(!weak)?, board.king_of(weak)?);
    if piece_material(board, !weak) < 5 || winning_chances(board, !weak) < FULL {
        return None;
    }
    let material = 100 * (piece_material(board, !weak) + board.pawns().count() as i32);
    let advance = |pawn: Square| 10 * (!weak).relative_rank(pawn.rank()) as i32;
    let advance: i32 = board.pawns().into_iter().map(advance).sum();
    Some(weak.fold_wb(-1, 1) * (WON + material + advance + mop_up(board, king, weak_king)))
}

/// Returns how much the endgame weights count for the side that they favour, out of `FULL`. The
/// fewer pawns it has, the more easily the opponent trades into a draw.
pub(super) fn pawn_reserve(board: &Board, strong: Color) -> i32 {
    let pawns = board.by_piece(strong.pawn());
    let missing = (7 - pawns.count() as i32).max(0);
    let on_one_wing = pawns.is_disjoint(Bitboard::WEST) || pawns.is_disjoint(Bitboard::EAST);
    FULL - missing * missing / 2 - 6 * i32::from(on_one_wing)
}

/// Returns the pieces' worth in pawns.
fn piece_material(board: &Board, side: Color) -> i32 {
    let count = |role: Role| board.by_piece(role.of(side)).count() as i32;
    3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
}

/// Rewards driving the lone king to a corner where it can be mated, with our king close by.
fn mop_up(board: &Board, king: Square, lone_king: Square) -> i32 {
    let distance =
        |a: Square, b: Square| (a.file().distance(b.file()) + a.rank().distance(b.rank())) as i32;
    // With a bishop and a knight, only the corners of the bishop's shade will do.
    let corners = match board.bishops().single_square() {
        Some(bishop) if board.rooks_and_queens().is_empty() => Bitboard::CORNERS & shade(bishop),
        _ => Bitboard::CORNERS,
    };
    let to_corner =
        corners.into_iter().map(|corner| distance(lone_king, corner)).min().unwrap_or(0);
    let on_edge = i32::from(Bitboard::EDGES.contains(lone_king));
    30 * (7 - to_corner) + 20 * on_edge + 10 * (14 - distance(king, lone_king))
}

fn shade(square: Square) -> Bitboard {
    if square.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES }
}

/// Returns how much of its advantage the side can hope to turn into a win, out of `FULL`.
pub(super) fn winning_chances(board: &Board, strong: Color) -> i32 {
    if board.occupied().count() > MOST_MEN {
        return FULL;
    }
    let Some(weak_king) = board.king_of(!strong) else { return FULL };
    let (own, theirs) = (piece_material(board, strong), piece_material(board, !strong));
    let pawns = board.by_piece(strong.pawn());
    let pieces = board.by_color(strong) & !board.kings() & !pawns;
    let bishop = (pieces & board.bishops()).single_square();
    if pawns.is_empty() {
        let two_knights = own == 6 && pieces.is_subset(board.knights());
        return match own {
            ..=3 => 0,
            _ if two_knights => FULL / 16,
            _ if own - theirs <= 3 => FULL / 5,
            _ => FULL,
        };
    }
    // Rook pawns cannot drive a king from a corner that their bishop does not cover.
    if let Some(file) = [File::A, File::H].into_iter().find(|file| pawns.is_subset(*file)) {
        let corner = Square::from_coords(file, (!strong).backrank());
        let wrong_bishop = own == 3 && bishop.is_some_and(|at| !shade(at).contains(corner));
        if (own == 0 || wrong_bishop) && weak_king.distance(corner) <= 1 {
            return FULL / 16;
        }
    }
    let blockaded = !pawns.more_than_one() && front_span(strong, pawns).contains(weak_king);
    let their_bishop = board.by_piece((!strong).bishop()).single_square();
    let opposite = bishop.zip(their_bishop).is_some_and(|(a, b)| a.is_light() != b.is_light());
    if own <= theirs && (blockaded || (opposite && theirs == 3)) { FULL / 2 } else { FULL }
}
