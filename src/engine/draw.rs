//! This module answers an offer of a draw.

use super::{
    Score, Unhurried, eval,
    search::{Limits, Searcher},
};
use crate::chess::{Color, Game};

/// This many centipawns behind, a draw is welcome at any time.
const LOSING: i32 = -150;
/// No more than this many centipawns ahead, there is nothing to play for late in a game.
const EQUAL: i32 = 20;
const LATE_MOVE: u32 = 30;
/// A search of this many nodes takes about a millisecond.
const QUICK_NODES: u64 = 3_000;

/// Returns whether the computer, playing `side`, takes a draw. `last_score` came with its last move.
pub fn accepts_draw(game: &Game, side: Color, last_score: Option<Score>) -> bool {
    let position = game.position();
    // The offer may come with a blunder that the last score knows nothing of.
    let limits = Limits { nodes: QUICK_NODES, ..Limits::default() };
    let Ok(quick) = Searcher::new(0).search(game, &limits, &Unhurried, &mut |_| ()) else {
        return true;
    };
    let now = quick.analysis.best.score.centipawns() * if position.turn() == side { 1 } else { -1 };
    let hope = last_score.map_or(now, |score| score.centipawns().max(now));
    let late = position.move_number() >= LATE_MOVE
        || eval::phase(position.board()) <= eval::OPENING_PHASE / 4
        || game.claimable_draw().is_some();
    !position.can_mate(side) || hope <= if late { EQUAL } else { LOSING }
}
