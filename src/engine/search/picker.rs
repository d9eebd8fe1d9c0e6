//! Hands out a position's moves, the most promising first. Most nodes end after a move or two, so
//! moves are generated and sorted only as they are asked for.

use shakmaty::{Bitboard, Chess, Move, Position as _, Role, attacks};

use super::{
    exchange::{gain, wins_at_least},
    history::{Context, History},
    node::Node,
    table::ShortMove,
};

const REMEMBERED: i32 = 1 << 22;
const CAPTURE: i32 = 1 << 20;
const KILLER: i32 = 1 << 18;

/// Moves with their ranks. Each ply has one, to spare allocations.
pub(super) type Ranked = Vec<(Move, i32)>;

pub(super) fn is_quiet(step: Move) -> bool {
    !step.is_capture() && step.promotion() != Some(Role::Queen)
}

enum Stage {
    Remembered,
    Generate { given: Option<Move> },
    Rest,
}

pub(super) struct Picker {
    stage: Stage,
    remembered: ShortMove,
    killer: ShortMove,
    context: Context,
}

impl Picker {
    /// `remembered` is the table's move; `killer` refuted a sibling of this position.
    pub fn new(remembered: ShortMove, killer: ShortMove, context: Context) -> Self {
        Self { stage: Stage::Remembered, remembered, killer, context }
    }

    #[inline]
    pub fn next(&mut self, chess: &Chess, history: &History, list: &mut Ranked) -> Option<Move> {
        if let Stage::Remembered = self.stage {
            let given = self.remembered.find(chess);
            self.stage = Stage::Generate { given };
            if given.is_some() {
                list.clear();
                return given;
            }
        }
        if let Stage::Generate { given } = self.stage {
            self.stage = Stage::Rest;
            list.clear();
            let moves = chess.legal_moves();
            let others = moves.iter().filter(|step| Some(**step) != given);
            list.extend(others.map(|step| (*step, self.rank(*step, history))));
        }
        loop {
            let (step, rank) = take_best(list)?;
            // A capture that loses material waits until the quiet moves have been tried.
            if (CAPTURE..REMEMBERED).contains(&rank) && !wins_at_least(chess, step, -60) {
                list.push((step, rank - 2 * CAPTURE));
            } else {
                return Some(step);
            }
        }
    }

    #[inline]
    fn rank(&self, step: Move, history: &History) -> i32 {
        let short = ShortMove::new(step);
        if short == self.remembered {
            REMEMBERED
        } else if !is_quiet(step) {
            CAPTURE + capture_rank(step)
        } else if short == self.killer {
            KILLER
        } else {
            history.merit(self.context, step)
        }
    }
}

/// The most valuable victim first, by the least valuable attacker.
fn capture_rank(step: Move) -> i32 {
    gain(step) * 8 - step.role() as i32
}

#[inline]
pub(super) fn take_best(list: &mut Ranked) -> Option<(Move, i32)> {
    // With the index in the low bits, the search for the maximum needs no branch.
    let tagged = list.iter().zip(0..).map(|((_, rank), index)| i64::from(*rank) << 16 | index);
    let index = tagged.max()? & 0xffff;
    Some(list.swap_remove(index as usize))
}

/// The moves that quiescence tries: every way out of a check, else captures and queenings.
/// shakmaty would generate the quiet moves too and drop them, so these come from its attack tables.
#[inline]
pub(super) fn list_forcing(node: &Node, list: &mut Ranked) {
    let chess = &node.chess;
    list.clear();
    let mut add = |step: Move| list.push((step, capture_rank(step)));
    if node.in_check {
        return chess.legal_moves().iter().copied().for_each(add);
    }
    if chess.maybe_ep_square().is_some() {
        chess.en_passant_moves().iter().copied().for_each(&mut add);
    }
    let (board, us) = (chess.board(), chess.turn());
    let Some(king) = board.king_of(us) else { return };
    let lines_to_king = attacks::queen_attacks(king, board.occupied()).with(king);
    let mut add_role = |role: Role| {
        for from in chess.our(role) {
            let mut targets = attacks::attacks(from, role.of(us), board.occupied()) & chess.them();
            if role == Role::Pawn {
                let ahead = Bitboard::from(from).shift(us.fold_wb(8, -8));
                targets |= ahead & Bitboard::BACKRANKS & !board.occupied();
            }
            for to in targets {
                let king = if role == Role::King { to } else { king };
                let occupied = board.occupied().without(from).with(to);
                if lines_to_king.contains(from)
                    && board.attacks_to(king, !us, occupied).without(to).any()
                {
                    continue;
                }
                let queens = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
                let promotion = queens.then_some(Role::Queen);
                add(Move::Normal { role, from, capture: board.role_at(to), to, promotion });
            }
        }
    };
    Role::ALL.into_iter().for_each(&mut add_role);
}
