//! The engine's strength and speed: `cargo bench --bench engine -- [PART [GAMES]]`.

mod ladder;
mod players;
mod referee;
mod speed;
mod tune;

use std::process::ExitCode;

use players::{FairyMax, Uci};

const PARTS: &str = "speed, ladder, fairymax, stockfish, versus PATH, tune";

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let (numbers, words): (Vec<_>, Vec<_>) =
        words.iter().map(String::as_str).partition(|word| word.parse::<usize>().is_ok());
    let games = numbers.first().and_then(|number| number.parse().ok());
    let outcome = if words.is_empty() {
        ["speed", "ladder", "fairymax", "stockfish"].iter().try_for_each(|part| run(&[part], games))
    } else {
        run(&words, games)
    };
    outcome.inspect_err(|why| eprintln!("{why}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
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
        ["versus", path] => referee::timed_match(&mut Uci::other_build(path)?, count).map(drop),
        ["tune"] => tune::run(games.unwrap_or(8000)),
        _ => Err(format!("the parts are: {PARTS}")),
    }
}
