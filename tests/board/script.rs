use std::time::Duration;

use cchess::internals::{
    app::{Config, Incoming},
    machine::HostEvent,
};

use crate::support::Rig;

fn quiet() -> Rig {
    Rig::new(Config { classic: true, headless: true, ..Rig::wired("ANN") })
}

#[test]
fn wait_takes_each_match_once_and_only_when_its_line_has_ended_or_paused() {
    let mut rig = quiet();
    rig.run("wait Name:\nsend ann!\nwait Name:\nsend again!");
    rig.handle(HostEvent::Line(Incoming::Bytes(b"Name: ".to_vec())));
    rig.pass(Duration::from_millis(100));
    assert!(rig.sent.is_empty());
    assert_eq!(rig.take_sent(), "ann\r");
    rig.handle(HostEvent::Line(Incoming::Bytes(b"No such Name: try again\r".to_vec())));
    rig.pass(Duration::from_millis(100));
    assert_eq!(rig.sent, b"again\r");
}

#[test]
fn wait_sees_through_colours() {
    let mut rig = quiet();
    rig.run("wait Your name:\nsend ann!");
    rig.hear("\x1b[1;33mYour \x1b[36mname\x1b[0m: ");
    assert_eq!(rig.take_sent(), "ann\r");
}

#[test]
fn send_has_a_macros_escapes_and_its_pause_follows_the_text() {
    let mut rig = quiet();
    rig.run("send CHESS: é!!^C|~x!");
    rig.pass(Duration::from_millis(490));
    assert_eq!(rig.sent, b"CHESS: \x82!\x03\x1b");
    assert!(rig.take_sent().ends_with("x\r"));
}

#[test]
fn a_timeout_fails_with_its_line_number() {
    let mut rig = quiet();
    rig.run("# logon\ntimeout 2\n\nwait never");
    rig.pass(Duration::from_secs(2));
    let failure = "script line 4: timed out after 2 seconds, waiting for \"never\"";
    assert_eq!(rig.machine.exit().unwrap().as_ref().unwrap_err().to_string(), failure);
}

#[test]
fn a_headless_run_sends_what_is_queued_before_it_ends() {
    let mut rig = quiet();
    rig.run(&format!("send {}", "x".repeat(9600)));
    rig.handle(HostEvent::Script(None));
    rig.pass(Duration::from_secs(9));
    assert_eq!(rig.machine.exit(), None);
    rig.pass(Duration::from_secs(2));
    assert_eq!((rig.machine.exit(), rig.sent.len()), (Some(&Ok(())), 9600));
}
