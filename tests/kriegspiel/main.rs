//! Kriegspiel: the record, its file, the screens and the referee command.

mod binary;
mod by_file;
mod computer;
mod file;
mod irc_referee;
mod leaks;
mod live;
mod opponents;
mod record;
mod screens;
mod simulation;
#[path = "../support/mod.rs"]
mod support;
mod text;

use cchess::internals::{
    app::{Config, Opening},
    kriegspiel::{Passing, RefereedGame, Rules},
};
use support::Rig;

const GAME: &str = "games/game1.ksg";

/// As `cchess kriegspiel PATH` starts, on that machine's disk.
fn start(config: &Config, path: &str) -> Rig {
    Rig::new(Config { opening: Opening::Kriegspiel(Some(path.into())), ..config.clone() })
}

/// Creates `GAME`, and stops at White's board. White's password is `ivory`.
fn new_game(config: &Config, rules: Rules, passing: Passing) -> Rig {
    let mut rig = start(config, "games");
    let by_file = passing == Passing::ByFile;
    rig.run("key N\nkey Enter");
    rig.run(if by_file { "key B" } else { "key A" });
    rig.run(&format!("key Down\nkey {}\nkey Enter", &rules.name()[..1]));
    rig.run(if by_file { "enter ivory\nenter ivory" } else { "key Enter" });
    rig.assert_shows("White: your turn");
    rig
}

/// The game after these acts, written as the file writes them.
fn played(rules: Rules, acts: &str) -> RefereedGame {
    let mut record = RefereedGame::new(rules);
    play(&mut record, acts);
    record
}

fn play(record: &mut RefereedGame, acts: &str) {
    for act in acts.split_whitespace() {
        record.act(act.parse().unwrap()).unwrap_or_else(|why| panic!("{act}: {why}"));
    }
}
