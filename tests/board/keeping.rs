//! No game is ever lost.

use std::{path::Path, sync::Arc};

use cchess::internals::{
    app::{Config, Home, Opening},
    chess::Game,
    machine::HostEvent,
    pc::ram_disk::RamDisk,
};

use crate::{
    ann, starting,
    support::{Pair, Rig},
};

fn hotseat() -> Config {
    Config { opening: Opening::Hotseat(Game::default()), ..Rig::config("ANN") }
}

fn files_in(folder: &str, config: &Config) -> usize {
    config.home.disk.list(&Path::new("home").join(folder)).unwrap().len()
}

fn checked_game(a: Config, b: Config) -> Pair {
    let mut pair = Pair::new(a, b);
    pair.b.run("key Y");
    pair.settle();
    pair.play("e4 e5 Nf3");
    pair
}

#[test]
fn after_a_crash_the_next_start_offers_to_go_on_and_a_no_is_remembered() {
    let config = hotseat();
    Rig::new(config.clone()).run("enter e4\nenter c5");
    let mut rig = Rig::new(config.clone());
    assert!(rig.status().question.is_some());
    rig.run("key Y\nenter Nf3");
    assert_eq!(rig.status().moves, ["e2e4", "c7c5", "g1f3"]);
    drop(rig);

    Rig::new(config.clone()).run("key N");
    let mut rig = Rig::new(config);
    assert_eq!(rig.status().question, None);
    rig.run("key Alt-N");
    rig.click("Two players, move 2");
    assert_eq!(rig.status().moves.len(), 3);
}

#[test]
fn finished_games_are_kept_apart() {
    let config = hotseat();
    let mut rig = Rig::new(config.clone());
    for _ in 0..3 {
        rig.run("enter f3\nenter e5\nenter g4\nenter Qh4");
        rig.menu("Commands", "Rematch");
    }
    assert_eq!((files_in("games", &config), files_in("unfinished", &config)), (3, 0));
}

#[test]
fn two_copies_in_one_home_keep_off_each_others_games() {
    let first = starting("ANN", "BOB");
    let second = Config { home: first.home.clone(), ..Rig::wired("BOB") };
    let pair = checked_game(first.clone(), second.clone());
    assert_eq!(files_in("unfinished", &first), 2);
    assert_eq!(Rig::new(first.clone()).status().question, None);

    drop(pair);
    let mut pair = Pair::new(first, second);
    pair.b.run("key Y");
    pair.a.run("key Y");
    pair.settle();
    pair.play("Nc6");
    assert_eq!(pair.a.status().moves, ["e2e4", "e7e5", "g1f3", "b8c6"]);
}

#[test]
fn one_click_reconnects_and_resumes_after_the_window_was_closed() {
    let config = starting("ANN", "BOB");
    let mut pair = checked_game(config.clone(), Rig::wired("BOB"));
    pair.a.handle(HostEvent::Close);
    pair.settle();
    assert_eq!(pair.a.machine.exit(), Some(&Ok(())));

    drop(pair.a);
    pair.a = Rig::new(Config { line: None, meeting: None, id: None, ..config });
    pair.a.run("key N\nkey Alt-N");
    pair.a.click("BOB, move 2");
    assert_eq!(pair.a.links[0].address.to_string(), "/dev/ttyUSB0");
    assert_eq!(pair.a.links[0].framing.to_string(), "9600 8N1");
    pair.a.line_up();
    pair.settle();
    pair.play("Nc6 Bb5");
    assert_eq!(pair.b.status().moves.len(), 5);
}

#[test]
fn a_full_disk_is_told_once_and_play_goes_on() {
    let disk = Arc::new(RamDisk::default());
    let mut rig =
        Rig::new(Config { home: Home { disk: disk.clone(), folder: "home".into() }, ..hotseat() });
    disk.set_full(true);
    rig.run("enter e4\nenter e5");
    assert_eq!(rig.warnings.len(), 1);
    rig.assert_shows("the disk is full");
    disk.set_full(false);
    rig.run("enter Nf3");
    rig.assert_shows("being kept again");
    assert_eq!(rig.status().moves.len(), 3);
}

#[test]
fn a_lost_line_is_told_and_the_game_stays_and_can_be_saved() {
    let mut rig = ann();
    rig.run("enter e4");
    rig.line_down("The adapter was unplugged.");
    rig.assert_shows("unplugged");
    rig.menu("Setup", "Save position");
    rig.run("key Enter");
    let status = rig.status();
    assert!(!status.online && status.moves == ["e2e4"] && status.shows("Saved as"));
}
