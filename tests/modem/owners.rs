//! One owner has the line at a time: what is meant for one never reaches another.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Incoming, LineWords, Meeting},
    conference::{LineKind, Peer},
    link::Address,
    machine::HostEvent,
    pc::serial::{ModemLines, Signal},
};

use crate::{
    exchange::{CLUB, Exchange},
    hayes::{BUSY, CONNECT, Hayes, RING},
    support::Rig,
};

const START: &str = "START 221rnbqkbnrpppppppp................................PPPPPPPPRNBQKBNR15";

fn connected_to(url: &str) -> Config {
    let line = LineWords { address: Some(Address::connect(url).unwrap()), ..LineWords::default() };
    Config { line: Some(line), ..Rig::config("ANN") }
}

fn in_a_call(config: Config) -> Exchange {
    let mut call = Exchange::new(&[CONNECT], &[("CCHESS.DIR", CLUB)], config);
    call.run("key Alt-D\nkey Enter", 4);
    assert!(call.modem.carrier);
    call
}

#[test]
fn a_bbs_that_hangs_up_is_called_again_only_for_a_game() {
    for has_game in [false, true] {
        let meeting = Some(Meeting::Await(Peer::named("BOB")));
        let mut rig = Rig::new(Config { meeting, ..connected_to("telnet://bbs.example") });
        if has_game {
            rig.hear(format!("(BOB) CHESS: {START}\r\n"));
            rig.run("key Y");
        }
        rig.line_down("It closed the connection.");
        assert_eq!(rig.status().shows("The call is over"), !has_game);
        assert_eq!(rig.status().shows("retrying"), has_game);
        rig.run("key Alt-R");
        assert_eq!(rig.links.len(), if has_game { 1 } else { 2 });
    }
}

#[test]
fn a_services_words_are_no_modems() {
    for url in ["telnet://bbs.example", "tcp://bbs.example:23"] {
        let mut rig = Rig::new(connected_to(url));
        rig.hear("\r\nRING\r\nCONNECT 57600\r\nNO CARRIER\r\nCONNECT\r\n");
        let status = rig.status();
        assert!(!status.shows("ringing") && !status.shows("Carrier lost"), "{url}");
        rig.take_sent();
        rig.run("key Alt-H");
        rig.pass(Duration::from_secs(9));
        assert_eq!((rig.take_sent().as_str(), rig.status().online), ("", false), "{url}");
    }
}

#[test]
fn a_modem_behind_a_serial_server_is_followed_once_it_is_spoken_to() {
    let mut call = Exchange::new(&[CONNECT], &[], connected_to("tcp://server.example:2000"));
    call.run("key F1\nenter atdt 555", 2);
    call.run("key Alt-H", 6);
    assert_eq!(call.modem.commands.last().unwrap(), "ATH0");
}

#[test]
fn a_services_first_line_has_a_row_of_its_own() {
    let mut call = in_a_call(Rig::wired("ANN"));
    call.modem.hear_far_end(b"Welcome\r\nName?");
    call.pass(1);
    let screen = call.ann.status().screen;
    let row = |text: &str| screen.iter().position(|row| row.trim() == text).expect(text);
    assert!(row("CONNECT 2400") < row("Welcome") && row("Welcome") < row("Name?"));
}

#[test]
fn a_host_name_follows_a_blank_and_a_phone_number_does_not() {
    for (number, dialed) in [("sdf.org:23", "ATDT SDF.ORG:23"), ("555-0100", "ATDT555-0100")] {
        let directory = format!("[1]\nnumber = '{number}'");
        let mut call = Exchange::new(&[CONNECT], &[("CCHESS.DIR", &directory)], Rig::wired("ANN"));
        call.run("key Alt-D\nkey Enter", 4);
        assert_eq!(call.modem.commands.last().unwrap(), dialed);
    }
}

#[test]
fn leaving_hangs_up_a_modem_that_ignores_dtr() {
    for leave in [HostEvent::Close, HostEvent::Terminate(Ok(())), HostEvent::Script(None)] {
        let mut call = in_a_call(Config { headless: true, ..Rig::wired("ANN") });
        call.ann.handle(leave);
        assert_eq!(call.ann.machine.exit(), None);
        call.pass(6);
        assert_eq!((call.modem.carrier, call.ann.machine.exit()), (false, Some(&Ok(()))));
    }
}

