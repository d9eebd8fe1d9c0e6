//! Everything behind the UART, against real pseudo-terminals, sockets and servers on loopback.
#![cfg(target_os = "linux")]

mod dialog;
mod irc;
mod line;
mod rigs;
mod serial;
#[path = "../support/mod.rs"]
mod support;
mod tcp;

use support::Program;

const SCHOLARS_MATE: [&str; 7] = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"];
const FOOLS_MATE: [&str; 4] = ["f2f3", "e7e5", "g2g4", "d8h4"];

/// White's program and Black's.
struct Match([Program; 2]);

impl Match {
    /// Adds to each side's arguments the IDs by which they find each other.
    fn begin(names: [&str; 2], start: impl Fn(usize, &[&str]) -> Program) -> Self {
        let mut black = start(1, &["--id", names[1], "--await", names[0]]);
        black.until(|status| status.phase == "awaiting");
        let mut white = start(0, &["--id", names[0], "--start", names[1]]);
        black.answer(true);
        white.until(|status| status.phase == "our-turn");
        Self([white, black])
    }

    /// Plays these of the moves, and waits for both boards to show them.
    fn play(&mut self, moves: &[&str], plies: std::ops::Range<usize>) {
        plies.clone().for_each(|ply| self.0[ply % 2].play(moves[ply]));
        for side in &mut self.0 {
            side.until(|status| status.moves == moves[..plies.end]);
        }
    }

    fn assert_over(&mut self, result: &str) {
        let [white, black] = self.0.each_mut().map(|side| side.until(|it| it.phase == "over"));
        assert_eq!((&white.fen, &*white.result, &*black.result), (&black.fen, result, result));
    }
}

/// The run must end with status 1 and one line that holds all these words.
#[track_caller]
fn assert_fails(mut program: Program, words: &[&str]) {
    let status = program.finish();
    let errors = program.errors();
    assert_eq!((status, errors.lines().count()), (Some(1), 1), "{errors}");
    assert!(words.iter().all(|word| errors.contains(word)), "{errors}");
}
