//! Perft counts the legal move sequences of a position, as a test of move generation.

use shakmaty::{Chess, Position as _};

use super::Control;

/// A count of this depth takes milliseconds, so it need not be interrupted.
const UNBROKEN_DEPTH: u32 = 3;

/// Returns `None` if it was stopped.
pub fn perft(chess: &Chess, depth: u32, control: &dyn Control) -> Option<u64> {
    if depth <= UNBROKEN_DEPTH {
        return Some(shakmaty::perft(chess, depth));
    }
    if control.should_stop() {
        return None;
    }
    let count = |mv| {
        let mut child = chess.clone();
        child.play_unchecked(mv);
        perft(&child, depth - 1, control)
    };
    chess.legal_moves().into_iter().map(count).sum()
}