#[test]
fn leaving_keeps_another_programs_call() {
    let mut config = Rig::wired("ANN");
    config.line.as_mut().unwrap().piggyback = true;
    let mut rig = Rig::new(config);
    rig.hear("\r\nCONNECT 2400\r\n");
    rig.take_sent();
    rig.handle(HostEvent::Close);
    assert_eq!(rig.machine.exit(), Some(&Ok(())));
    assert!(rig.signals.iter().all(|(_, signal)| *signal != Signal::Dtr(false)));
}

#[test]
fn nothing_is_said_to_a_modem_in_command_mode() {
    for kind in [None, Some(LineKind::Direct)] {
        let mut call = Exchange::new(&[], &[], Config { line_kind: kind, ..Rig::wired("natalie") });
        call.pass(3);
        call.ann.assert_shows("A modem is on this port");
        call.run("enter what a day", 3);
        call.ann.assert_shows("no call is up");
        assert_eq!(call.modem.commands, ["AT"]);
    }
}

#[test]
fn a_port_that_has_echoed_is_tested_before_any_talk() {
    let mut call = Exchange::new(&[], &[], Rig::wired("ANN"));
    call.run("enter hello", 3);
    call.ann.assert_shows("Not sent: no call is up");
    assert!(!call.ann.status().shows("hello"));
    call.ann.run("key F1");
    assert!(!call.ann.status().shows("hello"));
}

#[test]
fn talk_that_the_line_has_no_room_for_is_not_shown_as_said() {
    let mut rig = Rig::new(Rig::wired("ANN"));
    rig.take_sent();
    let held = ModemLines { cts: false, dsr: true, ring: false, carrier: true };
    rig.handle(HostEvent::Line(Incoming::Modem(held)));
    let long = "x".repeat(390);
    for number in 0..200 {
        rig.run("key Esc\nkey Ctrl-U");
        rig.handle(HostEvent::Paste(format!("{long} end{number}")));
        rig.run("key Enter");
        let status = rig.status();
        if status.shows("Not sent") {
            assert!(status.shows(&format!("end{}", number - 1)), "{:#?}", status.screen);
            return assert!(!status.shows(&format!("end{number}")), "{:#?}", status.screen);
        }
    }
    panic!("the driver has taken more than its buffer holds");
}

#[test]
fn a_modem_that_is_known_hears_only_commands_between_calls() {
    let config = Config { meeting: Some(Meeting::Await(Peer::Anyone)), ..Rig::wired("ANN") };
    let mut call = Exchange::new(&[BUSY, CONNECT, CONNECT], &[("CCHESS.DIR", CLUB)], config);
    // A port that is simply opened is greeted as a cable is. The echo has it tested.
    assert_eq!(std::mem::take(&mut call.modem.heard_offline), "(ANN) CHESS: WAITING\rAT\r");

    call.run("key Alt-D\nkey Enter", 4);
    call.ann.assert_shows("BUSY");
    call.run("key Esc", 60);
    call.run("key Alt-R", 4);
    assert!(call.modem.carrier);
    call.modem.lose_carrier();
    call.pass(60);
    call.run("key Alt-R", 4);
    assert!(call.modem.carrier);
    call.run("key Alt-H", 60);
    call.ann.line_down("The adapter was unplugged.");
    call.ann.line_up();
    call.pass(60);
    let heard = call.modem.heard_offline;
    assert!(heard.split_terminator('\r').all(|line| line.starts_with("AT")), "{heard:?}");
}

#[test]
fn on_a_cable_the_test_for_a_modem_loses_nothing() {
    let mut rig = Rig::new(Rig::wired("natalie"));
    rig.pass(Duration::from_secs(1));
    rig.run("enter what a day");
    assert_eq!(rig.take_sent(), "AT\r(natalie) CHESS: WAITING\r(natalie) what a day\r");
    rig.assert_shows("(natalie) what a day");
}

#[test]
fn talk_stays_talk() {
    let mut call = in_a_call(Rig::wired("ANN"));
    call.run("key F1\nenter +++ATH0\nenter ath", 1);
    call.modem.hear_far_end(b"\r\nOK\r\n");
    call.run("enter still here", 1);
    assert_eq!(call.far_end(), "++ +ATH0\rath\rstill here\r");

    call.modem.lose_carrier();
    call.pass(1);
    let commands = call.modem.commands.clone();
    call.run("enter at dawn, then", 2);
    call.ann.assert_shows("no call is up");
    assert!(!call.ann.status().shows("(ANN) at dawn"));
    assert_eq!(call.modem.commands, commands);
}

