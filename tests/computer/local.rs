//! At one keyboard: the computer, two players, and the demo cable.

use std::time::Duration;

use cchess::internals::{
    app::Config,
    machine::HostEvent,
    pc::input::{Button, Code, Key, Mouse},
};
use tempfile::tempdir;

use crate::{
    says,
    support::{Program, Rig, cchess},
    until_plies, write,
};

fn start_from(fen: &str, arguments: &[&str]) -> Program {
    let folder = tempdir().unwrap();
    let file = write(&folder, "start.fen", fen);
    let mut program = Program::start(&[arguments, &[&file]].concat());
    program.status();
    program
}

#[test]
fn a_newcomer_is_playing_after_one_click() {
    let mut rig = Rig::new(Config { scripted: false, ..Rig::config("ANN") });
    rig.pass(Duration::from_secs(5));
    let entry = rig.machine.locate("Play the computer").unwrap();
    for action in [Mouse::Moved(entry), Mouse::Pressed(Button::Left), Mouse::Released(Button::Left)]
    {
        rig.handle(HostEvent::Mouse(action));
    }
    for code in [Code::Char('e'), Code::Char('4'), Code::Enter] {
        rig.handle(HostEvent::Key(Key::plain(code)));
    }
    rig.pass(Duration::from_secs(1));
    assert_eq!(rig.status().moves.len(), 2);
}

#[test]
fn every_level_replies_out_of_the_book() {
    for level in 1..=8 {
        let mut program = Program::start(&["--play", "computer", "--level", &level.to_string()]);
        program.play("a3");
        assert_eq!(until_plies(&mut program, 2).phase, "our-turn");
    }
}

#[test]
fn it_opens_the_game_when_we_are_black() {
    let mut program = Program::start(&["--play", "computer", "--color", "black"]);
    assert_eq!(until_plies(&mut program, 1).phase, "our-turn");
}

#[test]
fn it_plays_from_a_javachess_position_and_mates() {
    let position = "WHITE\n3\nWK 18\nWR 63\nBK 02\nFALSE FALSE FALSE FALSE\n0\n";
    let folder = tempdir().unwrap();
    let file = write(&folder, "mate.txt", position);
    let mut program = Program::start(&["--play", "computer", "--color", "black", &file]);
    let status = program.until(|status| status.phase == "over");
    assert_eq!((status.moves.join(" ").as_str(), status.result.as_str()), ("h1h8", "1-0"));
}

#[test]
fn a_position_that_it_cannot_play_is_refused_with_the_reason() {
    let home = tempdir().unwrap();
    let file = write(&home, "no-king.fen", "8/8/8/8/8/8/8/K7 w - - 0 1");
    let mut command = cchess();
    command.args(["--headless", "--play", "computer", &file, "--home"]).arg(home.path());
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("exactly one king"));
}

#[test]
fn it_follows_a_book_and_reports_its_illegal_line() {
    let folder = tempdir().unwrap();
    let book = write(&folder, "book.pgn", "1. e4 Ke6 *\n\n1. e4 h5 2. d4 Rh6 *\n");
    let mut program = Program::start(&["--play", "computer", "--book", &book]);
    assert!(says(&program.status(), "the others are used"));
    program.play("e4");
    program.play("d4");
    assert_eq!(until_plies(&mut program, 4).moves, ["e2e4", "h7h5", "d2d4", "h8h6"]);
    assert!(program.errors().contains("book.pgn:1: "), "{}", program.errors());
}

#[test]
fn it_moves_now_when_told_to() {
    // With this clock it would think for minutes.
    let mut program = Program::start(&["--play", "computer", "--level", "8", "--clock", "180+0"]);
    program.play("a3");
    assert_eq!(program.status().phase, "their-turn");
    program.run("key F3");
    until_plies(&mut program, 2);
}

#[test]
fn a_takeback_undoes_its_reply_or_its_thinking() {
    let mut program = Program::start(&["--play", "computer", "--level", "8", "--clock", "180+0"]);
    program.play("e4");
    until_plies(&mut program, 2);
    program.run("key Alt-U");
    until_plies(&mut program, 0);
    program.play("a3");
    program.run("key Alt-U");
    until_plies(&mut program, 0);
    program.play("d4");
    assert_eq!(until_plies(&mut program, 2).moves[0], "d2d4");
}

#[test]
fn it_takes_a_draw_only_without_prospects() {
    let fen = "4k3/7p/8/8/8/8/7P/Q3K3 w - - 0 1";
    let mut ahead = start_from(fen, &["--play", "computer"]);
    ahead.play("draw");
    assert_eq!(ahead.until(|status| status.phase == "over").result, "1/2-1/2");

    let mut behind = start_from(fen, &["--play", "computer", "--color", "black"]);
    behind.play("draw");
    assert_eq!(behind.until(|status| says(status, "declines")).result, "*");
}

#[test]
fn a_hint_is_shown_but_not_played() {
    for play in ["computer", "hotseat"] {
        let mut program = start_from("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", &["--play", play]);
        program.run("key F2");
        assert!(program.until_shown("Hint: Ra8#").moves.is_empty());
    }
}

#[test]
fn it_plays_on_after_an_illegal_move_that_was_insisted_on() {
    let mut program = Program::start(&["--play", "computer"]);
    program.play("e2e5");
    program.answer(true);
    assert_eq!(until_plies(&mut program, 2).moves[0], "e2e5");
}

#[test]
fn two_players_take_turns_take_back_and_mate() {
    let mut program = Program::start(&["--play", "hotseat", "--clock", "30+5"]);
    for mv in ["f3", "e5", "g4", "d5"] {
        program.play(mv);
    }
    program.run("key Alt-U");
    if program.status().question.is_some() {
        program.answer(true);
    }
    until_plies(&mut program, 3);
    program.play("Qh4");
    assert_eq!(program.until(|status| status.phase == "over").result, "0-1");
}

#[test]
fn a_local_game_outlives_a_killed_program() {
    for (play, plies, next) in [("computer", 2, "Nf3"), ("hotseat", 1, "Nf6")] {
        let home = tempdir().unwrap();
        let mut program = Program::start_in(home.path(), &["--play", play]);
        program.play("e4");
        let before = until_plies(&mut program, plies).moves;
        drop(program);

        let mut program = Program::start_in(home.path(), &["--play", play]);
        program.answer(true);
        assert_eq!(program.until(|status| status.phase == "our-turn").moves, before);
        program.play(next);
        until_plies(&mut program, 2 * plies);
    }
}

#[test]
fn the_demo_cable_shows_the_bytes_of_a_real_game() {
    let mut program = Program::start(&["--play", "demo"]);
    program.play("e4");
    program.until(|status| status.online && status.shows("1200") && status.shows("CHESS: MOVE"));
    until_plies(&mut program, 2);
    program.play("resign");
    if program.status().question.is_some() {
        program.answer(true);
    }
    assert_eq!(program.until(|status| status.phase == "over").result, "0-1");
}
