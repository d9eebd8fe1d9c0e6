//! `--text`, through the real binary and pipes.

use std::{fs, io::Write, path::Path, process::Stdio};

use crate::support::cchess;

#[track_caller]
fn run(home: &Path, arguments: &[&str], input: &str) -> String {
    let mut command = cchess();
    command.arg("--text").arg("--home").arg(home).args(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    text
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &[&str]) {
    let mut rest = text;
    for part in wanted {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("no {part:?} in turn in\n{text}")
        };
        rest = after;
    }
}

#[test]
fn a_whole_game_is_announced_and_questions_are_answered() {
    let home = tempfile::tempdir().unwrap();
    let input =
        "f3\nBc5\ne5\nfen\npieces black knights\npieces e\nwords\npawn to g4\nQh4\nlast\npgn\n";
    assert_has(
        &run(home.path(), &["--play", "hotseat"], input),
        &[
            "White plays 1. f3.",
            "Bf8-c5 is illegal: the way is blocked.",
            "\nrnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2\n",
            "Black: knights b8, g8.",
            "White: king e1; pawn e2.\nBlack: king e8; pawn e5.",
            "White: pawn g4.\nBlack: queen h4, mate.\nBlack wins by checkmate.",
            "1. f3 e5 2. g4 Qh4# 0-1",
        ],
    );
}

#[test]
fn the_end_of_input_keeps_a_game_with_the_computer_for_the_next_run() {
    let home = tempfile::tempdir().unwrap();
    let first = run(home.path(), &["--id", "ann"], "play computer 1\na3\nh3\n");
    assert_has(&first, &["ann plays 1. a3.", "plays 1... ", "ann plays 2. h3.", "plays 2... "]);
    let second = run(home.path(), &["--id", "ann"], "games\nresume 1\nRa2\nquit\nRa1\n");
    assert_has(
        &second,
        &["RESUME", "1. Computer (level 1), move 3", "Your move.", "ann plays 3. Ra2."],
    );
    assert!(!second.contains("4. Ra1"));
}

#[test]
fn a_careless_user_is_told_what_to_type() {
    let home = tempfile::tempdir().unwrap();
    let input =
        "e4\nhello\ngoto 3\ncolor\nplay friend\ne4\nsave one\nadjourn\ne5\nopen one\nnext\n";
    assert_has(
        &run(home.path(), &[], input),
        &[
            "e4 was not played.\nPLAY COMPUTER begins",
            "HELP lists the words.",
            "Type REPLAY",
            "color black",
            "Saved as one.SAV.",
            "e5 was not played.\nThe game is adjourned. RESUME",
            "Game 1: ",
            "plays 1. e4.",
        ],
    );
}

#[test]
fn a_file_is_replayed_and_cannot_drive_the_terminal() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("two.pgn");
    let games = "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 {best \x1B[2J by test} e5 1-0\n\n\
                 [White \"Cy\"]\n[Black \"Di\"]\n\n1. d4 d5 2. c4 *\n";
    fs::write(&file, games).unwrap();
    assert_has(
        &run(home.path(), &[file.to_str().unwrap()], "next\n\nnext\ngame 2\ngoto end\nback\n"),
        &[
            "2. Cy against Di",
            "Ann plays 1. e4.\nbest",
            "Bob plays 1... e5.",
            "result is 1-0",
            "2. c4",
            "1... d5",
        ],
    );
}

#[test]
fn analysis_and_the_review_find_the_mate_and_the_blunder() {
    let home = tempfile::tempdir().unwrap();
    let text = run(home.path(), &["--play", "hotseat"], "f3\ne5\ng4\nanalyse\nQh4\nreview\n");
    assert_has(&text, &["Depth ", ": 2... Qh4#", "Blunder: 2. g4", "Better was 2. "]);
}
