//! In these endings the sum of the terms misleads.

use shakmaty::{Bitboard, Board, Color, File, Role, Square};

use crate::engine::squares::front_span;

/// This is added for a lone king's sure defeat, so that the search heads for it.
const WON: i32 = 600;
/// Winning chances are measured out of this.
const FULL: i32 = 16;
/// No ending with more men than this is treated specially.
const MOST_MEN: usize = 18;

/// Returns whether the terms alone decide the value, whoever is ahead.
pub fn is_ordinary(board: &Board) -> bool {
    [-100, 100].into_iter().all(|value| adjust(board, value) == value)
}

/// Corrects a value that is from White's point of view.
pub(super) fn adjust(board: &Board, value: i32) -> i32 {
    if board.occupied().count() > MOST_MEN {
        return value;
    }
    let strong = Color::from_white(value > 0);
    let (Some(king), Some(weak_king)) = (board.king_of(strong), board.king_of(!strong)) else {
        return value;
    };
    let scale = winning_chances(board, strong, weak_king);
    let lone_king = !board.by_color(!strong).more_than_one();
    if lone_king && scale == FULL && piece_material(board, strong) >= 5 {
        // Only material and the mating net count: mobility and the like would distract from it.
        let material = 100 * (piece_material(board, strong) + board.pawns().count() as i32);
        let advance = |pawn: Square| 10 * strong.relative_rank(pawn.rank()) as i32;
        let advance: i32 = board.pawns().into_iter().map(advance).sum();
        return value.signum() * (WON + material + advance + mop_up(board, king, weak_king));
    }
    value * scale / FULL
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
fn winning_chances(board: &Board, strong: Color, weak_king: Square) -> i32 {
    let (own, theirs) = (piece_material(board, strong), piece_material(board, !strong));
    let pawns = board.by_piece(strong.pawn());
    let pieces = board.by_color(strong) & !board.kings() & !pawns;
    let bishop = (pieces & board.bishops()).single_square();
    if pawns.is_empty() {
        let two_knights = own == 6 && pieces.is_subset(board.knights());
        return match own {
            ..=3 => 0,
            _ if two_knights => 1,
            _ if own - theirs <= 3 => 3,
            _ => FULL,
        };
    }
    // Rook pawns cannot drive a king from a corner that their bishop does not cover.
    if let Some(file) = [File::A, File::H].into_iter().find(|file| pawns.is_subset(*file)) {
        let corner = Square::from_coords(file, (!strong).backrank());
        let wrong_bishop = own == 3 && bishop.is_some_and(|at| !shade(at).contains(corner));
        if (own == 0 || wrong_bishop) && weak_king.distance(corner) <= 1 {
            return 1;
        }
    }
    let blockaded = !pawns.more_than_one() && front_span(strong, pawns).contains(weak_king);
    let their_bishop = board.by_piece((!strong).bishop()).single_square();
    let opposite = bishop.zip(their_bishop).is_some_and(|(a, b)| a.is_light() != b.is_light());
    if own <= theirs && (blockaded || (opposite && theirs == 3)) { FULL / 2 } else { FULL }
}
