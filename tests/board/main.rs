//! The board screen, on whole machines and virtual time.

mod blitz;
mod files;
mod keeping;
mod keys;
mod local;
mod menus;
mod my_games;
mod panel;
mod paste;
mod playing;
mod rooms;
mod script;
mod start;
#[path = "../support/mod.rs"]
mod support;

use cchess::internals::{
    app::{Config, Meeting},
    conference::Peer,
};
use support::Rig;

const INITIAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn starting(id: &str, opponent: &str) -> Config {
    Config { meeting: Some(Meeting::Start(Peer::named(opponent))), ..Rig::wired(id) }
}

/// ANN has White against BOB, who knows only the manual's messages.
fn against_bob(config: Config) -> Rig {
    let mut rig = Rig::new(config);
    rig.take_sent();
    rig.hear("(BOB) CHESS: GAME\r");
    assert_eq!(rig.status().phase, "our-turn");
    rig
}

fn ann() -> Rig {
    against_bob(starting("ANN", "BOB"))
}
