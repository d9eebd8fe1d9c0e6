//! `--listen`, `tcp://` and `telnet://`, through the real binary.

use std::{fs, io::Write, time::Duration};

use crate::{
    Match, SCHOLARS_MATE, assert_fails,
    rigs::{Peer, Reserved, relay, ser2net},
    support::{Cable, Program},
};

fn over_tcp(port: &Reserved, called: &Reserved) -> Match {
    let (listen, url) = (port.port.to_string(), called.url("tcp"));
    Match::begin(["ann", "bob"], |side, meeting| {
        let line = [["--connect", &url], ["--listen", &listen]][side];
        let program = Program::start(&[&line, meeting].concat());
        port.await_server();
        program
    })
}

#[test]
fn a_whole_game_is_played_and_a_second_caller_does_not_disturb_it() {
    let port = Reserved::new();
    let mut game = over_tcp(&port, &port);
    game.play(&SCHOLARS_MATE, 0..3);
    let mut second = port.call();
    second.say("(ann) CHESS: RESIGN\r");
    second.hear("BUSY");
    game.0[1].until_shown("second caller");
    game.play(&SCHOLARS_MATE, 3..7);
    game.assert_over("1-0");
}

#[test]
fn a_game_goes_on_after_its_connection_is_cut() {
    let (host, between) = (Reserved::new(), Reserved::new());
    let socat = relay(&between, &host);
    between.await_server();
    let mut game = over_tcp(&host, &between);
    game.play(&SCHOLARS_MATE, 0..2);
    drop(socat);
    for side in &mut game.0 {
        assert_eq!(side.until(|status| !status.online).moves.len(), 2);
    }
    game.0[0].play(SCHOLARS_MATE[2]);
    let _socat = relay(&between, &host);
    game.play(&SCHOLARS_MATE, 3..7);
    game.assert_over("1-0");
}

#[test]
fn a_whole_game_is_played_through_ser2net() {
    let (cable, port, folder) = (Cable::new(), Reserved::new(), tempfile::tempdir().unwrap());
    let _server = ser2net(&cable.ends[0], &port, folder.path());
    let url = port.url("telnet");
    let mut game = Match::begin(["ann", "bob"], |side, meeting| {
        let telnet = ["--connect", &url, "--line", "direct"];
        let serial = ["--port", &cable.ends[1], "9600", "NONE", "DATA8"];
        let mut program = Program::start(&[[&telnet[..], &serial][side], meeting].concat());
        program.until(|status| status.online);
        program
    });
    game.play(&SCHOLARS_MATE, 0..7);
    game.assert_over("1-0");
}

#[test]
fn a_telnet_server_gets_answers_line_ends_and_breaks() {
    let port = Reserved::new();
    let listener = port.listen();
    let mut program = Program::start(&["--connect", &port.url("telnet")]);
    let mut server = Peer::answer(&listener);
    server.0.write_all(b"\xff\xfb\x01Name\xff\xf1?\r\0").unwrap();
    server.hear(b"\xff\xfd\x01");
    program.run("wait Name?\nsend ann!");
    assert_eq!(server.hear("\r\n"), "ann\r\n");
    program.run("key Ctrl-End");
    server.hear(b"\xff\xf3");
}

#[test]
fn a_peer_that_floods_and_never_reads_costs_little_memory() {
    let port = Reserved::new();
    let mut program = Program::start(&["--listen", &port.port.to_string(), "115200"]);
    let mut peer = port.call();
    program.until(|status| status.online);
    let peak_kib = |program: &Program| -> usize {
        let facts = fs::read_to_string(format!("/proc/{}/status", program.process.0.id())).unwrap();
        facts.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    };
    let before = peak_kib(&program);
    peer.0.set_write_timeout(Some(Duration::from_secs(2))).unwrap();
    let flood = "(eve) flood\r".repeat(5 << 20);
    assert!(peer.0.write(flood.as_bytes()).unwrap() < flood.len());
    assert!(program.until_shown("(eve) flood").online);
    assert!(peak_kib(&program) - before < 8 << 10);
}

#[test]
fn what_a_script_sends_last_is_not_lost_at_exit() {
    let port = Reserved::new();
    let listener = port.listen();
    let mut program = Program::start(&["--connect", &port.url("tcp")]);
    program.run("send last words!");
    assert_eq!(program.finish(), Some(0));
    Peer::answer(&listener).hear("last words\r");
}

#[test]
fn a_call_or_a_listener_that_fails_says_why_and_what_to_do() {
    let port = Reserved::new();
    assert_fails(Program::start(&["--connect", &port.url("tcp")]), &["refused", "Check the"]);
    // No name has so long a label, so the resolver knows without asking anyone.
    let nowhere = format!("telnet://{}.invalid", "x".repeat(64));
    assert_fails(Program::start(&["--connect", &nowhere]), &["unknown", "spelling"]);
    let _taken = port.listen();
    assert_fails(
        Program::start(&["--listen", &port.port.to_string()]),
        &["in use", "another port"],
    );
}
