//! Dialing, redialing and logging on, through the test modem.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Meeting},
    conference::{LineKind, Peer},
};

use crate::{
    exchange::{CLUB, Exchange},
    hayes::{BUSY, CONNECT, RING},
    support::Rig,
};

#[test]
fn a_game_outlasts_a_lost_carrier_and_types_nothing_at_the_logon() {
    let ann = Config { meeting: Some(Meeting::Await(Peer::named("BOB"))), ..Rig::wired("ANN") };
    let mut call = Exchange::new(&[BUSY, BUSY, CONNECT, CONNECT], &[("CCHESS.DIR", CLUB)], ann);
    call.run("key Alt-D\nkey Enter", 4);
    call.ann.assert_shows("BUSY");
    call.run("key R", 8);
    call.ann.assert_shows("2400 8N1 │ conference");
    assert_eq!(call.far_end(), "");

    let meeting = Some(Meeting::Start(Peer::named("ANN")));
    call.bob = Some(Rig::new(Config {
        meeting,
        line_kind: Some(LineKind::Conference),
        ..Rig::wired("BOB")
    }));
    call.pass(3);
    call.run("key Y", 5);
    call.bob().run("enter e2e4");
    call.pass(2);
    call.modem.lose_carrier();
    call.pass(1);
    call.ann.assert_shows("Carrier lost");

    let (bob, before) = (call.bob.take(), call.far_end());
    call.run("enter e7e5\nkey Alt-R", 60);
    assert!(call.modem.carrier);
    assert_eq!(call.far_end(), before);
    call.ann.assert_shows("then choose Resume");
    call.bob = bob;
    call.bob().run("key Esc\nenter there you are");
    call.bob().run("key Esc");
    call.pass(8);
    assert_eq!(call.bob().status().moves, ["e2e4", "e7e5"]);

    call.run("key Alt-H", 6);
    assert!(!call.modem.carrier);
    call.ann.assert_shows("Hung up.");
    assert_eq!(call.ann.status().phase, "their-turn");
}

#[test]
fn a_call_dialed_by_hand_is_a_conference_and_can_be_redialed() {
    let mut call = Exchange::new(&[CONNECT, CONNECT], &[], Rig::wired("ANN"));
    call.run("key F1\nenter atdt bbs.example:23", 2);
    call.run("key F1\nenter hello", 1);
    assert_eq!(call.far_end(), "hello\r");
    call.modem.lose_carrier();
    call.pass(1);
    call.run("key Alt-R", 4);
    assert!(call.modem.carrier);
    assert_eq!(call.modem.commands.last().unwrap(), "ATDT BBS.EXAMPLE:23");
}

#[test]
fn line_direct_keeps_our_id_in_a_call_to_a_friend() {
    let config = Config { line_kind: Some(LineKind::Direct), ..Rig::wired("ANN") };
    let mut call = Exchange::new(&[CONNECT], &[("CCHESS.DIR", CLUB)], config);
    call.run("key Alt-D\nkey Enter", 4);
    assert!(call.far_end().starts_with("(ANN) CHESS: WAITING\r"), "{}", call.far_end());
}

#[test]
fn a_chats_prefix_is_learned_once_and_kept_with_its_entry() {
    let config = Rig::wired("ANN");
    let home = config.home.clone();
    let mut directory = CLUB.to_owned();
    for is_known in [false, true] {
        let mut call = Exchange::new(&[CONNECT], &[("CCHESS.DIR", &directory)], config.clone());
        call.run("key Alt-D\nkey Enter", 4);
        call.run("key F1", 1);
        call.modem.hear_far_end(b"** bob (node 2) ** CHESS: WAITING\r\n");
        call.pass(1);
        if !is_known {
            assert!(call.ann.status().question.unwrap().starts_with("Is this line from bob?"));
            call.run("key Y", 1);
        }
        call.ann.assert_shows("bob is waiting");
        directory = home.read_text(&home.resolve("CCHESS.DIR")).unwrap();
    }
}

#[test]
fn esc_ends_a_redial() {
    let mut call = Exchange::with_club(&[BUSY, BUSY]);
    call.run("key Alt-D\nkey Enter", 4);
    call.run("key Esc\nkey Alt-R", 10);
    call.ann.assert_shows("Try 2");
    call.run("key Esc", 100);
    assert_eq!(call.modem.commands.iter().filter(|command| command.starts_with("ATD")).count(), 3);
    assert_eq!(call.modem.aborted_calls, 1);
}

