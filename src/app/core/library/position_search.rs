//! This module finds a position in the main line of a game, quickly enough for a large collection.

use shakmaty::{Bitboard, Board, Chess, Position as _};

use crate::{
    chess::{Color, Move, Position, Rank, Role, Square, WrittenMove},
    formats::{GameRecord, Item},
};

/// No move goes from a1 to a1.
const PASS: u16 = 0;

/// This is a game's legal main line, in two bytes a move.
#[derive(Clone, Debug, Default)]
pub struct PackedLine {
    /// Most games begin from the usual position, and need none.
    set_up: Option<Box<Position>>,
    moves: Box<[u16]>,
}

impl PackedLine {
    pub fn of(record: &GameRecord) -> Self {
        let moves = record.played().map_while(|item| match item {
            Item::Move { mv, .. } => Some(mv.map_or(PASS, pack)),
            _ => None,
        });
        let is_usual = record.start == Position::default();
        let set_up = if is_usual { None } else { Some(Box::new(record.start.clone())) };
        Self { set_up, moves: moves.collect() }
    }

    /// Returns the first ply after which the same pieces stand as in `wanted`, with the same side
    /// to move.
    pub fn find(&self, wanted: &Position) -> Option<usize> {
        let is_wanted = |board: &Board, turn| turn == wanted.turn() && board == wanted.board();
        let mut chess = match &self.set_up {
            None => Chess::default(),
            Some(start) if is_wanted(start.board(), start.turn()) => return Some(0),
            Some(start) => start.rules().ok()?.clone(),
        };
        let (pawns_needed, pieces_needed) =
            (home_pawns(wanted.board()), wanted.board().occupied().count());
        for ply in 0.. {
            let board = chess.board();
            if is_wanted(board, chess.turn()) {
                return Some(ply);
            }
            // No pawn goes back, and no piece returns.
            if !pawns_needed.is_subset(home_pawns(board))
                || board.occupied().count() < pieces_needed
            {
                break;
            }
            match *self.moves.get(ply)? {
                PASS => chess = Position::from(chess).passed().rules().ok()?.clone(),
                mv => chess.play_unchecked(WrittenMove::from(unpack(mv)).find_legal(&chess).ok()?),
            }
        }
        None
    }
}

fn home_pawns(board: &Board) -> Bitboard {
    let at_home = |color: Color| board.by_piece(color.pawn()) & color.relative_rank(Rank::Second);
    at_home(Color::White) | at_home(Color::Black)
}

fn pack(mv: Move) -> u16 {
    u16::from(mv.from) | u16::from(mv.to) << 6 | mv.promotion.map_or(0, u16::from) << 12
}

fn unpack(bits: u16) -> Move {
    let square = |bits: u16| Square::new(u32::from(bits & 63));
    Move { from: square(bits), to: square(bits >> 6), promotion: Role::try_from(bits >> 12).ok() }
}
