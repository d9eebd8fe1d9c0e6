//! Simulates 1,000 evenings in an IRC channel, as many rooms with three games at 4 s a move, and as
//! many with a move a second and long pastes.
//!
//! `cargo bench --bench rooms -- [ROOMS [FIRST_SEED]]`

#[path = "../tests/simulation/room/mod.rs"]
mod room;

use std::process::ExitCode;

use room::{STALL, simulate_evenings, simulate_haste, simulate_three_games, stand_in};

fn main() -> ExitCode {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let (rooms, first) = (numbers.next().unwrap_or(1000), numbers.next().unwrap_or(0));
    let evenings = simulate_evenings(first..first + rooms, stand_in);
    println!("{} evenings\n{evenings}", evenings.rooms);
    let busy = simulate_three_games(first..first + rooms);
    println!("{} rooms with three games\n{busy}", busy.rooms);
    println!("  the slowest move took {:.1?}", busy.slowest_move);
    let hasty = simulate_haste(first..first + rooms);
    println!("{} rooms with a move a second and long pastes\n{hasty}", hasty.rooms);
    println!("  the slowest move took {:.1?}", hasty.slowest_move);
    let has_faults = [&evenings, &busy, &hasty].iter().any(|tally| !tally.faults.is_empty());
    ExitCode::from(u8::from(has_faults || busy.slowest_move >= STALL))
}
