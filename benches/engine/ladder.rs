//! Each level against the one two below it.

use std::time::Duration;

use cchess::internals::engine::{BuiltInEngine, Control, Engine, Level, MoveRequest, TimeLeft};

use cchess::internals::host::engines::Stopwatch;

use crate::referee::{MatchScore, pairings, play_out};

/// This gives a tenth of a second a move. Only full strength would use more, so this can only weaken it.
const TIME_LEFT: TimeLeft = TimeLeft {
    remaining: Duration::from_millis(2050),
    increment: Duration::ZERO,
    moves_to_go: Some(20),
};

pub fn climb(games: usize) -> Result<(), String> {
    let mut seeds = fastrand::Rng::with_seed(1);
    for (strong, weak) in Level::all().skip(2).zip(Level::all()) {
        let mut score = MatchScore::default();
        let (mut used, mut moves) = (Duration::ZERO, 0);
        for (mut game, side) in pairings(games) {
            let mut players = [strong, weak].map(|level| (level, BuiltInEngine::default()));
            let outcome = play_out(&mut game, |game| {
                let (level, engine) = &mut players[usize::from(game.position().turn() != side)];
                let request = MoveRequest {
                    level: *level,
                    time_left: Some(TIME_LEFT),
                    seed: seeds.u64(..),
                    game_id: 0,
                };
                let watch = Stopwatch::start();
                let best = engine.best_move(game, request, &watch);
                if *level == strong {
                    (used, moves) = (used + watch.elapsed(), moves + 1);
                }
                best.map(|best| best.mv).map_err(|fault| fault.to_string())
            })?;
            score.add(outcome, side);
        }
        println!("Level {strong} against {weak}: {score}, at {:.1?} a move", used / moves.max(1));
        if score.share() <= 0.5 {
            return Err(format!("level {strong} did not beat level {weak}"));
        }
    }
    Ok(())
}
