//! Plays 2,000 games of Kriegspiel between two whole cores over a bad line.
//!
//! `cargo bench --bench kriegspiel_line -- [GAMES [FIRST_SEED]]`

#[path = "../tests/kriegspiel/simulation/judge.rs"]
mod judge;
#[path = "../tests/kriegspiel/simulation/program.rs"]
mod program;
#[allow(dead_code)]
#[path = "../tests/simulation/wire.rs"]
mod wire;
#[path = "../tests/kriegspiel/simulation/world.rs"]
mod world;

use std::process::ExitCode;

use judge::Fault;
use world::{Tally, simulate};

fn main() -> ExitCode {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let (games, first) = (numbers.next().unwrap_or(2000), numbers.next().unwrap_or(0));
    let Tally { games, plies, failed_tries, lines, damaged_lines, cuts, restarts, faults } =
        simulate(first..first + games);
    println!("{games} games, with {plies} plies and {failed_tries} failed tries");
    println!("  {lines} lines, {damaged_lines} of them damaged; {cuts} cuts, {restarts} restarts");
    let count = |kind: Fault| faults.iter().filter(|(fault, _)| *fault == kind).count();
    let [diverged, lost, leaked, stalled] =
        [Fault::Diverged, Fault::LostTry, Fault::Leaked, Fault::Stalled].map(count);
    println!("  {diverged} diverged, {lost} lost a try, {leaked} leaked, {stalled} stalled");
    for (fault, seed) in &faults {
        println!("seed {seed}: {fault:?}");
    }
    ExitCode::from(u8::from(!faults.is_empty()))
}
