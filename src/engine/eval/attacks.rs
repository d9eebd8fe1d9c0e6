//! This module keeps track of the squares that one side attacks.

use shakmaty::{Bitboard, ByRole, Role};

#[derive(Default)]
pub(super) struct Attacks {
    pub by_role: ByRole<Bitboard>,
    pub all: Bitboard,
    pub twice: Bitboard,
    /// This many pieces bear on the squares around the other king.
    pub king_attackers: usize,
    /// This grows with each of those pieces, and with each of the squares that it attacks.
    pub king_pressure: usize,
}

impl Attacks {
    #[inline(always)]
    pub fn add(&mut self, role: Role, squares: Bitboard) {
        *self.by_role.get_mut(role) |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }
}
