//! This module hands out a position's moves, the most promising first. Most nodes end after a move
//! or two, so moves are generated and sorted only as they are asked for.

use shakmaty::{Bitboard, Move, Position as _, Role, Square, attacks};

use super::{
    exchange::{gain, is_quiet, wins_at_least},
    history::{History, MoveContext},
    node::Node,
    transposition::ShortMove,
};
use crate::engine::squares::{ahead, pawn_attacks, piece_attacks};

/// This is taken from a losing capture's rank, to put it behind every quiet move.
const DEMOTION: i32 = 1 << 20;
/// A capture that loses more centipawns than this waits until the quiet moves have been tried.
const SLIGHT_LOSS: i32 = 60;

/// Each ply has one such list of moves with their ranks, to spare allocations.
pub(super) type RankedMoves = Vec<(Move, i32)>;

#[derive(Clone, Copy)]
enum Stage {
    TableMove,
    ListCaptures,
    Captures,
    Killer,
    ListQuiets,
    Rest,
}

pub(super) struct MovePicker {
    stage: Stage,
    /// These two are tried before the others are listed. Each is forgotten if it is not legal here.
    table_move: ShortMove,
    killer: ShortMove,
    context: MoveContext,
}

impl MovePicker {
    pub fn new(table_move: ShortMove, killer: ShortMove, context: MoveContext) -> Self {
        Self { stage: Stage::TableMove, table_move, killer, context }
    }

    #[inline]
    pub fn next(&mut self, node: &Node, history: &History, list: &mut RankedMoves) -> Option<Move> {
        let chess = &node.chess;
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListCaptures;
                    match self.table_move.find(chess) {
                        Some(mv) => return Some(mv),
                        None => self.table_move = ShortMove::default(),
                    }
                }
                Stage::ListCaptures => {
                    self.stage = Stage::Captures;
                    list_forcing(node, list);
                    list.retain(|(mv, _)| !is_quiet(*mv) && ShortMove::new(*mv) != self.table_move);
                    for (mv, rank) in list.iter_mut() {
                        *rank = (*rank + history.capture_score(chess.turn(), *mv) / 12).max(0);
                    }
                }
                Stage::Captures => match take_best(list) {
                    Some((mv, 0..)) if wins_at_least(chess, mv, -SLIGHT_LOSS) => return Some(mv),
                    Some((mv, rank @ 0..)) => list.push((mv, rank - DEMOTION)),
                    losing => {
                        self.stage = Stage::Killer;
                        list.extend(losing);
                    }
                },
                Stage::Killer => {
                    self.stage = Stage::ListQuiets;
                    match self.killer.find(chess) {
                        Some(mv) if is_quiet(mv) && self.killer != self.table_move => {
                            return Some(mv);
                        }
                        _ => self.killer = ShortMove::default(),
                    }
                }
                Stage::ListQuiets => {
                    self.stage = Stage::Rest;
                    self.list_quiets(node, history, list);
                }
                Stage::Rest => return take_best(list).map(|(mv, _)| mv),
            }
        }
    }

    /// Most nodes never come this far, and the search is faster with this kept out of it.
    #[inline(never)]
    fn list_quiets(&self, node: &Node, history: &History, list: &mut RankedMoves) {
        for mv in &node.chess.legal_moves() {
            let short = ShortMove::new(*mv);
            if is_quiet(*mv) && short != self.table_move && short != self.killer {
                list.push((*mv, history.quiet_score(self.context, *mv)));
            }
        }
    }

    pub fn skip_quiets(&mut self, list: &mut RankedMoves) {
        self.stage = Stage::Rest;
        list.retain(|(mv, _)| !is_quiet(*mv));
    }
}

/// The most valuable victim comes first, taken by the least valuable attacker.
fn capture_rank(mv: Move) -> i32 {
    gain(mv) * 8 - mv.role() as i32
}

#[inline]
pub(super) fn take_best(list: &mut RankedMoves) -> Option<(Move, i32)> {
    // With the index in the low bits, the search for the maximum needs no branch.
    let tagged = list.iter().zip(0..).map(|((_, rank), index)| i64::from(*rank) << 16 | index);
    let index = tagged.max()? & 0xffff;
    Some(list.swap_remove(index as usize))
}

/// Lists the moves that quiescence tries: every way out of a check, else captures and queenings.
/// shakmaty would generate the quiet moves too and drop them, so these come from its attack tables.
#[inline]
pub(super) fn list_forcing(node: &Node, list: &mut RankedMoves) {
    let chess = &node.chess;
    list.clear();
    let mut add = |mv: Move| list.push((mv, capture_rank(mv)));
    if node.in_check {
        for mv in &chess.legal_moves() {
            add(*mv);
        }
        return;
    }
    if chess.maybe_ep_square().is_some() {
        for mv in &chess.en_passant_moves() {
            add(*mv);
        }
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
