//! The real program, over loopback.

use std::{fs, io::Write, net::TcpListener, thread};

use crate::support::{
    Program, cchess, eventually,
    fics::{Dialect, FicsServer, PASSWORD},
};

fn until_here(server: &FicsServer, name: &str) {
    eventually(name, || server.with(|model| model.is_here(name)).then_some(()));
}

#[test]
fn two_copies_play_while_a_third_watches() {
    let server = FicsServer::start(Dialect::Lasker);
    let url = server.url();
    let start =
        |id, rest: &[&str]| Program::start(&[&["--connect", &url, "--id", id], rest].concat());
    let mut ann = start("Ann", &["--start", "bob", "--color", "black", "--clock", "15+10"]);
    let mut bob = start("Bob", &["--await", "ann"]);
    assert!(bob.answer(true).contains("15+10"));
    bob.play("f3");
    ann.play("e5");
    let mut eve = start("Eve", &["--watch", "Ann"]);
    eve.until(|status| status.phase == "watching" && status.moves == ["f2f3", "e7e5"]);
    bob.play("g4");
    ann.play("Qh4");
    for program in [&mut ann, &mut bob, &mut eve] {
        assert_eq!(program.until(|status| status.phase == "over").result, "0-1");
        assert_eq!(program.finish(), Some(0));
    }
    assert_eq!(fs::read_dir(ann.home().join("games")).unwrap().count(), 1);
}

#[test]
fn a_seek_shows_in_the_room_of_another_copy() {
    let server = FicsServer::start(Dialect::Freechess);
    let _ann =
        Program::start(&["--connect", &server.url(), "--id", "Ann", "--seek", "--clock", "3+2"]);
    let mut bob = Program::start(&["--connect", &server.url(), "--id", "Bob"]);
    let status = bob.until(|status| status.room.iter().any(|member| member.state == "waiting"));
    assert_eq!(status.room[0].id, "Ann");
    assert!(status.shows("3+2"));
}

#[test]
fn a_dropped_link_comes_back_with_timeseal_and_the_password_is_kept_nowhere() {
    let (server, home) = (FicsServer::start(Dialect::Freechess), tempfile::tempdir().unwrap());
    server.with(|model| model.arrive("Carol"));
    let mut command = cchess();
    command.args(["--headless", "--id", "Alice", "--await", "*", "--connect"]);
    command.arg(server.url() + "/timeseal").arg("--home").arg(home.path());
    let mut alice =
        Program::spawn(command.env("CCHESS_FICS_PASSWORD", PASSWORD).env("CCHESS_LOG", "debug"));
    until_here(&server, "Alice");
    assert!(server.with(|model| model.has_timeseal("Alice")));
    server.with(|model| model.run("Carol", "match Alice 15 0 black"));
    alice.answer(true);
    alice.play("e4");
    eventually("the move", || server.with(|model| model.moves_of("Carol")).filter(|it| it == "e4"));

    server.with(|model| model.cut_off("Alice"));
    eventually("the call to resume", || {
        server.with(|model| model.heard_by("Carol")).contains("(adjourned)").then_some(())
    });
    server.with(|model| model.run("Carol", "accept; c7c5"));
    alice.until(|status| status.phase == "our-turn" && status.moves == ["e2e4", "c7c5"]);
    assert_eq!(alice.finish(), Some(0));

    assert!(alice.errors().contains("FICS login") && !alice.errors().contains(PASSWORD));
    let files = glob::glob(&format!("{}/**/*", home.path().display())).unwrap().flatten();
    let stored: Vec<u8> = files.flat_map(fs::read).flatten().collect();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("Carol") && !stored.contains(PASSWORD));
}

#[test]
fn a_refused_login_ends_a_headless_run_with_the_servers_words() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("fics://{}", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        socket
            .write_all(b"login: \n\rlogin: \n\rNobody from your site may log in.\n\rlogin: ")
            .unwrap();
        socket
    });
    let mut program = Program::start(&["--connect", &url]);
    let _socket = server.join().unwrap();
    let status = eventually("the exit", || program.process.0.try_wait().unwrap());
    assert_eq!(status.code(), Some(1));
    assert!(program.errors().contains("Nobody from your site may log in."), "{}", program.errors());
}

#[test]
fn the_command_line_refuses_what_cannot_be() {
    let cases: [(&[&str], &str); 3] = [
        (&["--connect", "fics://127.0.0.1:1", "--play", "computer"], "fair play"),
        (&["--seek"], "need a server or a room"),
        (&["--connect", "fics://127.0.0.1:1", "--seek", "--watch", "Ann"], "cannot be used with"),
    ];
    for (arguments, reason) in cases {
        let output = cchess().args(["--headless"]).args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{arguments:?}");
    }
}
