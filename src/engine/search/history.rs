//! Which quiet moves have refuted others, so that they are tried early.

use std::hint::black_box;

use shakmaty::{Color, Move};

use super::table::ShortMove;

/// Twelve pieces on 64 squares.
const ARRIVALS: usize = 12 * 64;
const LIMIT: i32 = 16_384;

/// A piece and the square that it went to.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival(u16);

impl Arrival {
    /// The default, a pawn on a1, is free to stand for no move.
    pub fn new(side: Color, mv: Move) -> Self {
        Self(((mv.role() as u16 - 1) * 2 + side as u16) * 64 + mv.to() as u16)
    }
}

/// The mover and the two moves that led to a position.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub side: Color,
    pub earlier: [Arrival; 2],
}

pub(super) struct History {
    by_squares: Vec<i16>,
    /// By an earlier move of either side and this one.
    by_sequence: Vec<i16>,
}

impl History {
    pub fn new() -> Self {
        // Pages that the system is asked to zero would be taken one by one, over many games.
        let zeros = |length: usize| std::iter::repeat_n(black_box(0), length).collect();
        Self { by_squares: zeros(2 * 64 * 64), by_sequence: zeros(ARRIVALS * ARRIVALS) }
    }

    #[inline]
    pub fn merit(&self, context: Context, mv: Move) -> i32 {
        let (squares, [last, before]) = Self::indices(context, mv);
        i32::from(self.by_squares[squares])
            + i32::from(self.by_sequence[last])
            + i32::from(self.by_sequence[before])
    }

    /// A negative bonus is for a move that was tried in vain.
    pub fn reward(&mut self, context: Context, mv: Move, bonus: i32) {
        // The nearer to the limit a count is, the less it grows, so old news fades.
        let nudge =
            |count: &mut i16| *count += (bonus - i32::from(*count) * bonus.abs() / LIMIT) as i16;
        let (squares, sequences) = Self::indices(context, mv);
        nudge(&mut self.by_squares[squares]);
        for sequence in sequences {
            nudge(&mut self.by_sequence[sequence]);
        }
    }

    #[inline]
    fn indices(Context { side, earlier }: Context, mv: Move) -> (usize, [usize; 2]) {
        let arrival = usize::from(Arrival::new(side, mv).0);
        let sequences = earlier.map(|earlier| usize::from(earlier.0) * ARRIVALS + arrival);
        (side as usize * 64 * 64 + ShortMove::new(mv).squares(), sequences)
    }
}
