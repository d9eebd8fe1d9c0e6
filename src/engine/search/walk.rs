//! The state of one search on its way through the tree.

use shakmaty::{Move, Position as _, Square};

use super::{
    Limits, Searcher,
    history::{Arrival, Context},
    node::Node,
    picker::Ranked,
    table::ShortMove,
};
use crate::engine::{
    Control,
    score::{MATE, MATE_BOUND},
};

pub(super) const MAX_PLY: usize = 120;
pub(super) const INFINITY: i32 = MATE + 1;
pub(super) const DRAW: i32 = 0;
/// The clock is read about three times a millisecond.
const NODES_BETWEEN_LOOKS: u64 = 1024;

/// What the search keeps for each ply of the line that it is in.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The move that led here; none after a pass.
    pub came_by: Option<Move>,
    pub arrival: Arrival,
    /// None in check.
    pub eval: Option<i32>,
    pub killer: ShortMove,
    /// The best line from here.
    pub line: Vec<Move>,
    pub untried: Ranked,
    pub tried_quiets: Vec<Move>,
}

pub(super) struct Walk<'a> {
    pub memory: &'a mut Searcher,
    pub limits: &'a Limits,
    pub control: &'a dyn Control,
    pub frames: Vec<Frame>,
    /// The keys of the game's and the line's positions before the present one.
    keys: Vec<u64>,
    pub nodes: u64,
    pub deepest: usize,
    pub root_depth: i32,
    /// Once this is set, values mean nothing.
    pub stopped: bool,
}

impl<'a> Walk<'a> {
    pub fn new(
        memory: &'a mut Searcher,
        keys: Vec<u64>,
        limits: &'a Limits,
        control: &'a dyn Control,
    ) -> Self {
        let frames = vec![Frame::default(); MAX_PLY + 2];
        let (nodes, deepest, root_depth) = (0, 0, 0);
        Self { memory, limits, control, frames, keys, nodes, deepest, root_depth, stopped: false }
    }

    /// Goes from `node` at `ply` to a child, by a move or a pass. `leave` comes back.
    #[inline]
    pub fn enter(&mut self, node: &Node, ply: usize, mv: Option<Move>) {
        self.keys.push(node.key);
        let frame = &mut self.frames[ply + 1];
        frame.came_by = mv;
        frame.arrival = mv.map(|mv| Arrival::new(node.chess.turn(), mv)).unwrap_or_default();
        self.deepest = self.deepest.max(ply + 1);
        self.nodes += 1;
        self.stopped |= self.nodes >= self.limits.nodes
            || (self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) && self.time_is_up());
    }

    #[inline]
    pub fn leave(&mut self) {
        self.keys.pop();
    }

    #[cold]
    fn time_is_up(&self) -> bool {
        self.control.should_stop()
            || self.limits.budget.is_some_and(|budget| self.control.elapsed() >= budget.limit)
    }

    /// Drawn by the fifty-move rule, lack of material or repetition.
    #[inline]
    pub fn is_draw(&self, node: &Node, ply: usize) -> bool {
        let reversible = node.chess.halfmoves() as usize;
        if reversible >= 100 {
            return !node.chess.is_checkmate();
        }
        if reversible < 4 {
            return node.chess.board().pawns().is_empty() && node.chess.is_insufficient_material();
        }
        // What can be repeated once within the search can be repeated twice.
        let mut seen_in_game = false;
        for back in (4..=reversible.min(self.keys.len())).step_by(2) {
            if self.keys[self.keys.len() - back] == node.key {
                if back > ply && !std::mem::replace(&mut seen_in_game, true) {
                    continue;
                }
                let line = &self.frames[ply.saturating_sub(back) + 1..=ply];
                return line.iter().all(|frame| frame.came_by.is_some());
            }
        }
        false
    }

    #[inline]
    pub fn evaluate(&mut self, node: &Node) -> i32 {
        self.memory.evaluator.evaluate(&node.chess).clamp(1 - MATE_BOUND, MATE_BOUND - 1)
    }

    pub fn context(&self, node: &Node, ply: usize) -> Context {
        let earlier = [ply, ply.saturating_sub(1)].map(|ply| self.frames[ply].arrival);
        Context { side: node.chess.turn(), earlier }
    }

    /// Whether a handicapped search fails to see this move.
    #[inline]
    pub fn overlooks(&self, node: &Node, ply: usize, mv: Move) -> bool {
        self.limits.handicap.overlooks(mv)
            && !node.in_check
            && self.last_square(ply) != Some(mv.to())
    }

    /// Where the last move went.
    pub fn last_square(&self, ply: usize) -> Option<Square> {
        self.frames[ply].came_by.map(Move::to)
    }

    /// Makes `mv` and the child's best line the best line at `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [frame, child, ..] = &mut self.frames[ply..] {
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend(&child.line);
        }
    }
}

/// An advantage is worth less as the fifty-move rule draws near.
pub(super) fn faded(eval: i32, node: &Node) -> i32 {
    eval * (256 - node.chess.halfmoves().min(100) as i32) / 256
}

pub(super) const fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}
