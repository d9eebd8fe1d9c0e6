//! Another engine that fails is reported, and the game is kept.

use std::{fs, process::Command};

use tempfile::{TempDir, tempdir};

use crate::{
    says,
    support::{Program, eventually},
    until_plies, write,
};

/// A shell script that runs in a folder of its own, and its path.
fn script(body: &str) -> (TempDir, String) {
    let folder = tempdir().unwrap();
    let text = write(&folder, "text", &format!("#!/bin/sh\n{body}\n"));
    let path = folder.path().join("fake").display().to_string();
    // A file that this process wrote could still be open in another test's fork.
    assert!(Command::new("install").args([&text, &path]).status().unwrap().success());
    (folder, path)
}

/// An engine that does `at_first_go`, and answers e7e5 when it is started again.
fn engine(at_first_go: &str) -> (TempDir, String) {
    script(&format!(
        "while read -r line; do case $line in
            uci) echo uciok;;
            isready) echo readyok;;
            go*) if mkdir once; then {at_first_go}; else echo bestmove e7e5; fi;;
        esac; done"
    ))
}

#[test]
fn a_fault_is_reported_and_the_engine_can_be_asked_again() {
    for (fault, report) in [
        ("exit 3", "crashed"),
        ("echo bestmove e7e4", "illegal move \"e7e4\""),
        ("sleep 600", "hangs"),
    ] {
        let (_folder, path) = engine(fault);
        let mut program = Program::start(&["--play", "computer", "--engine", &path]);
        program.play("e4");
        let status = program.until(|status| says(status, report));
        assert_eq!((status.moves, status.result), (vec!["e2e4".to_owned()], "*".to_owned()));
        assert!(program.errors().contains(report));
        program.run("key F3");
        assert_eq!(until_plies(&mut program, 2).moves[1], "e7e5");
    }
}

#[test]
fn a_game_begun_with_a_missing_engine_goes_on_with_ours() {
    let home = tempdir().unwrap();
    let mut program =
        Program::start_in(home.path(), &["--play", "computer", "--engine", "/no/engine"]);
    program.until(|status| says(status, "cannot start the engine /no/engine"));
    program.play("e4");
    assert_eq!(program.finish(), Some(0));

    let mut program = Program::start_in(home.path(), &["--play", "computer"]);
    program.answer(true);
    assert_eq!(until_plies(&mut program, 2).moves[0], "e2e4");
}

#[test]
fn a_hung_engine_does_not_outlive_the_program() {
    for killed in [false, true] {
        let (folder, path) = engine("sleep 600 & echo $! > pid; wait");
        let mut program = Program::start(&["--play", "computer", "--engine", &path]);
        program.play("e4");
        let read_pid = || fs::read_to_string(folder.path().join("pid")).ok()?.trim().parse().ok();
        let pid: u32 = eventually("the engine's child", read_pid);
        if !killed {
            assert_eq!(program.finish(), Some(0));
        }
        drop(program);
        let runs =
            || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|s| !s.contains(") Z "));
        eventually("the engine's child to end", || (!runs()).then_some(()));
    }
}

#[test]
fn our_own_engine_plays_as_an_outside_one() {
    let (_folder, path) = script(&format!("exec '{}' engine", env!("CARGO_BIN_EXE_cchess")));
    let mut program = Program::start(&["--play", "computer", "--engine", &path]);
    program.play("e4");
    program.play("Nf3");
    until_plies(&mut program, 4);
}

#[test]
fn an_engine_that_is_slow_to_start_plays() {
    let (_folder, path) = script(
        "while read -r line; do case $line in
            uci) sleep 7; echo uciok;;
            isready) if mkdir once; then sleep 7; fi; echo readyok;;
            go*) echo bestmove e2e4;;
        esac; done",
    );
    let arguments = ["--play", "computer", "--color", "black", "--engine", &path];
    let mut program = Program::start(&arguments);
    program.until_shown("The engine is starting");
    assert_eq!(until_plies(&mut program, 1).moves, ["e2e4"]);
    assert_eq!(program.errors(), "");
}

#[test]
fn takebacks_behind_a_hung_engine_cost_one_wait() {
    let (folder, path) = script(
        "echo started >> runs
        while read -r line; do case $line in
            uci) echo uciok;;
            isready) echo readyok;;
            go*) touch hung; sleep 600;;
        esac; done",
    );
    let mut program = Program::start(&["--play", "computer", "--engine", &path]);
    program.play("e4");
    eventually("the engine to hang", || folder.path().join("hung").exists().then_some(()));
    program.run(&"key Alt-U\nenter d4\n".repeat(4));
    assert_eq!(program.until(|status| says(status, "hangs")).moves, ["d2d4"]);
    // Each wait ends the engine, so a second wait would need a second run.
    assert_eq!(fs::read_to_string(folder.path().join("runs")).unwrap(), "started\n");
}

#[test]
fn the_engine_is_told_of_a_rematch() {
    let (folder, path) = script(
        "while read -r line; do echo \"$line\" >> heard; case $line in
            uci) echo uciok;;
            isready) echo readyok;;
            *moves*) move=e7e5;;
            position*) move=e2e4;;
            go*) echo bestmove $move;;
        esac; done",
    );
    let mut program =
        Program::start(&["--play", "computer", "--color", "black", "--engine", &path]);
    program.play("resign");
    if program.status().question.is_some() {
        program.answer(true);
    }
    program.until(|status| status.phase == "over");
    program.run("key Alt-A");
    // To the engine, this game looks like the first one going on.
    program.play("e4");
    until_plies(&mut program, 2);
    let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
    assert_eq!(heard.matches("ucinewgame").count(), 2, "{heard}");
}

#[test]
fn an_engines_clock_stands_while_it_starts_again() {
    // It crashes at its second move, and then takes longer to start than its clock allows.
    let (_folder, path) = script(
        "while read -r line; do case $line in
            uci) if [ -e crashed ]; then sleep 16; fi; echo uciok;;
            isready) echo readyok;;
            go*) if mkdir moved; then echo bestmove e7e5
                 elif mkdir crashed; then exit 1
                 else echo bestmove d7d5; fi;;
        esac; done",
    );
    let mut program =
        Program::start(&["--play", "computer", "--clock", "0.25+0", "--engine", &path]);
    program.play("e4");
    program.play("d4");
    program.until(|status| says(status, "crashed"));
    program.run("key F3");
    let status = program.until(|status| status.phase != "their-turn");
    assert_eq!((status.moves.len(), status.result.as_str()), (4, "*"));
}
