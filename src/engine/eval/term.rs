//! This module adds up weights.

use shakmaty::{Color, Role};

/// A pair holds a middlegame and an endgame value in one number, so that both are summed at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair(i64);

impl Pair {
    pub const fn new(middlegame: i32, endgame: i32) -> Self {
        Self(middlegame as i64 + ((endgame as i64) << 32))
    }

    pub const fn middlegame(self) -> i32 {
        self.0 as i32
    }

    pub const fn endgame(self) -> i32 {
        // A negative middlegame value has borrowed from the upper half.
        ((self.0 + (1 << 31)) >> 32) as i32
    }
}

/// A term is one feature of a position, with a weight for each of its cases.
pub struct Term {
    pub name: &'static str,
    pub weights: &'static [Pair],
}

pub trait Tally {
    /// Notes that `side` has that case of the term, `count` times.
    fn add(&mut self, side: Color, term: &Term, case: usize, count: usize);
}

/// The sum is from White's point of view.
impl Tally for Pair {
    #[inline(always)]
    fn add(&mut self, side: Color, term: &Term, case: usize, count: usize) {
        self.0 += term.weights[case].0 * count as i64 * side.fold_wb(1, -1);
    }
}

/// Counts from 0 for a pawn to 5 for a king.
pub(super) const fn role_index(role: Role) -> usize {
    role as usize - 1
}
