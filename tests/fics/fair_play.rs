//! No engine helps while a game is in progress on the server.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    sync::mpsc,
    thread,
    time::Duration,
};

use crate::{
    against_bob,
    support::{
        Guard, cchess,
        fics::{Dialect, FicsServer},
    },
};

#[test]
fn the_window_gives_no_hint_analysis_or_review_until_the_game_is_over() {
    let mut visit = against_bob(Dialect::Freechess);
    visit.play("Bob", "e2e4 e7e5");
    visit.run("enter hint");
    visit.assert_shows("Fair play");

    // The game is in the archive, and so can be opened for study.
    visit.run("key Alt-N");
    visit.click("My games");
    visit.run("key Enter");
    for key in ["F2", "F6"] {
        visit.run("key Home");
        assert!(!visit.status().shows("No analysis is allowed"));
        visit.run(&format!("key {key}"));
        visit.assert_shows("No analysis is allowed");
    }
    visit.other("Bob", "resign");
    visit.run("key F6");
    assert!(!visit.status().shows("No analysis is allowed"));
}

#[test]
fn nor_does_text_mode_which_also_warns_before_leaving() {
    let (home, server) = (tempfile::tempdir().unwrap(), FicsServer::start(Dialect::Freechess));
    server.with(|model| model.arrive("Bob"));
    let mut command = cchess();
    command.args(["--text", "--id", "Ann", "--connect", &server.url(), "--home"]).arg(home.path());
    let mut program = Guard(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let (mut input, output) = (program.0.stdin.take().unwrap(), program.0.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    let next_line = || lines.recv_timeout(Duration::from_secs(90)).unwrap();
    let wait_for = |text: &str| while !next_line().contains(text) {};

    wait_for("a guest");
    server.with(|model| model.run("Bob", "match Ann 15 0 white"));
    wait_for("Accept?");
    writeln!(input, "yes").unwrap();
    wait_for("Game on");
    server.with(|model| model.run("Bob", "e2e4"));
    wait_for("Bob plays");
    for line in ["hint", "analyse", "review"] {
        writeln!(input, "{line}").unwrap();
        wait_for("Fair play");
    }
    writeln!(input, "play computer").unwrap();
    wait_for("this game first");
    writeln!(input, "quit").unwrap();
    wait_for("Leaving forfeits");
    assert!(program.0.try_wait().unwrap().is_none());
    writeln!(input, "quit").unwrap();
    assert!(program.0.wait().unwrap().success());
}
