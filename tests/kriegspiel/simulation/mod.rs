//! Kriegspiel over a bad line, on virtual time. `cargo bench --bench kriegspiel_line` plays more.

mod judge;
mod program;
#[allow(dead_code)]
#[path = "../../simulation/wire.rs"]
mod wire;
mod world;

#[test]
fn no_game_diverges_loses_a_try_leaks_or_stalls() {
    let tally = world::simulate(0..6);
    assert_eq!(tally.games, 6);
    assert_eq!(tally.faults, []);
    let hardships = [tally.damaged_lines, tally.cuts, tally.restarts, tally.failed_tries];
    assert!(hardships.iter().all(|count| *count > 0), "the line was too kind: {tally:?}");
    assert!(tally.plies > 6 * 10, "the games were too short: {tally:?}");
}

#[test]
fn the_judge_sees_a_line_that_tells_too_much() {
    use cchess::internals::{chess::Color, kriegspiel::Rules};

    let game = crate::played(Rules::Wild16, "e2d3 e2e4 resign");
    let told = |extra: &str| {
        let mut wiretap = judge::Wiretap::default();
        for line in ["BEGIN 1", extra, "CALL B RESIGN 3"] {
            wiretap.note(&format!("(ANN) CHESS: {line} 000000"), false)?;
        }
        wiretap.compare(&game, Color::White)
    };
    assert_eq!(told("CALL W .....0. 2"), Ok(()));
    for leak in ["CALL W NO 2", "CALL W e4...0. 2", "LAST 0CS 2"] {
        assert_eq!(told(leak), Err(judge::Fault::Leaked), "{leak}");
    }
}
