//! My games lists every game of the home, the newest first.

use std::path::Path;

use cchess::internals::{
    app::{Config, Opening},
    chess::{Color, Game},
    formats::sav::SavedGame,
};
use jiff::civil::date;

use crate::{against_bob, starting, support::Rig};

fn open_my_games(config: &Config) -> Rig {
    let mut rig = Rig::new(Config { home: config.home.clone(), ..Rig::config("ANN") });
    rig.run("key Alt-N");
    rig.click("My games");
    rig
}

/// The table is drawn before the preview of the selected game, which repeats some of its text.
fn row_of(text: &str, rig: &mut Rig) -> usize {
    let screen = rig.status().screen;
    let row = screen.iter().position(|line| line.contains(text));
    row.unwrap_or_else(|| panic!("no {text:?} in {screen:#?}"))
}

#[test]
fn games_of_every_kind_are_listed_newest_first_and_open_from_our_side() {
    let config = Config { color: Color::Black, ..starting("ANN", "BOB") };
    let mut rig = Rig::new(config.clone());
    rig.take_sent();
    rig.hear("(BOB) CHESS: GAME\r(BOB) CHESS: MOVE C2C4\r");
    rig.run("enter g6");
    rig.hear("(BOB) CHESS: RESIGN\r");
    drop(rig);
    let later = Config {
        opening: Opening::Hotseat(Game::default()),
        calendar: || date(1988, 3, 4).at(9, 0, 0, 0),
        home: config.home.clone(),
        ..Rig::config("ANN")
    };
    Rig::new(later).run("enter b3\nenter e5");
    config.home.write(Path::new("home/secret.ksg"), b"").unwrap();
    config.home.write(Path::new("home/games/BROKEN.SAV"), b"no save").unwrap();

    let mut rig = open_my_games(&config);
    rig.assert_shows("games/BROKEN.SAV cannot be read");
    let rows = ["1988.03.04", "1987.12.01", "Kriegspiel"].map(|text| row_of(text, &mut rig));
    assert!(rows.is_sorted(), "{rows:?}");
    for text in ["BOB", "0-1", "1.c4 g6"] {
        assert_eq!(row_of(text, &mut rig), rows[1], "{text}");
    }
    rig.click("1.c4 g6");
    // From Black's side, the top left pawn is on h2.
    rig.run("mouse 46 75 left\nmouse 46 147 left");
    assert_eq!(rig.status().moves, ["h2h4"]);

    let mut rig = open_my_games(&config);
    rig.click("Kriegspiel");
    rig.assert_shows("Kriegspiel   secret.ksg");
}

#[test]
fn the_files_of_an_old_home_are_listed_and_left_unchanged() {
    let config = Rig::config("ANN");
    let files: [(&str, &[u8]); 2] = [
        ("home/games/6T9R7KZZ-B.SAV", include_bytes!("../fixtures/version-1.sav")),
        ("home/old.ksg", include_bytes!("../fixtures/kriegspiel-v1.ksg")),
    ];
    for (path, bytes) in files {
        config.home.write(Path::new(path), bytes).unwrap();
    }
    let mut rig = open_my_games(&config);
    rig.assert_shows("Kriegspiel");
    rig.assert_shows(&SavedGame::read(files[0].1).unwrap().names.white);
    assert!(!rig.status().shows("cannot be read"));
    for (path, bytes) in files {
        assert_eq!(config.home.read(Path::new(path)).unwrap(), bytes);
    }
}

#[test]
fn long_names_and_events_do_not_crowd_out_the_openings() {
    let config = Config { opening: Opening::Computer(Game::default()), ..Rig::config("ANN") };
    Rig::new(config.clone()).run("enter h3");
    let as_black = Config { color: Color::Black, ..config.clone() };
    Rig::new(as_black).run("enter no\nenter h6");
    config.home.write(Path::new("home/a long name.ksg"), b"").unwrap();
    let mut rig = open_my_games(&config);
    for text in ["Opening", "1.h3", "Kriegspiel"] {
        rig.assert_shows(text);
    }
}

#[test]
fn a_home_with_no_games_says_so_and_a_single_game_is_listed() {
    let config = starting("ANN", "BOB");
    open_my_games(&config).assert_shows("There are none yet");
    against_bob(config.clone()).run("enter e4\nenter resign\nenter yes");
    let mut rig = open_my_games(&config);
    rig.assert_shows("Opening");
    rig.assert_shows("1987.12.01");
}

#[test]
fn a_save_by_name_is_listed_unless_the_archive_has_all_of_it() {
    let config = Config { opening: Opening::Hotseat(Game::default()), ..Rig::config("ANN") };
    Rig::new(config.clone()).run("enter b3\nenter save\nenter mine.sav\nenter e5");
    assert!(config.home.has(Path::new("home/mine.sav")));
    open_my_games(&config).assert_shows("Game 1 of 1");
    let old = include_bytes!("../fixtures/version-1.sav");
    config.home.write(Path::new("home/CCHESS.SAV"), old).unwrap();
    let mut rig = open_my_games(&config);
    rig.assert_shows("of 2");
    rig.assert_shows(&SavedGame::read(old).unwrap().names.white);
}
