//! What a move costs at ply 5,000, beside one at ply 1: `cargo bench --bench long_game`. Each is
//! typed into the real program, which plays it, saves the game, draws the screen and gives its status.

#[allow(dead_code)]
mod common;
#[path = "../tests/support/mod.rs"]
mod support;

use std::{process::ExitCode, time::Instant};

use cchess::internals::chess::{Game, Move, Position};
use common::{Report, cpu_nanoseconds, median};
use support::Program;

const LONG: usize = 5000;
/// Each game is timed for this many plies.
const TIMED: usize = 101;
const TARGET: f64 = 2.0;
/// A pawn moves after this many plies, before the game can be drawn.
const QUIET_PLIES: u32 = 90;

/// Returns a legal game in which the pieces wander, and no draw can be claimed.
fn endless_game() -> Vec<Move> {
    let (mut game, mut random) = (Game::default(), fastrand::Rng::with_seed(1));
    while game.plies().len() < LONG + TIMED {
        let position = game.position();
        let is_pawn_due = game.plies().len() < 8 || position.setup().halfmoves >= QUIET_PLIES;
        let men = |position: &Position| position.board().occupied().count();
        let rank = |mv: &Move| {
            let after = position.after(*mv).unwrap();
            let ends = after.outcome().is_some() || game.claimable_draw_with(*mv).is_some();
            let moves_pawn = position.board().pawns().contains(mv.from);
            (
                ends,
                moves_pawn != is_pawn_due,
                men(&after) < men(position),
                mv.from.distance(mv.to) > 1 && moves_pawn,
            )
        };
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        let mv = moves.into_iter().min_by_key(rank).unwrap();
        game.play(mv).unwrap();
    }
    game.moves().collect()
}

fn start(moves: &[Move]) -> Program {
    let mut program = Program::start(&["--play", "hotseat"]);
    program.status();
    for hundred in moves.chunks(100) {
        for mv in hundred {
            program.run(&format!("enter {mv}"));
        }
        program.status();
    }
    program
}

/// Returns the milliseconds that pass, and those that the program runs.
fn time_move(program: &mut Program, moves: &[Move], ply: usize) -> [f64; 2] {
    let (ran, began) = (cpu_nanoseconds(&program.process), Instant::now());
    program.run(&format!("enter {}", moves[ply]));
    let status = program.status();
    let passed = began.elapsed().as_secs_f64() * 1e3;
    assert_eq!(status.moves.len(), ply + 1, "{:#?}", status.screen);
    [passed, (cpu_nanoseconds(&program.process) - ran) / 1e6]
}

fn main() -> ExitCode {
    let moves = endless_game();
    let (mut short, mut long) = (start(&[]), start(&moves[..LONG]));
    // They move in turns, so that a busy moment hits both alike.
    let rounds: Vec<_> = (0..TIMED)
        .map(|ply| [time_move(&mut short, &moves, ply), time_move(&mut long, &moves, LONG + ply)])
        .collect();
    let mut report = Report::default();
    for (index, what) in ["time", "CPU time"].into_iter().enumerate() {
        let [early, late] =
            [0, 1].map(|game| median(rounds.iter().map(|round| round[game][index])));
        let ratio = late / early;
        let result = format!(
            "a move's {what}, ms: {late:.2} from ply {LONG}, {early:.2} from ply 1, ratio {ratio:.2} (at most {TARGET})"
        );
        report.check(ratio <= TARGET, &result);
    }
    report.finish()
}
