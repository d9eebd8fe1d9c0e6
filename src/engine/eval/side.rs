//! Both sides are evaluated by the same code, each from its own point of view.

use shakmaty::{Bitboard, Board, Color, File, Role, Square, attacks};

use super::{
    Tally,
    term::role_index,
    weights::{FILE, MATERIAL, RANK, SQUARE},
};
use crate::engine::squares::ahead;

/// This is one side's view of the board. The colour is a constant so that each side gets its own code.
pub(super) struct Side<'a, const WHITE: bool> {
    pub board: &'a Board,
    pub king: Square,
    pub their_king: Square,
}

/// Returns White's view and Black's, if both have a king.
#[inline(always)]
pub(super) fn both_sides(board: &Board) -> Option<(Side<'_, true>, Side<'_, false>)> {
    let (white, black) = (board.king_of(Color::White)?, board.king_of(Color::Black)?);
    Some((
        Side { board, king: white, their_king: black },
        Side { board, king: black, their_king: white },
    ))
}

impl<const WHITE: bool> Side<'_, WHITE> {
    pub fn ours(&self, role: Role) -> Bitboard {
        self.board.by_piece(role.of(Color::from_white(WHITE)))
    }

    pub fn theirs(&self, role: Role) -> Bitboard {
        self.board.by_piece(role.of(Color::from_white(!WHITE)))
    }

    /// Returns our colour and theirs.
    pub const fn colors(&self) -> (Color, Color) {
        (Color::from_white(WHITE), Color::from_white(!WHITE))
    }

    /// Counts from 0 for our back rank to 7.
    pub fn rank(&self, square: Square) -> usize {
        Color::from_white(WHITE).relative_rank(square.rank()) as usize
    }

    pub fn is_on_queenside(&self) -> bool {
        self.king.file() <= File::D
    }

    /// Returns the squares around their king, and those in front of them.
    pub fn their_king_zone(&self) -> Bitboard {
        let around = attacks::king_attacks(self.their_king);
        around | ahead(Color::from_white(!WHITE), around)
    }

    /// Counts a piece's material and the worth of its square.
    #[inline(always)]
    pub fn count_placement(&self, role: Role, square: Square, tally: &mut impl Tally) {
        let (us, _) = self.colors();
        // The board is mirrored so that our king is on the right, and both wings share their weights.
        let file = square.file() as usize ^ if self.is_on_queenside() { 7 } else { 0 };
        let (role, rank) = (role_index(role), self.rank(square));
        tally.add(us, &MATERIAL, role, 1);
        tally.add(us, &FILE, role * 8 + file, 1);
        tally.add(us, &RANK, role * 8 + rank, 1);
        tally.add(us, &SQUARE, role * 64 + rank * 8 + file, 1);
    }
}
