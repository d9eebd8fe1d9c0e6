//! The history notes which quiet moves have refuted others, so that they are tried early.

use std::hint::black_box;

use shakmaty::{Color, Move};

use super::transposition::ShortMove;

/// There are twelve pieces and 64 squares.
const PIECE_SQUARES: usize = 12 * 64;
const LIMIT: i32 = 16_384;

/// This is a piece and the square that it went to.
#[derive(Clone, Copy, Default)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    /// The default, a pawn on a1, is free to stand for no move.
    pub fn new(side: Color, mv: Move) -> Self {
        Self(((mv.role() as u16 - 1) * 2 + side as u16) * 64 + mv.to() as u16)
    }
}

/// This is the mover and the two moves that led to a position.
#[derive(Clone, Copy)]
pub(super) struct MoveContext {
    pub side: Color,
    pub earlier: [PieceTo; 2],
}

pub(super) struct History {
    /// This is indexed by the mover and the move's two squares.
    butterfly: [i16; 2 * 64 * 64],
    /// This is indexed by an earlier move of either side and this one.
    continuation: Vec<i16>,
    /// This picks the row for an earlier move.
    row_mask: usize,
}

impl History {
    pub fn new() -> Self {
        Self::with_row_mask(usize::MAX)
    }

    /// This takes a third of the memory, since three kinds of piece share each row.
    pub fn compact() -> Self {
        Self::with_row_mask(4 * 64 - 1)
    }

    fn with_row_mask(row_mask: usize) -> Self {
        let rows = ((PIECE_SQUARES - 1) & row_mask) + 1;
        // Pages that the system is asked to zero would be taken one by one, over many games.
        let continuation = std::iter::repeat_n(black_box(0), rows * PIECE_SQUARES).collect();
        Self { butterfly: [0; 2 * 64 * 64], continuation, row_mask }
    }

    #[inline]
    pub fn score(&self, context: MoveContext, mv: Move) -> i32 {
        let (squares, [last, before]) = self.indices(context, mv);
        i32::from(self.butterfly[squares])
            + i32::from(self.continuation[last])
            + i32::from(self.continuation[before])
    }

    /// A negative bonus is for a move that was tried in vain.
    pub fn reward(&mut self, context: MoveContext, mv: Move, bonus: i32) {
        // The nearer to the limit a count is, the less it grows, so old news fades.
        let nudge =
            |count: &mut i16| *count += (bonus - i32::from(*count) * bonus.abs() / LIMIT) as i16;
        let (squares, sequences) = self.indices(context, mv);
        nudge(&mut self.butterfly[squares]);
        for sequence in sequences {
            nudge(&mut self.continuation[sequence]);
        }
    }

    #[inline]
    fn indices(&self, MoveContext { side, earlier }: MoveContext, mv: Move) -> (usize, [usize; 2]) {
        let piece_to = usize::from(PieceTo::new(side, mv).0);
        let sequences = earlier
            .map(|earlier| (usize::from(earlier.0) & self.row_mask) * PIECE_SQUARES + piece_to);
        (side as usize * 64 * 64 + ShortMove::new(mv).squares(), sequences)
    }
}
