//! Plays 10,000 checked games over a bad line, and a tenth as many with the check disabled.
//!
//! `cargo bench --bench simulation -- [GAMES [FIRST_SEED]]`

#[path = "../tests/simulation/judge.rs"]
mod judge;
#[path = "../tests/simulation/player.rs"]
mod player;
#[path = "../tests/simulation/wire.rs"]
mod wire;
#[path = "../tests/simulation/world.rs"]
mod world;

use std::process::ExitCode;

use judge::Fault;
use world::{Tally, simulate};

fn main() -> ExitCode {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let (games, first) = (numbers.next().unwrap_or(10_000), numbers.next().unwrap_or(0));
    let checked = simulate(first..first + games, true);
    report("with the check", &checked);
    let unchecked = simulate(first..first + games.div_ceil(10), false);
    report("with the check disabled", &unchecked);
    for (fault, seed) in &checked.faults {
        println!("seed {seed}: {fault:?}");
    }
    ExitCode::from(u8::from(!checked.faults.is_empty() || unchecked.faults.is_empty()))
}

fn report(title: &str, tally: &Tally) {
    let Tally { games, plies, lines, damaged_lines, cuts, restarts, upgrades, .. } = tally;
    let count = |kind: Fault| tally.faults.iter().filter(|(fault, _)| *fault == kind).count();
    println!("{games} games {title}");
    println!("  {plies} plies in finished games, {lines} lines, {damaged_lines} of them damaged");
    println!("  {cuts} cuts, {restarts} restarts, {upgrades} games that began plain");
    println!("  longest wait for a board to change: {} minutes", tally.longest_wait.as_secs() / 60);
    let [diverged, lost, stalled] = [Fault::Diverged, Fault::LostMove, Fault::Stalled].map(count);
    println!("  {diverged} diverged, {lost} lost an acknowledged move, {stalled} stalled");
}
