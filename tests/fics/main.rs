//! FICS, against a model server. No test here names any address but loopback.

mod binary;
mod fair_play;
mod finding;
mod login;
mod playing;
mod reader;
mod returning;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;

use cchess::internals::{
    app::{Config, Meeting},
    conference::Peer,
    formats::sav::SavedGame,
};
use support::fics::{Dialect, PASSWORD, Visit};

const DIALECTS: [Dialect; 2] = [Dialect::Freechess, Dialect::Lasker];

fn as_alice() -> Config {
    Config { fics_password: PASSWORD.into(), ..Visit::config("Alice") }
}

/// Ann, a guest, is in the lobby, and Bob is on the server.
fn in_lobby(dialect: Dialect) -> Visit {
    Visit::new(Visit::config("Ann"), Visit::server_with(dialect, &["Bob"]))
}

/// We have White in a game of 5+3.
fn playing(config: Config, opponent: &str, dialect: Dialect) -> Visit {
    let meeting = Some(Meeting::Start(Peer::named(opponent)));
    let config = Config { meeting, clock: "5+3".parse().ok(), ..config };
    let mut visit = Visit::new(config, Visit::server_with(dialect, &[opponent]));
    visit.other(opponent, "accept");
    visit.assert_stands("our-turn", "", "*");
    visit
}

fn against_bob(dialect: Dialect) -> Visit {
    playing(Visit::config("Ann"), "Bob", dialect)
}

/// Returns the games in a folder of the home.
fn saves(config: &Config, folder: &str) -> Vec<SavedGame> {
    let disk = &config.home.disk;
    let files = disk.list(&Path::new("home").join(folder)).unwrap_or_default();
    files.iter().map(|file| SavedGame::read(&disk.read(&file.path).unwrap()).unwrap()).collect()
}
