//! The evaluation gives the value of a quiet position. It is a sum of terms, each with a weight for
//! the middlegame and one for the endgame, blended by the material that is left.

mod attacks;
mod endgame;
mod king;
mod pawns;
mod pieces;
mod side;
mod term;
mod threats;
mod weights;

use shakmaty::{Bitboard, Board, Chess, Color, Position as _, Role};

pub use endgame::against_lone_king;
pub use term::{Pair, Tally, Term};
pub use weights::TERMS;

use self::{
    side::{Side, both_sides},
    weights::{CASTLING, TEMPO},
};
use super::score::MATE_BOUND;

/// This is the `phase` of the initial position.
pub const OPENING_PHASE: i32 = 24;
/// The shares that `blend` returns are out of this.
pub const WHOLE: i32 = OPENING_PHASE * endgame::FULL;
const PAWN_CACHE_BITS: u32 = 12;

/// Returns a measure of the material, from `OPENING_PHASE` down to 0 with only kings and pawns.
pub fn phase(board: &Board) -> i32 {
    let minors = (board.knights() | board.bishops()).count();
    let weight = minors + 2 * board.rooks().count() + 4 * board.queens().count();
    (weight as i32).min(OPENING_PHASE)
}

/// Returns how much the middlegame and the endgame half of the sum count in this position.
#[inline]
pub fn blend(board: &Board, sum: Pair) -> [i32; 2] {
    let phase = phase(board);
    let lead = sum.middlegame() * phase + sum.endgame() * (OPENING_PHASE - phase);
    if lead == 0 {
        return [phase * endgame::FULL, (OPENING_PHASE - phase) * endgame::FULL];
    }
    let strong = Color::from_white(lead > 0);
    let chances = endgame::winning_chances(board, strong);
    let reserve = endgame::pawn_reserve(board, strong);
    [phase * chances, (OPENING_PHASE - phase) * chances * reserve / endgame::FULL]
}

/// Counts every term of the position, for whoever fits the weights.
pub fn count_terms(chess: &Chess, tally: &mut impl Tally) {
    if let Some((white, black)) = both_sides(chess.board()) {
        let passed = pawns::count_structure(&white, tally) | pawns::count_structure(&black, tally);
        count_all_but_structure(chess, &white, &black, passed, tally);
    }
}

#[inline(always)]
fn count_all_but_structure(
    chess: &Chess,
    white: &Side<true>,
    black: &Side<false>,
    passed: Bitboard,
    tally: &mut impl Tally,
) {
    let (by_white, by_black) = (&pieces::count(white, tally), &pieces::count(black, tally));
    king::count_shelter(white, tally);
    king::count_shelter(black, tally);
    king::count_attack(white, [by_white, by_black], tally);
    king::count_attack(black, [by_black, by_white], tally);
    threats::count(white, [by_white, by_black], tally);
    threats::count(black, [by_black, by_white], tally);
    pawns::count_passers(white, passed & chess.board().white(), [by_white, by_black], tally);
    pawns::count_passers(black, passed & chess.board().black(), [by_black, by_white], tally);
    for side in Color::ALL {
        tally.add(side, &CASTLING, 0, chess.castles().has_color(side).into());
    }
    tally.add(chess.turn(), &TEMPO, 0, 1);
}

#[derive(Clone, Copy, Default)]
struct PawnEntry {
    /// These are White's pawns and Black's. A king on the queenside adds a1, where no pawn can be.
    key: [u64; 2],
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
        let for_white = against_lone_king(chess.board()).unwrap_or_else(|| self.sum_terms(chess));
        (for_white * chess.turn().fold_wb(1, -1)).clamp(1 - MATE_BOUND, MATE_BOUND - 1)
    }

    fn sum_terms(&mut self, chess: &Chess) -> i32 {
        let Some((white, black)) = both_sides(chess.board()) else { return 0 };
        let PawnEntry { passed, mut sum, .. } = self.pawn_entry(&white, &black);
        count_all_but_structure(chess, &white, &black, passed, &mut sum);
        let [middlegame, endgame] = blend(chess.board(), sum);
        (sum.middlegame() * middlegame + sum.endgame() * endgame) / WHOLE
    }

    fn pawn_entry(&mut self, white: &Side<true>, black: &Side<false>) -> PawnEntry {
        let key = [
            white.ours(Role::Pawn).0 | u64::from(white.is_on_queenside()),
            black.ours(Role::Pawn).0 | u64::from(black.is_on_queenside()),
        ];
        let hash = scramble(scramble(key[0]) ^ key[1]);
        let entry = &mut self.pawn_cache[(hash >> (64 - PAWN_CACHE_BITS)) as usize];
        if entry.key != key {
            let mut sum = Pair::default();
            let passed =
                pawns::count_structure(white, &mut sum) | pawns::count_structure(black, &mut sum);
            *entry = PawnEntry { key, passed, sum };
        }
        *entry
    }
}

/// This is Fibonacci hashing: the high bits of the result depend on all of the input.
pub(super) const fn scramble(bits: u64) -> u64 {
    (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
