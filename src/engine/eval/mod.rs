//! The evaluation gives the value of a quiet position. It is a sum of terms, each with a weight for
//! the middlegame and one for the endgame, blended by the material that is left.

mod endgame;
mod pawns;
mod pieces;
mod term;
mod weights;

use shakmaty::{Bitboard, Board, Chess, Color, Position as _};

pub use endgame::is_ordinary;
pub use term::{Pair, Tally, Term};
pub use weights::TERMS;

use super::score::MATE_BOUND;

/// This is the `phase` of the initial position.
pub const OPENING_PHASE: i32 = 24;
const PAWN_CACHE_BITS: u32 = 12;

/// Returns a measure of the material, from `OPENING_PHASE` down to 0 with only kings and pawns.
pub fn phase(board: &Board) -> i32 {
    let minors = (board.knights() | board.bishops()).count();
    let weight = minors + 2 * board.rooks().count() + 4 * board.queens().count();
    (weight as i32).min(OPENING_PHASE)
}

/// Counts every term of the position, for whoever fits the weights.
pub fn count_terms(chess: &Chess, tally: &mut impl Tally) {
    let passed = pawns::count_structure(chess.board(), tally);
    pieces::count(chess, passed, tally);
}

#[derive(Clone, Copy, Default)]
struct PawnEntry {
    white: Bitboard,
    black: Bitboard,
    passed: Bitboard,
    sum: Pair,
}

/// The evaluator remembers pawn structures, which change seldom.
pub(super) struct Evaluator {
    pawn_cache: Vec<PawnEntry>,
}

impl Evaluator {
    pub fn new() -> Self {
        Self { pawn_cache: vec![PawnEntry::default(); 1 << PAWN_CACHE_BITS] }
    }

    /// Returns centipawns for the side to move, and never so many that they would mean a mate.
    pub fn evaluate(&mut self, chess: &Chess) -> i32 {
        let board = chess.board();
        let PawnEntry { passed, mut sum, .. } = self.pawn_entry(board);
        pieces::count(chess, passed, &mut sum);
        let phase = phase(board);
        let blend = sum.middlegame() * phase + sum.endgame() * (OPENING_PHASE - phase);
        let for_white = endgame::adjust(board, blend / OPENING_PHASE);
        (for_white * chess.turn().fold_wb(1, -1)).clamp(1 - MATE_BOUND, MATE_BOUND - 1)
    }

    fn pawn_entry(&mut self, board: &Board) -> PawnEntry {
        let [white, black] = [Color::White, Color::Black].map(|side| board.by_piece(side.pawn()));
        let hash = scramble(scramble(white.0) ^ black.0);
        let entry = &mut self.pawn_cache[(hash >> (64 - PAWN_CACHE_BITS)) as usize];
        if (entry.white, entry.black) != (white, black) {
            let mut sum = Pair::default();
            let passed = pawns::count_structure(board, &mut sum);
            *entry = PawnEntry { white, black, passed, sum };
        }
        *entry
    }
}

/// This is Fibonacci hashing: the high bits of the result depend on all of the input.
pub(super) const fn scramble(bits: u64) -> u64 {
    (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
