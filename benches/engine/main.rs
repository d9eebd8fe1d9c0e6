//! The engine's strength and speed: `cargo bench --bench engine -- [PART [GAMES]]`.

mod blitz;
mod ladder;
mod players;
mod referee;
mod samples;
mod self_play;
mod speed;
mod tune;

use std::process::ExitCode;

use players::{FairyMax, Uci};

const PARTS: &str =
    "speed, ladder, fairymax, stockfish, ethereal, threads, ratings, versus PATH, selfplay, tune";
const USUAL_PARTS: &[&str] = &["speed", "ladder", "fairymax", "stockfish"];

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let (numbers, words): (Vec<_>, Vec<_>) =
        words.iter().map(String::as_str).partition(|word| word.parse::<usize>().is_ok());
    let games = numbers.first().and_then(|number| number.parse().ok());
    let parts = if words.is_empty() { USUAL_PARTS.chunks(1).collect() } else { vec![&words[..]] };
    for part in parts {
        if let Err(why) = run(part, games) {
            eprintln!("{why}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn run(part: &[&str], games: Option<usize>) -> Result<(), String> {
    let count = games.unwrap_or(40);
    match part {
        ["speed"] => speed::compare(),
        ["ladder"] => ladder::climb(games.unwrap_or(20)),
        ["fairymax"] => match referee::timed_match(&mut FairyMax::start()?, count)? {
            share if share < 0.85 => Err("the score against Fairy-Max is under 85%".to_owned()),
            _ => Ok(()),
        },
        ["stockfish"] => referee::timed_match(&mut Uci::stockfish(Some(2200))?, count).map(drop),
        ["ethereal"] => blitz::against_ethereal(games.unwrap_or(200)),
        ["threads"] => blitz::two_threads_against_one(games.unwrap_or(100)),
        ["ratings"] => blitz::rate_levels(games.unwrap_or(20)),
        ["versus", path] => referee::timed_match(&mut Uci::other_build(path)?, count).map(drop),
        ["selfplay"] => self_play::play(games.unwrap_or(10_000)),
        ["tune"] => tune::run(games.unwrap_or(usize::MAX)),
        _ => Err(format!("the parts are: {PARTS}")),
    }
}
