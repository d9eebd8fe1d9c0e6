//! The pace says how long the computer seems to think when a person is watching.

use std::{ops::RangeInclusive, time::Duration};

use super::MoveRequest;
use crate::chess::Game;

/// No level answers sooner, so that the person's own move is seen first.
const SHORTEST: Duration = Duration::from_millis(300);
const OBVIOUS_MILLIS: RangeInclusive<u64> = 400..=900;
const USUAL_MILLIS: RangeInclusive<u64> = 800..=2500;
/// People play this many moves from memory.
const OPENING_MOVES: u32 = 4;
/// A pause takes no more than one part in this many of the time left.
const SHARE_OF_CLOCK: u32 = 100;

/// Returns the least time from the request to the move. A weak level finds its move at once,
/// but a person of that strength would take a moment.
pub fn pause_before_move(game: &Game, request: MoveRequest) -> Duration {
    let pause = if request.level.is_weak() {
        let millis = if is_obvious(game) { OBVIOUS_MILLIS } else { USUAL_MILLIS };
        Duration::from_millis(fastrand::Rng::with_seed(request.seed).u64(millis))
    } else {
        SHORTEST
    };
    match request.time_left {
        Some(time_left) => pause.min(time_left.remaining / SHARE_OF_CLOCK),
        None => pause,
    }
}

/// A move is obvious early in the opening, after a capture, and when it is the only one.
fn is_obvious(game: &Game) -> bool {
    let position = game.position();
    let before = game.position_after(game.plies().len().saturating_sub(1));
    let follows_capture = position.board().occupied().count() < before.board().occupied().count();
    position.move_number() <= OPENING_MOVES || follows_capture || position.legal_moves().len() == 1
}
