//! An older state of a game never replaces a newer one, and no move is dropped unasked.

mod faulty_disk;
mod lines;
mod one_home;
mod random;
#[cfg(unix)]
mod real_disk;
#[path = "../support/mod.rs"]
mod support;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use cchess::internals::{
    app::{Config, Home},
    formats::sav::SavedGame,
    pc::disk::Disk,
};
use support::Rig;

fn config_on(disk: Arc<dyn Disk>) -> Config {
    Config { home: Home { disk, folder: "home".into() }, ..Rig::config("ANN") }
}

fn saves_in(folder: &str, disk: &dyn Disk) -> Vec<(PathBuf, SavedGame)> {
    let files = disk.list(&Path::new("home").join(folder)).unwrap();
    let read = |path: &Path| SavedGame::read(&disk.read(path).unwrap()).unwrap();
    files.into_iter().map(|file| (file.path.clone(), read(&file.path))).collect()
}

/// How many plies each file of the folder has, in the order of their names.
fn lengths_in(folder: &str, disk: &dyn Disk) -> Vec<usize> {
    saves_in(folder, disk).iter().map(|(_, saved)| saved.game.plies().len()).collect()
}

fn play(rig: &mut Rig, moves: &str) {
    for mv in moves.split_whitespace() {
        rig.run(&format!("enter {mv}"));
    }
}

fn start_two_players(rig: &mut Rig) {
    rig.run("key Alt-N");
    rig.click("Two players here");
}

#[test]
fn a_game_of_two_players_is_offered_with_no_opponent() {
    let config = Rig::config("ANN");
    let mut rig = Rig::new(config.clone());
    start_two_players(&mut rig);
    play(&mut rig, "e4 e5 Nf3");
    drop(rig);
    let question = Rig::new(config).status().question;
    assert_eq!(question.unwrap(), "Resume the game of two players at move 2?");
}
