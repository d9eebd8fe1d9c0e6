//! `cchess annotate`, which shares its inputs, outputs and exit status with `convert`.

use std::process::Command;

use crate::{Folder, Outcome, final_positions_by_pgn_extract, outcome, support};

/// A search to any depth sees that 3...Nf6 allows mate.
const GAME: &str =
    "[White \"Ann\"]\n1. e4 {Best by test} (1. d4) e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n";

fn annotate(folder: &Folder, words: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cchess"));
    outcome(command.current_dir(folder.path(".")).arg("annotate").args(words.split_whitespace()))
}

#[track_caller]
fn assert_is_reviewed(pgn: &str) {
    let text = pgn.replace('\n', " ");
    assert_eq!(pgn.matches("[%eval ").count(), 7, "{pgn}");
    assert!(text.contains("Nf6 $4 {[%eval #1]} (3... "), "{pgn}");
    assert!(text.contains("{Best by test} (1. d4)") && text.contains("[White \"Ann\"]"), "{pgn}");
}

#[test]
fn our_engine_marks_a_blunder_and_shows_the_better_line() {
    let folder = Folder::with(&[("a.pgn", GAME)]);
    let run = annotate(&folder, "a.pgn -o b.pgn --movetime 300");
    assert_eq!((run.code, &*run.err), (0, ""));
    assert_is_reviewed(&folder.text("b.pgn"));
    if let Some(positions) = final_positions_by_pgn_extract(&folder.path("b.pgn")) {
        assert_eq!(positions, [folder.convert("a.pgn --to fen").out.trim()]);
    }
}

#[test]
fn stockfish_reviews_ordinary_chess_and_chess960() {
    if !std::path::Path::new("/usr/games/stockfish").exists() {
        support::skip("stockfish is not installed");
        return;
    }
    let chess960 =
        "[FEN \"1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb - 0 1\"] 1. O-O O-O-O 2. a3 *";
    let folder = Folder::with(&[("a.pgn", GAME), ("b.pgn", chess960)]);
    assert_is_reviewed(&annotate(&folder, "a.pgn --engine stockfish --movetime 200").out);
    let run = annotate(&folder, "b.pgn --engine stockfish --movetime 50");
    assert_eq!((run.code, run.out.matches("[%eval ").count()), (0, 3), "{run:?}");
}

#[test]
fn faults_and_refusals_are_those_of_convert() {
    let folder = Folder::with(&[("a.pgn", "1. d4 -- 2. Ke3 *\n"), ("B.CHX", ">B\n1 c4\n")]);
    let run = annotate(&folder, "a.pgn B.CHX --movetime 1");
    assert!(run.code == 1 && run.err.starts_with("a.pgn:1: 2.Ke3 is illegal"), "{run:?}");
    assert!(run.out.matches("[%eval ").count() == 3 && run.out.contains("Not read"), "{run:?}");
    for (words, code, cause) in [
        ("a.pgn -o a.pgn --force", 1, "never overwritten"),
        ("a.pgn -o out.pgn --engine ./missing", 1, "cannot start the engine"),
        ("a.pgn -o out.fen", 2, "only PGN"),
        ("a.pgn --movetime 0", 2, "--movetime"),
    ] {
        let run = annotate(&folder, words);
        assert!(run.code == code && run.err.contains(cause), "{words}: {run:?}");
    }
    assert_eq!(folder.names("."), ["B.CHX", "a.pgn"]);
}
