//! The computer plays Kriegspiel from its [`Clues`] alone.
//!
//! It keeps a belief of where each enemy piece may be. It judges its tries on boards that it
//! imagines from that belief, until only the enemy king is left, which it hunts by a search.

mod army;
mod belief;
mod chances;
mod clues;
mod judge;
mod level;
mod lone_king;
#[cfg(test)]
mod tests;

use belief::Belief;
pub use clues::Clues;
use fastrand::Rng;
pub use level::{KriegspielLevel, KriegspielLevelError};

use super::{Act, Rules};
use crate::chess::Move;

/// One of these plays one side of one game. Its acts depend only on its level, its seed and the
/// clues, so a new one can take over in the middle of a game.
#[derive(Clone, Debug)]
pub struct KriegspielComputer {
    level: KriegspielLevel,
    seed: u64,
    /// This is the belief after that many clues.
    learned: Option<(Belief, usize)>,
}

impl KriegspielComputer {
    pub fn new(level: KriegspielLevel, seed: u64) -> Self {
        Self { level, seed, learned: None }
    }

    /// Returns what to do next, or `None` if it is not this side's turn. After a "No" it is asked
    /// again. The work is bounded, and `should_stop` cuts it shorter.
    pub fn next_act(&mut self, clues: &Clues, should_stop: &dyn Fn() -> bool) -> Option<Act> {
        if !clues.is_to_move() {
            return None;
        }
        let strength = self.level.strength();
        let mut rng = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ clues.list().len() as u64);
        let belief = self.catch_up(clues);
        if clues.draw_is_offered() && (!belief.army().can_force_mate() || belief.is_stuck()) {
            return Some(Act::AcceptDraw);
        }
        let tries = open_tries(belief);
        let values = if belief.enemies() == 0 && belief.king_squares().any() {
            lone_king::values(belief, &tries, strength.depth, should_stop)
        } else {
            judge::values(belief, &tries, strength, &mut rng, should_stop)
        };
        let whimsical = values.into_iter().map(|value| value + strength.whim * rng.f32());
        let Some((best, _)) = tries.into_iter().zip(whimsical).max_by(|a, b| a.1.total_cmp(&b.1))
        else {
            // Only a referee who breaks the rules refuses every try.
            return Some(Act::Resign);
        };
        // One question saves a "No" for each pawn capture that is not there.
        let may_ask = clues.rules() == Rules::Berkeley && belief.turn().any.is_none();
        let asks = may_ask && belief.army().is_pawn_capture(best);
        Some(if asks { Act::AskAny } else { Act::Try(best) })
    }

    fn catch_up(&mut self, clues: &Clues) -> &Belief {
        let (belief, count) =
            self.learned.get_or_insert_with(|| (Belief::new(clues.side(), clues.rules()), 0));
        for clue in clues.list().iter().skip(*count) {
            belief.learn(clue);
        }
        *count = clues.list().len();
        belief
    }
}

/// Returns the tries that the referee has not yet ruled out in this turn.
fn open_tries(belief: &Belief) -> Vec<Move> {
    let (army, turn) = (belief.army(), belief.turn());
    let may_capture = belief.enemies() > 0 && turn.pawn_tries != Some(0) && turn.any != Some(false);
    let mut tries = army.tries();
    tries.retain(|mv| {
        let is_allowed =
            if army.is_pawn_capture(*mv) { may_capture } else { turn.any != Some(true) };
        is_allowed && !turn.refused.contains(mv)
    });
    tries
}
