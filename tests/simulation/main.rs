//! Checked play over a bad line, on virtual time. `cargo bench --bench simulation` plays more.

mod judge;
mod player;
mod room;
mod wire;
mod world;

use judge::Fault;
use world::simulate;

#[test]
fn no_game_diverges_loses_a_move_or_stalls() {
    let tally = simulate(0..300, true);
    assert_eq!(tally.faults, []);
    let hardships = [tally.damaged_lines, tally.cuts, tally.restarts, tally.upgrades];
    assert!(hardships.iter().all(|count| *count > 10), "the line was too kind: {tally:?}");
    assert!(tally.plies > 20 * 300, "the games were too short: {tally:?}");
}

#[test]
fn without_the_check_games_diverge() {
    let tally = simulate(0..30, false);
    let diverged = tally.faults.iter().filter(|(fault, _)| *fault == Fault::Diverged);
    assert!(diverged.count() > 15, "{tally:?}");
}

#[test]
fn no_room_has_a_phantom_game_a_divergence_or_a_disconnection() {
    let tally = room::simulate_evenings(0..12, room::stand_in);
    assert_eq!(tally.faults, []);
    let events =
        [tally.games, tally.games_with_old, tally.watched, tally.renames, tally.departures];
    assert!(events.iter().all(|count| *count > 10), "the rooms were too quiet: {tally:?}");
}

#[test]
fn three_games_at_four_seconds_a_move_never_stall() {
    let tally = room::simulate_three_games(0..4);
    assert_eq!(tally.faults, []);
    assert!(tally.plies > 4 * 3 * 50 && tally.slowest_move < room::STALL, "{tally:?}");
}

#[test]
fn a_move_a_second_and_a_long_paste_get_nobody_thrown_off() {
    let tally = room::simulate_haste(0..2);
    assert_eq!(tally.faults, []);
    assert!(tally.plies > 2 * 50, "{tally:?}");
}
