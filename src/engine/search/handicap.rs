//! What weakens a search on purpose, so that it plays as people do.

use shakmaty::{Chess, File, Move, Position as _, Role};

use super::transposition::ShortMove;
use crate::engine::eval::{OPENING_PHASE, phase, scramble};

/// The search likes some sound moves for no reason, and fails to see some replies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handicap {
    /// Each move that it could play gets a random bonus of up to this many centipawns.
    pub whim: u16,
    /// It does not see this percentage of the later moves, but it sees recaptures and evasions.
    pub oversight: u8,
    /// It keeps to what every beginner is taught. A search that is too shallow to know better, and
    /// is led by its whim, would otherwise leave its pieces at home and walk with its king.
    pub has_habits: bool,
    pub seed: u64,
}

impl Handicap {
    /// Returns how much it likes a move at the root, in centipawns.
    pub(super) fn bonus(&self, chess: &Chess, mv: Move) -> i32 {
        let whim = self.roll(mv, u64::from(self.whim) + 1) as i32;
        if self.has_habits { whim + i32::from(self.whim) * habit(chess, mv) / 100 } else { whim }
    }

    /// Returns whether it fails to see a move that answers `previous`.
    #[inline]
    pub(super) fn overlooks(&self, mv: Move, previous: Option<Move>, in_check: bool) -> bool {
        self.oversight > 0
            && self.roll(mv, 100) < self.oversight.into()
            && !in_check
            && previous.map(Move::to) != Some(mv.to())
    }

    /// The roll is the same for one move throughout a search, as a blind spot is.
    fn roll(&self, mv: Move, sides: u64) -> u64 {
        let squares = ShortMove::new(mv).squares() as u64;
        (scramble(scramble(scramble(self.seed) ^ squares)) >> 32) % sides
    }
}

/// Returns how well a move agrees with the rules of thumb, as a percentage of the whim. They say
/// nothing of captures, or of the endgame.
fn habit(chess: &Chess, mv: Move) -> i32 {
    let board = chess.board();
    if mv.is_capture() || phase(board) <= OPENING_PHASE / 2 {
        return 0;
    }
    // Any other move that captures nothing is castling.
    let Move::Normal { role, from, to, .. } = mv else { return 100 };
    let home = chess.turn().backrank();
    let undeveloped = chess.us() & (board.knights() | board.bishops()) & home;
    let may_castle = chess.castles().has_color(chess.turn());
    match role {
        Role::King if may_castle || to.rank() != home => -150,
        Role::King => -70,
        Role::Rook if may_castle => -80,
        Role::Knight | Role::Bishop if to.rank() == home => -50,
        Role::Knight | Role::Bishop if from.rank() == home => 40,
        Role::Knight | Role::Bishop | Role::Queen if undeveloped.any() => -30,
        Role::Pawn if is_central(from.file()) && undeveloped.any() => 20,
        Role::Pawn if may_castle => -30,
        _ => 0,
    }
}

fn is_central(file: File) -> bool {
    matches!(file, File::D | File::E)
}
