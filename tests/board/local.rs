//! The computer, two players here, and the demo cable.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Meeting, Opening},
    chess::{Color, Game},
    conference::Peer,
};

use crate::support::Rig;

const SECOND: Duration = Duration::from_secs(1);

fn computer() -> Config {
    Config { opening: Opening::Computer(Game::default()), ..Rig::config("ANN") }
}

#[test]
fn the_computer_replies_gives_hints_and_allows_takebacks() {
    let mut rig = Rig::new(computer());
    for mv in ["a3", "h3"] {
        rig.run(&format!("enter {mv}"));
        rig.pass(SECOND);
    }
    assert_eq!(rig.status().moves.len(), 4);
    rig.run("key Alt-U\nkey F2");
    assert_eq!(rig.status().moves.len(), 2);
    rig.assert_shows("Hint: ");
    rig.run("enter draw");
    assert_eq!(rig.status().result, "*");
}

#[test]
fn the_computer_opens_when_we_are_black() {
    let mut rig = Rig::new(Config { color: Color::Black, ..computer() });
    rig.pass(SECOND);
    let status = rig.status();
    assert_eq!((&*status.phase, status.moves.len()), ("our-turn", 1));
}

#[test]
fn a_clock_runs_down_on_the_screen_and_loses_the_game() {
    let mut rig = Rig::new(Config {
        opening: Opening::Hotseat(Game::default()),
        clock: "1+2".parse().ok(),
        ..computer()
    });
    rig.run("enter e4\nenter e5");
    rig.pass(SECOND * 20);
    rig.assert_shows("0:42");
    rig.pass(SECOND * 43);
    assert_eq!(rig.status().result, "0-1");
    rig.assert_shows("Black wins on time");
}

#[test]
fn the_demo_cable_shows_the_handshake_and_plays() {
    let mut rig = Rig::new(Config { opening: Opening::Demo(Game::default()), ..computer() });
    rig.pass(SECOND / 2);
    rig.assert_shows("Demo cable │ 1200 8N1");
    rig.assert_shows("→ CHESS: START");
    rig.pass(SECOND * 10);
    rig.run("enter e4");
    rig.pass(SECOND * 10);
    let status = rig.status();
    assert!(status.online && status.moves.len() == 2 && status.shows("← CHESS: "), "{status:#?}");
    assert!(rig.sent.is_empty() && rig.links.is_empty());
}

#[test]
fn unattended_it_rejects_an_illegal_move_and_gives_up_on_silence() {
    const START: &str =
        "CHESS: START 221rnbqkbnrpppppppp................................PPPPPPPPRNBQKBNR15\r";
    let meeting = Some(Meeting::Await(Peer::Anyone));
    let mut rig = Rig::new(Config {
        opening: Opening::Computer(Game::default()),
        meeting,
        ..Rig::wired("BOT")
    });
    rig.take_sent();
    rig.hear(format!("(BOB) {START}(BOB) CHESS: MOVE D1D7\r"));
    assert_eq!(rig.take_sent(), "(BOT) CHESS: GAME\r(BOT) CHESS: REJECT\r");
    rig.pass(SECOND * 590);
    assert_eq!(rig.status().phase, "their-turn");
    rig.pass(SECOND * 20);
    assert_eq!(rig.status().phase, "awaiting");
    rig.take_sent();
    rig.hear(format!("(ZOE) {START}(ZOE) CHESS: MOVE E2E4\r"));
    assert!(rig.take_sent().starts_with("(BOT) CHESS: GAME\r(BOT) CHESS: MOVE "));
}
