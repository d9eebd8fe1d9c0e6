//! The CRT side and the keys of the manual's sections V, VI and XII.

mod ansi;
mod crt_side;
mod flood;
#[cfg(unix)]
mod gateway;
mod options;
mod records;
#[path = "../support/mod.rs"]
mod support;
mod text_mode;

use cchess::internals::{
    app::{Config, Home, Meeting},
    conference::{LineKind, Peer},
};
use support::Rig;

const START: &str = "START 221rnbqkbnrpppppppp................................PPPPPPPPRNBQKBNR15";

/// ANN on a service, awaiting BOB, with all that was sent so far taken.
fn on_a_service(change: impl FnOnce(&mut Config)) -> (Rig, Home) {
    let meeting = Some(Meeting::Await(Peer::named("BOB")));
    let mut config = Config { meeting, line_kind: Some(LineKind::Conference), ..Rig::wired("ANN") };
    change(&mut config);
    let (home, mut rig) = (config.home.clone(), Rig::new(config));
    rig.take_sent();
    (rig, home)
}

/// BOB has White.
fn begin_game(rig: &mut Rig) {
    rig.hear(format!("(BOB) CHESS: {START}\r\n"));
    rig.run("key Y");
    assert_eq!(rig.take_sent(), "CHESS: GAME\r");
}

fn write(home: &Home, name: &str, bytes: impl AsRef<[u8]>) {
    home.write(&home.resolve(name), bytes.as_ref()).unwrap();
}

fn read(home: &Home, name: &str) -> String {
    home.read_text(&home.resolve(name)).unwrap()
}