#[test]
fn two_modems_find_that_their_line_is_direct() {
    let mut ann = Exchange::with_club(&[CONNECT]);
    let mut bob = Exchange::new(&[], &[], Rig::wired("BOB"));
    ann.run("key Alt-D\nkey Enter", 3);
    bob.modem = Hayes::meeting(&[CONNECT]);
    bob.modem.say(RING);
    bob.pass(1);
    bob.ann.run("key F4");
    let carry = |ann: &mut Exchange, bob: &mut Exchange| {
        for _ in 0..8 {
            bob.pass(1);
            ann.modem.hear_far_end(&std::mem::take(&mut bob.modem.to_far_end));
            ann.pass(1);
            bob.modem.hear_far_end(&std::mem::take(&mut ann.modem.to_far_end));
        }
    };
    carry(&mut ann, &mut bob);
    ann.ann.run("key F1");
    ann.ann.assert_shows("│ direct │");
    for _ in 0..2 {
        for side in [&mut ann, &mut bob] {
            if side.ann.status().question.is_some() {
                side.ann.run("key Y");
                break;
            }
        }
        carry(&mut ann, &mut bob);
    }
    assert_eq!([ann.ann.status().phase, bob.ann.status().phase], ["our-turn", "their-turn"]);
}

#[test]
fn a_command_begins_a_line() {
    for (keys, typed) in [("type ok", "ok\r"), ("key Esc", "\x1B\r"), ("enter ok", "ok\r")] {
        let meeting = Some(Meeting::Await(Peer::named("BOB")));
        let mut rig = Rig::new(Config { meeting, ..connected_to("telnet://bbs.example") });
        rig.hear(format!("(BOB) CHESS: {START}\r\n"));
        rig.take_sent();
        rig.run(&format!("key F1\n{keys}\nkey F1\nkey Y"));
        assert_eq!(rig.take_sent(), format!("{typed}CHESS: GAME\r"));
    }
}

#[test]
fn a_script_waits_for_a_prompt_however_it_is_dressed() {
    for prompt in ["Na\x1B(B\x1B[mme:", "Na\x1B7me:", "N\x1B]0;title\x07a\0me:"] {
        let mut rig = Rig::new(connected_to("telnet://bbs.example"));
        rig.run("wait Name:\nsend ann!");
        rig.handle(HostEvent::Line(Incoming::Bytes(prompt.into())));
        assert_eq!(rig.take_sent(), "ann\r", "{prompt:?}");
    }
}

#[test]
fn a_file_with_a_modems_words_in_it_goes_both_ways_through_a_call() {
    let mut bytes = b"+++ATH0\r\r\nNO CARRIER\r\n\r\nRING\r\n".to_vec();
    bytes.extend(0..=255);
    let (ann, bob) = (Rig::wired("ANN"), Rig::wired("BOB"));
    let homes = [ann.home.clone(), bob.home.clone()];
    for home in &homes {
        home.write(&home.resolve("A"), &bytes).unwrap();
    }
    let (mut call, mut bob) = (in_a_call(ann), Rig::new(bob));
    bob.run("key F1\nupload A");
    call.ann.run("sleep 6000\nupload A");
    for _ in 0..750 {
        call.ann.pass(Duration::from_millis(20));
        bob.pass(Duration::from_millis(20));
        call.modem.hear_far_end(&std::mem::take(&mut bob.sent));
        for byte in call.ann.sent.drain(..) {
            call.modem.hear_computer(call.ann.now, byte);
        }
        call.modem.advance(call.ann.now);
        let arriving = |bytes| HostEvent::Line(Incoming::Bytes(std::mem::take(bytes)));
        call.ann.handle(arriving(&mut call.modem.to_computer));
        bob.handle(arriving(&mut call.modem.to_far_end));
    }
    assert!(call.modem.carrier);
    for home in homes {
        assert_eq!(home.read(&home.downloads().path.join("A")).unwrap(), bytes);
    }
}

#[test]
fn a_modem_that_loses_its_carrier_ends_a_transfer() {
    let mut call = in_a_call(Rig::wired("ANN"));
    call.modem.hear_far_end(
        b"**\x18B00000000000000\r\x8A\x11\r\nNO CARRIER\r\n is only a line of the file, as this is",
    );
    call.pass(3);
    call.ann.assert_shows("ZMODEM download");
    call.modem.lose_carrier();
    call.pass(3);
    call.ann.assert_shows("The line was lost during the transfer");
}
