//! The evaluation errs alike in positions that are alike. The correction history notes by how much
//! searches have disagreed with it, and shifts it by that the next time.

use shakmaty::Position as _;

use super::{history::nudge, node::Node};
use crate::engine::{eval::scramble, score::MATE_BOUND};

const KEY_BITS: u32 = 13;
/// Positions are alike in their pawns, in White's pieces or in Black's.
const LIKENESSES: usize = 3;

pub(super) struct CorrectionHistory {
    errors: Vec<[i16; LIKENESSES]>,
}

impl CorrectionHistory {
    pub fn new() -> Self {
        Self { errors: vec![[0; LIKENESSES]; 1 << KEY_BITS] }
    }

    /// Returns the static evaluation as it should be trusted here.
    #[inline]
    pub fn correct(&self, node: &Node, eval: i32) -> i32 {
        let [pawns, white, black] = indices(node);
        let error = 3 * i32::from(self.errors[pawns][0])
            + 2 * i32::from(self.errors[white][1])
            + 2 * i32::from(self.errors[black][2]);
        (node.faded(eval) + error / 512).clamp(1 - MATE_BOUND, MATE_BOUND - 1)
    }

    /// A search of that depth found `error` centipawns more than the corrected evaluation.
    pub fn learn(&mut self, node: &Node, error: i32, depth: i32) {
        let bonus = (2 * error * depth).clamp(-4096, 4096);
        for (likeness, index) in indices(node).into_iter().enumerate() {
            nudge(&mut self.errors[index][likeness], bonus);
        }
    }
}

#[inline]
fn indices(node: &Node) -> [usize; LIKENESSES] {
    let (board, mover) = (node.chess.board(), node.chess.turn() as usize);
    let pawns = scramble((board.pawns() & board.white()).0) ^ board.pawns().0;
    let [white, black] = [board.white(), board.black()].map(|men| (men & !board.pawns()).0);
    [pawns, white, black].map(|key| (scramble(key) >> (64 - KEY_BITS)) as usize ^ mover)
}
