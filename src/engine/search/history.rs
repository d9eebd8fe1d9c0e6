//! The history notes which moves have refuted others, so that they are tried early.

use std::hint::black_box;

use shakmaty::{Bitboard, Color, Move};

use super::{exchange::is_quiet, transposition::ShortMove};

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

/// This is what the history tells positions apart by.
#[derive(Clone, Copy)]
pub(super) struct MoveContext {
    pub side: Color,
    /// These two moves led to the position.
    pub earlier: [PieceTo; 2],
    /// The opponent attacks these squares.
    pub attacked: Bitboard,
}

impl Default for MoveContext {
    fn default() -> Self {
        Self { side: Color::White, earlier: Default::default(), attacked: Bitboard::EMPTY }
    }
}

pub(super) struct History {
    /// This is indexed by the mover, a quiet move's two squares, and which of them are attacked.
    butterfly: Vec<i16>,
    /// This is indexed by an earlier move of either side and a quiet one.
    continuation: Vec<i16>,
    /// This is indexed by the piece that captures, its square and its victim.
    captures: Vec<i16>,
    /// This picks the row of `continuation` for an earlier move.
    row_mask: usize,
}

impl History {
    pub fn new() -> Self {
        Self::with_row_mask(usize::MAX)
    }

    /// This takes a sixth of the memory, since all pieces of a side share each row.
    pub fn compact() -> Self {
        Self::with_row_mask(2 * 64 - 1)
    }

    fn with_row_mask(row_mask: usize) -> Self {
        let rows = ((PIECE_SQUARES - 1) & row_mask) + 1;
        // Pages that the system is asked to zero would be taken one by one, over many games.
        let zeros = |length| std::iter::repeat_n(black_box(0), length).collect();
        Self {
            butterfly: zeros(2 * 4 * 64 * 64),
            continuation: zeros(rows * PIECE_SQUARES),
            captures: zeros(PIECE_SQUARES * 6),
            row_mask,
        }
    }

    #[inline]
    pub fn quiet_score(&self, context: MoveContext, mv: Move) -> i32 {
        let (squares, [last, before]) = self.quiet_indices(context, mv);
        i32::from(self.butterfly[squares])
            + i32::from(self.continuation[last])
            + i32::from(self.continuation[before])
    }

    #[inline]
    pub fn capture_score(&self, side: Color, mv: Move) -> i32 {
        self.captures[capture_index(side, mv)].into()
    }

    /// Rewards the move that caused a cutoff, and punishes those that were tried before it in vain.
    pub fn learn(&mut self, context: MoveContext, best: Move, tried: &[Move], depth: i32) {
        let bonus = bonus_at(depth);
        self.reward(context, best, bonus);
        for failed in tried {
            // That a capture was better says nothing against a quiet move.
            if is_quiet(best) || !is_quiet(*failed) {
                self.reward(context, *failed, -bonus);
            }
        }
    }

    pub fn reward(&mut self, context: MoveContext, mv: Move, bonus: i32) {
        if !is_quiet(mv) {
            return nudge(&mut self.captures[capture_index(context.side, mv)], bonus);
        }
        let (squares, sequences) = self.quiet_indices(context, mv);
        nudge(&mut self.butterfly[squares], bonus);
        for sequence in sequences {
            nudge(&mut self.continuation[sequence], bonus);
        }
    }

    #[inline(always)]
    fn quiet_indices(&self, context: MoveContext, mv: Move) -> (usize, [usize; 2]) {
        let MoveContext { side, earlier, attacked } = context;
        let piece_to = usize::from(PieceTo::new(side, mv).0);
        let sequences = earlier
            .map(|earlier| (usize::from(earlier.0) & self.row_mask) * PIECE_SQUARES + piece_to);
        let flees = usize::from(mv.from().is_some_and(|from| attacked.contains(from)));
        let case = side as usize * 4 + flees * 2 + usize::from(attacked.contains(mv.to()));
        (case * 64 * 64 + ShortMove::new(mv).squares(), sequences)
    }
}

/// Returns how much a result counts that was found at this depth.
pub(super) fn bonus_at(depth: i32) -> i32 {
    (260 * depth - 130).min(2000)
}

/// The nearer to the limit a count is, the less it grows, so old news fades.
pub(super) fn nudge(count: &mut i16, bonus: i32) {
    *count += (bonus - i32::from(*count) * bonus.abs() / LIMIT) as i16;
}

fn capture_index(side: Color, mv: Move) -> usize {
    usize::from(PieceTo::new(side, mv).0) * 6 + mv.capture().map_or(0, usize::from)
}
