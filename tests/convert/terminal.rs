//! What reaches a terminal, and what an interrupted run leaves behind.

use std::{io::Write, process::Stdio};

use cchess::internals::{
    chess::{Color, Game},
    formats::sav::SavedGame,
};

use crate::{
    Folder, outcome,
    support::{Guard, Pty, eventually},
};

const CODES: &str = "\x1b[2J\x07\x7f\u{9b}31m";

#[track_caller]
fn assert_is_plain(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n' && c != '\r'), "{text:?}");
}

#[test]
fn no_control_code_of_a_file_or_its_name_is_printed() {
    let games = format!(
        "[Event \"A\"][Variant \"Atomic{CODES}\"]\n1. e4 {{{CODES}}} *\n\n\
         [Event \"B\"][White \"{CODES}\"][Black \"\u{9b}\x7f\"]\n1. e4 {{{CODES}}} X{CODES} *\n{}",
        "Some plain text, so that the file is not taken for a binary one.\n".repeat(9)
    );
    let name = format!("a{CODES}.pgn");
    let folder = Folder::with(&[(&name, &games)]);
    let mut save = SavedGame::new(Game::default(), Color::White, Default::default());
    save.fields.insert(format!("tag.A{CODES}"), CODES.into());
    std::fs::write(folder.path("b.sav"), save.write()).unwrap();
    for words in ["--to pgn", "--to fen", "--to chx", "--to book", "b.sav", "b.sav --to chx"] {
        let run = outcome(folder.command(words).args([&name, &format!("gone{CODES}")]));
        assert!(run.code == 1 && run.err.contains("Atomic"), "{run:?}");
        assert_is_plain(&run.out);
        assert_is_plain(&run.err);
    }
}

#[test]
fn a_saved_game_is_not_written_to_a_terminal() {
    let (folder, terminal) = (Folder::with(&[("a.pgn", "1. e4 *")]), Pty::new());
    let run = folder.convert(&format!("a.pgn --to sav -o {}", terminal.path));
    assert!(run.code == 1 && run.err.contains("not text"), "{run:?}");
}

#[test]
fn the_next_run_clears_the_draft_of_one_that_was_killed() {
    let folder = Folder::with(&[("a.pgn", "1. e4 *")]);
    let mut waiting = Guard(folder.command("-o out.pgn").stdin(Stdio::piped()).spawn().unwrap());
    waiting.0.stdin.as_mut().unwrap().write_all(b"1. d4 *").unwrap();
    eventually("the draft", || (folder.names(".").len() == 2).then_some(()));
    waiting.0.kill().unwrap();
    waiting.0.wait().unwrap();
    assert_eq!(folder.convert("a.pgn -o b.pgn").code, 0);
    assert_eq!(folder.names("."), ["a.pgn", "b.pgn"]);
}

#[test]
fn no_control_code_of_a_name_that_looks_like_an_option_is_printed() {
    let folder = Folder::with(&[]);
    let run = outcome(folder.command("").env("CLICOLOR_FORCE", "1").arg(format!("--{CODES}")));
    assert!(run.code == 2 && run.err.contains("unexpected argument"), "{run:?}");
    assert_is_plain(&run.err);
}