#[test]
fn a_logon_script_runs_on_connect_and_its_password_is_not_logged() {
    let (directory, script) = (
        format!("{CLUB}echo = true\nscript = 'club.txt'"),
        "wait Name?\nsend ann!\nwait Word?\nenter sesame",
    );
    let config = Rig::wired("ANN");
    let home = config.home.clone();
    let mut call =
        Exchange::new(&[CONNECT], &[("CCHESS.DIR", &directory), ("club.txt", script)], config);
    call.ann.menu("Controls", "Transcript");
    call.run("key Enter\nkey Alt-D\nkey Enter", 4);
    for prompt in ["Name? ", "ann\r\nWord? ", "\r\nWelcome\r\n"] {
        call.modem.hear_far_end(prompt.as_bytes());
        call.pass(1);
    }
    assert_eq!(call.far_end(), "ann\rsesame\r");
    let log = home.read_text(&home.resolve("CCHESS.LOG")).unwrap();
    assert!(log.ends_with("Name? ann\nWord? \nWelcome\n"), "{log}");
}

#[test]
fn a_ring_is_announced_and_answered() {
    let mut call = Exchange::with_club(&[CONNECT]);
    call.modem.say(RING);
    call.pass(1);
    call.ann.assert_shows("ringing");
    call.run("key F4", 3);
    assert!(call.modem.carrier);
    call.ann.assert_shows("direct");
}

#[test]
fn a_missing_modem_is_explained_and_the_cable_goes_on() {
    let config = Rig::wired("ANN");
    config.home.write(&config.home.resolve("CCHESS.DIR"), CLUB.as_bytes()).unwrap();
    let mut rig = Rig::new(config);
    rig.run("key Alt-D\nkey Enter");
    rig.pass(Duration::from_secs(20));
    rig.assert_shows("No modem answers");
    assert!(rig.take_sent().ends_with("AT\r(ANN) CHESS: WAITING\r"));
}

#[test]
fn an_entry_is_made_by_keyboard_and_a_url_opens_a_link() {
    let config = Rig::config("ANN");
    let home = config.home.clone();
    let mut rig = Rig::new(config);
    rig.run("key Alt-D\ntype 42\nkey Enter\ntype My BBS\nkey Tab\nenter gopher://bbs.example");
    rig.assert_shows("Number or URL: ");
    rig.run("key Ctrl-U\nenter telnet://bbs.example\nkey Enter");
    assert!(
        home.read_text(&home.resolve("CCHESS.DIR")).unwrap().contains("[42]\nname = \"My BBS\"")
    );
    assert_eq!(rig.links[0].address.label(), "bbs.example:23");
    rig.line_up();
    rig.assert_shows("F1 Board");
    rig.run("key Alt-H");
    assert!(!rig.status().online);
    rig.run("key Alt-R");
    assert!(rig.links[1].persistent && rig.links[1].address == rig.links[0].address);
}

#[test]
fn a_damaged_directory_or_a_missing_script_is_named_and_nothing_is_dialed() {
    for (text, expected) in [
        ("[1]\nnumber = 5\nspeed = 7", "CCHESS.DIR:3:"),
        ("[1]\nnumber = 5\nscript = 'x.txt'", "Cannot read x.txt"),
    ] {
        let mut call = Exchange::new(&[CONNECT], &[("CCHESS.DIR", text)], Rig::wired("ANN"));
        call.ann.run(if expected.contains("DIR") { "key Alt-D" } else { "key Alt-D\nkey Enter" });
        call.pass(3);
        call.ann.assert_shows(expected);
        assert!(!call.modem.commands.iter().any(|command| command.starts_with("ATD")));
    }
}

#[test]
fn the_start_dialogs_modem_is_found_and_dials_from_the_directory() {
    let mut call = Exchange::new(&[CONNECT], &[("CCHESS.DIR", CLUB)], Rig::config("ANN"));
    call.ann.run("key Alt-N");
    call.ann.click("Modem:");
    call.ann.run("enter /dev/ttyUSB0");
    call.ann.line_up();
    call.pass(10);
    call.ann.assert_shows("Club");
    call.run("key Enter", 5);
    call.run("type hello", 1);
    assert_eq!(call.far_end(), "hello");
}
