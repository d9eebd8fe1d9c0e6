//! Matches at 50 ms a move: against Ethereal, with two threads against one, and to rate the levels.

use cchess::internals::{
    chess::{Color, Game},
    engine::Level,
};

use crate::{
    players::{Player, Uci},
    referee::{MatchScore, pairings, play_out},
};

const GO_LIMITS: &str = "movetime 50";
/// Stockfish 15.1 can be limited to these ratings.
const WEAKEST_ELO: f64 = 1350.0;
const STRONGEST_ELO: f64 = 2850.0;

pub fn against_ethereal(games: usize) -> Result<(), String> {
    let mut engines = [Uci::ours()?, Uci::ethereal()?];
    let score = play_match(&mut engines, pairings(games))?;
    println!("Against {}: {score}", engines[1].name());
    if score.share() < 0.5 {
        return Err("the score against Ethereal is under 50%".to_owned());
    }
    Ok(())
}

pub fn two_threads_against_one(games: usize) -> Result<(), String> {
    let mut engines = [Uci::ours()?, Uci::ours()?];
    engines[0].set("Threads", 2);
    let score = play_match(&mut engines, pairings(games))?;
    println!("Two threads against one: {score}");
    if score.share() <= 0.5 {
        return Err("two threads did not beat one".to_owned());
    }
    Ok(())
}

/// Each pair of games is against the limit that is nearest to the level's rating so far.
pub fn rate_levels(games: usize) -> Result<(), String> {
    let mut rating = WEAKEST_ELO;
    for level in Level::all() {
        let openings: Vec<_> = pairings(games).collect();
        let mut results = Vec::new();
        for pair in openings.chunks(2) {
            let elo = rating.clamp(WEAKEST_ELO, STRONGEST_ELO).round();
            let mut engines = [Uci::ours()?, Uci::stockfish(Some(elo as u32))?];
            engines[0].set("Level", level);
            results.push((elo, play_match(&mut engines, pair.iter().cloned())?.share()));
            rating = performance(&results);
        }
        let [elo, share] = [|result: &(f64, f64)| result.0, |result: &(f64, f64)| result.1]
            .map(|part| results.iter().map(part).sum::<f64>() / results.len() as f64);
        println!(
            "Level {level}: {rating:.0}, from {:.0}% against {elo:.0} on average",
            100.0 * share
        );
    }
    Ok(())
}

/// Returns the rating at which Elo's formula expects the shares that were scored against those
/// ratings. A quarter of a point is given up, so that a clean sweep has a rating too.
fn performance(results: &[(f64, f64)]) -> f64 {
    let most = results.len() as f64;
    let scored = results.iter().map(|(_, share)| share).sum::<f64>().clamp(0.125, most - 0.125);
    let expected = |rating: f64| -> f64 {
        results.iter().map(|(elo, _)| 1.0 / (1.0 + 10f64.powf((elo - rating) / 400.0))).sum()
    };
    (0..4000).map(f64::from).find(|rating| expected(*rating) >= scored).unwrap_or(4000.0)
}

/// Returns the score of the first engine.
fn play_match(
    engines: &mut [Uci; 2],
    pairings: impl Iterator<Item = (Game, Color)>,
) -> Result<MatchScore, String> {
    let mut score = MatchScore::default();
    for (mut game, side) in pairings {
        for engine in engines.iter_mut() {
            engine.new_game()?;
        }
        let outcome = play_out(&mut game, |game| {
            let engine = &engines[usize::from(game.position().turn() != side)];
            let (_, answer) = engine.go(game, GO_LIMITS)?;
            let mv = answer.split(' ').next().unwrap_or_default();
            mv.parse().map_err(|_| format!("{} played {mv:?}", engine.name()))
        })?;
        score.add(outcome, side);
    }
    Ok(score)
}
