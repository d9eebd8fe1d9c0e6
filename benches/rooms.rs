//! Simulates 1,000 evenings in an IRC channel, and as many rooms with three games at 4 s a move.
//!
//! `cargo bench --bench rooms -- [ROOMS [FIRST_SEED]]`

#[path = "../tests/simulation/room/mod.rs"]
mod room;

use std::process::ExitCode;

use room::{RoomTally, STALL, simulate_evenings, simulate_three_games};

fn main() -> ExitCode {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let (rooms, first) = (numbers.next().unwrap_or(1000), numbers.next().unwrap_or(0));
    let evenings = simulate_evenings(first..first + rooms);
    report("evenings", &evenings);
    let busy = simulate_three_games(first..first + rooms);
    report("rooms with three games", &busy);
    println!("  the slowest move took {:.1?}", busy.slowest_move);
    let is_sound =
        evenings.faults.is_empty() && busy.faults.is_empty() && busy.slowest_move < STALL;
    ExitCode::from(u8::from(!is_sound))
}

fn report(title: &str, tally: &RoomTally) {
    let RoomTally { rooms, games, games_with_old, plies, watched, renames, departures, .. } = tally;
    println!("{rooms} {title}");
    println!("  {games} games, {games_with_old} of them with an old copy, and {plies} plies");
    println!("  {watched} watched, {renames} changes of nick, {departures} departures");
    println!("  {} lines dropped by the server", tally.dropped_lines);
    println!("  {} games begun by an old copy that they were not offered to", tally.old_phantoms);
    println!("  {} faults: {:?}", tally.faults.len(), tally.faults);
}
