//! The stack holds the line of play from the root to the position that is being searched.

use std::ops::{Index, IndexMut};

use shakmaty::{Move, Position as _};

use super::{
    history::{MoveContext, PieceTo},
    node::Node,
    picker::RankedMoves,
    transposition::ShortMove,
};

pub(super) const MAX_PLY: usize = 120;

/// The search keeps this for each ply of the line.
#[derive(Clone, Default)]
pub(super) struct PlyData {
    /// This move led here. A null move is `None`.
    pub previous: Option<Move>,
    pub previous_piece_to: PieceTo,
    /// A position in check has no static evaluation.
    pub eval: Option<i32>,
    /// This quiet move refuted a sibling of the position.
    pub killer: ShortMove,
    /// This is the principal variation from here.
    pub pv: Vec<Move>,
    pub untried: RankedMoves,
    pub tried: Vec<Move>,
    /// The moves from here are being tried in this context.
    pub context: MoveContext,
}

/// A stack is indexed by ply, and the root is ply 0.
pub(super) struct Stack {
    plies: [PlyData; MAX_PLY + 2],
    /// These are the keys of the game's and the line's positions before the present one.
    keys: Vec<u64>,
}

impl Stack {
    pub fn new(keys: Vec<u64>) -> Self {
        Self { plies: std::array::from_fn(|_| PlyData::default()), keys }
    }

    /// Goes from `node` at `ply` to a child, by a move or a null move. `pop` undoes it.
    #[inline]
    pub fn push(&mut self, node: &Node, ply: usize, mv: Option<Move>) {
        self.keys.push(node.key);
        let child = &mut self.plies[ply + 1];
        child.previous = mv;
        child.previous_piece_to =
            mv.map(|mv| PieceTo::new(node.chess.turn(), mv)).unwrap_or_default();
    }

    #[inline]
    pub fn pop(&mut self) {
        self.keys.pop();
    }

    /// Returns whether the position is drawn by the fifty-move rule, lack of material or repetition.
    #[inline]
    pub fn is_draw(&self, node: &Node, ply: usize) -> bool {
        let reversible = node.chess.halfmoves() as usize;
        if reversible >= 100 {
            return !node.chess.is_checkmate();
        }
        if reversible < 4 {
            return node.chess.board().pawns().is_empty() && node.chess.is_insufficient_material();
        }
        // What can be repeated once within the search can be repeated twice. A position from
        // before the root must have been there twice already.
        let mut seen_in_game = false;
        for back in (4..=reversible.min(self.keys.len())).step_by(2) {
            if self.keys[self.keys.len() - back] != node.key {
                continue;
            }
            if back > ply && !seen_in_game {
                seen_in_game = true;
                continue;
            }
            let since = &self.plies[ply.saturating_sub(back) + 1..=ply];
            return since.iter().all(|data| data.previous.is_some());
        }
        false
    }

    pub fn move_context(&self, node: &Node, ply: usize) -> MoveContext {
        let earlier = [ply, ply.saturating_sub(1)].map(|ply| self.plies[ply].previous_piece_to);
        MoveContext { side: node.chess.turn(), earlier, attacked: node.attacked() }
    }

    /// Makes `mv` and the child's principal variation the principal variation at `ply`.
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        if let [parent, child, ..] = &mut self.plies[ply..] {
            parent.pv.clear();
            parent.pv.push(mv);
            parent.pv.extend(&child.pv);
        }
    }
}

impl Index<usize> for Stack {
    type Output = PlyData;

    #[inline]
    fn index(&self, ply: usize) -> &PlyData {
        &self.plies[ply]
    }
}

impl IndexMut<usize> for Stack {
    #[inline]
    fn index_mut(&mut self, ply: usize) -> &mut PlyData {
        &mut self.plies[ply]
    }
}
