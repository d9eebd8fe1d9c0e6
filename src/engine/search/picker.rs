//! Hands out a position's moves, the most promising first. Most nodes end after a move or two, so
//! moves are generated and sorted only as they are asked for.

use shakmaty::{Bitboard, Move, Position as _, Role, Square, attacks};

use super::{
    exchange::{gain, wins_at_least},
    history::{Context, History},
    node::Node,
    table::ShortMove,
};
use crate::engine::squares::{ahead, pawn_attacks, piece_attacks};

/// Taken from a losing capture's rank, to put it behind every quiet move.
const CAPTURE: i32 = 1 << 20;
/// In centipawns: a capture that loses more waits until the quiet moves have been tried.
const SLIGHT_LOSS: i32 = 60;

/// Moves with their ranks. Each ply has one, to spare allocations.
pub(super) type Ranked = Vec<(Move, i32)>;

/// Promotions to less than a queen count as quiet, since they are hardly ever good.
pub(super) fn is_quiet(mv: Move) -> bool {
    mv.promotion().map_or(!mv.is_capture(), |role| role != Role::Queen)
}

#[derive(Clone, Copy)]
enum Stage {
    Remembered,
    ListCaptures,
    Captures,
    Killer,
    ListQuiets,
    Rest,
}

pub(super) struct Picker {
    stage: Stage,
    /// The table's move, and one that refuted a sibling. Each is dropped if it is not legal here.
    early: [ShortMove; 2],
    context: Context,
}

impl Picker {
    pub fn new(remembered: ShortMove, killer: ShortMove, context: Context) -> Self {
        Self { stage: Stage::Remembered, early: [remembered, killer], context }
    }

    #[inline]
    pub fn next(&mut self, node: &Node, history: &History, list: &mut Ranked) -> Option<Move> {
        let chess = &node.chess;
        loop {
            let [remembered, killer] = self.early;
            let (next, mv) = match self.stage {
                Stage::Remembered => (Stage::ListCaptures, self.keep(0, remembered.find(chess))),
                Stage::ListCaptures => {
                    list_forcing(node, list);
                    list.retain(|(mv, _)| !is_quiet(*mv) && ShortMove::new(*mv) != remembered);
                    (Stage::Captures, None)
                }
                Stage::Captures => match take_best(list) {
                    Some((mv, 0..)) if wins_at_least(chess, mv, -SLIGHT_LOSS) => {
                        return Some(mv);
                    }
                    Some((mv, rank @ 0..)) => {
                        list.push((mv, rank - CAPTURE));
                        continue;
                    }
                    losing => {
                        list.extend(losing);
                        (Stage::Killer, None)
                    }
                },
                Stage::Killer => {
                    let mv = killer.find(chess).filter(|mv| is_quiet(*mv));
                    (Stage::ListQuiets, self.keep(1, mv.filter(|_| killer != remembered)))
                }
                Stage::ListQuiets => {
                    for mv in &chess.legal_moves() {
                        if is_quiet(*mv) && !self.early.contains(&ShortMove::new(*mv)) {
                            list.push((*mv, history.merit(self.context, *mv)));
                        }
                    }
                    (Stage::Rest, None)
                }
                Stage::Rest => return take_best(list).map(|(mv, _)| mv),
            };
            self.stage = next;
            if mv.is_some() {
                return mv;
            }
        }
    }

    pub fn skip_quiets(&mut self, list: &mut Ranked) {
        self.stage = Stage::Rest;
        list.retain(|(mv, _)| !is_quiet(*mv));
    }

    fn keep(&mut self, index: usize, mv: Option<Move>) -> Option<Move> {
        self.early[index] = mv.map(ShortMove::new).unwrap_or_default();
        mv
    }
}

/// The most valuable victim first, by the least valuable attacker.
fn capture_rank(mv: Move) -> i32 {
    gain(mv) * 8 - mv.role() as i32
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
    let mut add = |mv: Move| list.push((mv, capture_rank(mv)));
    if node.in_check {
        return chess.legal_moves().iter().copied().for_each(add);
    }
    if chess.maybe_ep_square().is_some() {
        chess.en_passant_moves().iter().copied().for_each(&mut add);
    }
    let (board, us) = (chess.board(), chess.turn());
    let Some(king) = board.king_of(us) else { return };
    let occupied = board.occupied();
    let maybe_pinned = attacks::queen_attacks(king, occupied).with(king);
    let mut add_all = |role: Role, from: Square, targets: Bitboard| {
        for to in targets {
            let king = if role == Role::King { to } else { king };
            let checkers = || board.attacks_to(king, !us, occupied.without(from).with(to));
            if !maybe_pinned.contains(from) || checkers().without(to).is_empty() {
                let queens = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
                let promotion = queens.then_some(Role::Queen);
                add(Move::Normal { role, from, capture: board.role_at(to), to, promotion });
            }
        }
    };
    let queening = Bitboard::BACKRANKS & !occupied;
    let pawns = chess.our(Role::Pawn);
    for from in pawns & (pawn_attacks(!us, chess.them()) | ahead(!us, queening)) {
        let captures = attacks::pawn_attacks(us, from) & chess.them();
        add_all(Role::Pawn, from, captures | (ahead(us, from.into()) & queening));
    }
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
        for from in chess.our(role) {
            let targets = piece_attacks(role, from, occupied) & chess.them();
            if targets.any() {
                add_all(role, from, targets);
            }
        }
    }
}
