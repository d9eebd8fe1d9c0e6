//! Plays the Kriegspiel computer's matches, under both rule sets.
//!
//! `cargo bench --bench kriegspiel_computer -- [GAMES [FIRST_SEED]]`

#[path = "../tests/kriegspiel/opponents.rs"]
mod opponents;

use std::{ops::Range, process::ExitCode, time::Duration};

use cchess::internals::kriegspiel::{KriegspielLevel, Rules};
use opponents::{Match, Opponent};

const MOVES: usize = 200;
const MOVETIME: Duration = Duration::from_millis(50);

/// These are shares of the games, in percent.
struct Shares {
    won: f64,
    lost: f64,
}

impl Shares {
    fn score(&self) -> f64 {
        50.0 + (self.won - self.lost) / 2.0
    }
}

fn main() -> ExitCode {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let (games, first) = (numbers.next().unwrap_or(200), numbers.next().unwrap_or(10_000));
    let mut missed = Vec::new();
    for rules in Rules::ALL {
        let play = |level, opponent| {
            let contest = Match { rules, level, opponent, moves: MOVES, movetime: MOVETIME };
            play_all(&contest, first..first + games)
        };
        let random = play(KriegspielLevel::TOP, Opponent::Random);
        if random.won < 90.0 || random.lost > 1.0 {
            missed.push(format!("{rules:?} against random moves"));
        }
        if play(KriegspielLevel::TOP, Opponent::Recapturer).score() < 75.0 {
            missed.push(format!("{rules:?} against the recapturer"));
        }
        for (lower, level) in KriegspielLevel::all().zip(KriegspielLevel::all().skip(1)) {
            if play(level, Opponent::Computer(lower)).score() <= 50.0 {
                missed.push(format!("{rules:?} level {level} against level {lower}"));
            }
        }
    }
    println!("{} targets missed: {missed:?}", missed.len());
    ExitCode::from(u8::from(!missed.is_empty()))
}

fn play_all(contest: &Match, seeds: Range<u64>) -> Shares {
    let (mut won, mut drawn, mut lost, mut moves_to_mate) = (0, 0, 0, 0);
    let mut times = Vec::new();
    for seed in seeds {
        let played = contest.play(seed);
        match played.winner() {
            Some(winner) if winner == played.side => {
                won += 1;
                moves_to_mate += played.times.len();
            }
            Some(_) => lost += 1,
            None => drawn += 1,
        }
        times.extend(played.times);
    }
    let percent = |count: usize| 100.0 * count as f64 / (won + drawn + lost) as f64;
    let shares = Shares { won: percent(won), lost: percent(lost) };
    println!(
        "{}, level {} against {:?}: won {won}, drew {drawn}, lost {lost}, score {:.1}%",
        contest.rules.name(),
        contest.level,
        contest.opponent,
        shares.score()
    );
    println!(
        "  {} moves to a mate, and {:.1?} a move",
        moves_to_mate / won.max(1),
        times.iter().sum::<Duration>() / times.len().max(1) as u32
    );
    shares
}
