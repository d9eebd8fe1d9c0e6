//! A handicap weakens a search on purpose, so that it plays as people do.

use shakmaty::{Chess, File, Move, Position as _, Role};

use super::transposition::ShortMove;
use crate::engine::eval::{OPENING_PHASE, phase, scramble};

/// A habit weighs twice as much as the whim, but no more than this many centipawns.
const STRONGEST_HABIT: i32 = 110;

/// The search likes some sound moves for no reason, and fails to see some replies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handicap {
    /// Each move that it could play gets a random bonus of up to this many centipawns.
    pub whim: u16,
    /// It does not see this percentage of the later moves, but it sees recaptures and evasions.
    pub oversight: u8,
    /// Until the endgame, it keeps to what every beginner is taught. A shallow search that is led
    /// by its whim would otherwise leave its pieces at home and walk with its king.
    pub has_habits: bool,
    pub seed: u64,
}

impl Handicap {
    /// Returns how much it likes a move at the root, in centipawns.
    pub(super) fn bonus(&self, chess: &Chess, mv: Move) -> i32 {
        let whim = self.roll(mv, u64::from(self.whim) + 1) as i32;
        if !self.has_habits || mv.is_capture() || phase(chess.board()) <= OPENING_PHASE / 2 {
            return whim;
        }
        // It thinks of developing only at every other move or so, or all its games would be alike.
        let thinks_of_developing = scramble(scramble(self.seed)) >> 63 == 0;
        let mut percent = king_safety(chess, mv);
        if thinks_of_developing {
            percent += development(chess, mv);
        }
        whim + (2 * i32::from(self.whim)).min(STRONGEST_HABIT) * percent / 100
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

/// Returns a penalty for a quiet move that exposes the king, as a percentage of a habit's weight.
fn king_safety(chess: &Chess, mv: Move) -> i32 {
    let may_castle = chess.castles().has_color(chess.turn());
    match mv.role() {
        _ if mv.is_castle() => 0,
        Role::King if may_castle || mv.to().rank() != chess.turn().backrank() => -150,
        Role::King => -70,
        Role::Rook if may_castle => -80,
        _ => 0,
    }
}

/// Returns how well a quiet move serves development, as a percentage of a habit's weight.
fn development(chess: &Chess, mv: Move) -> i32 {
    // Any other quiet move is castling.
    let Move::Normal { role, from, to, .. } = mv else { return 100 };
    let (board, home) = (chess.board(), chess.turn().backrank());
    let undeveloped = chess.us() & (board.knights() | board.bishops()) & home;
    match role {
        Role::Knight | Role::Bishop if to.rank() == home => -50,
        Role::Knight | Role::Bishop if from.rank() == home => 60,
        Role::Knight | Role::Bishop | Role::Queen if undeveloped.any() => -30,
        Role::Pawn if matches!(from.file(), File::D | File::E) && undeveloped.any() => 30,
        _ => 0,
    }
}
