use std::{fs, path::Path, sync::Arc};

use cchess::internals::{
    app::{Config, Home, window::WindowRequest},
    chess::{Color, Game, Position},
    formats::sav::SavedGame,
    host::disk::RealDisk,
};

use crate::{INITIAL, against_bob, starting, support::Rig};

const SAVE: &str = "home/CCHESS.SAV";

fn saved_after_e4_e5() -> Config {
    let config = Config { classic: true, ..starting("ANN", "BOB") };
    let mut rig = against_bob(config.clone());
    rig.run("enter e4");
    rig.hear("(BOB) CHESS: MOVE E7E5\r");
    rig.take_sent();
    rig.menu("Commands", "Save and exit");
    rig.run("key Enter");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: EXIT\r");
    Config { meeting: None, ..config }
}

#[test]
fn a_saved_game_restarts_with_its_history_and_may_replace_its_own_save() {
    let mut rig = Rig::new(saved_after_e4_e5());
    rig.menu("Commands", "Restart saved game");
    rig.run("key Enter\nenter BOB");
    assert!(
        rig.take_sent()
            .contains("START 221rnbqkbnrpppp.ppp............p.......P...........PPPP.PPPRNBQKBNR")
    );
    rig.hear("(BOB) CHESS: GAME\r");
    rig.run("enter Nf3");
    assert_eq!(rig.status().moves, ["e2e4", "e7e5", "g1f3"]);
    rig.menu("Setup", "Save position");
    rig.run("key Enter");
    assert_eq!(rig.status().question, None);
    rig.assert_shows("Saved as CCHESS.SAV");
}

#[test]
fn the_save_of_another_game_is_replaced_only_on_yes() {
    let config = saved_after_e4_e5();
    let before = config.home.read(Path::new(SAVE)).unwrap();
    let mut rig = Rig::new(config.clone());
    for (answer, kept) in [("N", true), ("Y", false)] {
        rig.menu("Setup", "Save position");
        rig.run("key Enter");
        assert_eq!(
            rig.status().question.as_deref(),
            Some("CCHESS.SAV holds another game. Replace it?")
        );
        rig.run(&format!("key {answer}"));
        assert_eq!(config.home.read(Path::new(SAVE)).unwrap() == before, kept);
    }
}

#[test]
fn a_damaged_save_is_refused_and_left_as_it_is() {
    let config = saved_after_e4_e5();
    let mut bytes = config.home.read(Path::new(SAVE)).unwrap();
    bytes.truncate(bytes.len() - 9);
    config.home.write(Path::new(SAVE), &bytes).unwrap();
    let mut rig = Rig::new(config.clone());
    rig.menu("Setup", "Restore position");
    rig.run("key Enter");
    rig.assert_shows("Cannot restore CCHESS.SAV");
    assert_eq!(rig.status().fen, INITIAL);
    assert_eq!(config.home.read(Path::new(SAVE)).unwrap(), bytes);
}

#[test]
fn a_position_is_placed_by_mouse_and_keys_and_started_with_black_first() {
    let mut rig = Rig::new(Config { classic: true, ..Rig::wired("ANN") });
    rig.menu("Setup", "Place pieces");
    rig.click("Clear the board");
    rig.run("click e1\nclick a1\nclick a1\nenter BKe8 ph7 Ra1 a1h1\nenter Qd1 Zz9");
    rig.assert_shows("\"Zz9\" is not like");
    rig.run("key Esc");
    assert_eq!(rig.status().fen, "4k3/7p/8/8/8/8/8/4K2R w K - 0 1");
    rig.menu("Commands", "Start by hand");
    rig.click("First move");
    rig.click("[ Start ]");
    assert!(rig.take_sent().contains("START 121....k..........p...."));
}

#[test]
fn setup_takes_a_fen_and_a_javachess_position() {
    for text in
        ["1k6/8/8/8/8/8/8/4K2R b - - 0 1", "BLACK 3 WK 60 WR 63 BK 1 FALSE FALSE FALSE FALSE 0"]
    {
        let mut rig = Rig::new(Rig::config("ANN"));
        rig.menu("Setup", "FEN or Javachess");
        rig.run(&format!("enter {text}"));
        assert_eq!(rig.status().fen, "1k6/8/8/8/8/8/8/4K2R b - - 0 1");
    }
}

#[test]
fn pgn_has_the_names_the_date_and_the_result() {
    let config = starting("ANN", "BOB");
    let mut rig = against_bob(config.clone());
    rig.run("enter e4");
    rig.hear("(BOB) CHESS: RESIGN\r");
    rig.menu("Setup", "Save as PGN");
    rig.run("enter ours.pgn\nkey Alt-Y");
    let pgn = config.home.read_text(Path::new("home/ours.pgn")).unwrap();
    for part in ["[White \"ANN\"]", "[Black \"BOB\"]", "[Date \"1987.12.01\"]", "1. e4 1-0"] {
        assert!(pgn.contains(part), "{pgn}");
    }
    assert!(rig.window.contains(&WindowRequest::Copy(pgn)));
}

#[test]
fn pictures_never_replace_each_other() {
    let config = Rig::config("ANN");
    Rig::new(config.clone()).run("key F12\nkey F12");
    assert!(
        config.home.has(Path::new("home/CCHESS-1.PNG"))
            && config.home.has(Path::new("home/CCHESS-2.PNG"))
    );
}

#[test]
fn a_refusal_is_shown_in_the_start_game_dialog() {
    let config = Rig::wired("ANN");
    let mut game = Game::new(Position::default());
    for mv in ["g1f3", "g8f6", "f3g1", "f6g8"].iter().cycle().take(20_002) {
        game.play(mv.parse().unwrap()).unwrap();
    }
    let saved = SavedGame::new(game, Color::White, (config.calendar)());
    config.home.write(Path::new(SAVE), &saved.write()).unwrap();
    let mut rig = Rig::new(config);
    rig.menu("Commands", "Restart saved game");
    rig.run("key Enter\nenter BOB");
    rig.assert_shows("That game is too long to send");
    rig.assert_shows("[ Start ]");
}

#[test]
fn a_read_only_file_or_a_folder_is_refused_with_no_question() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("KEPT");
    fs::write(&kept, "ours").unwrap();
    let mut permissions = fs::metadata(&kept).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&kept, permissions).unwrap();
    fs::create_dir(folder.path().join("FOLDER")).unwrap();
    let home = Home { disk: Arc::new(RealDisk), folder: folder.path().to_owned() };
    for item in ["Save position", "Save as PGN"] {
        for (name, cause) in [("KEPT", "it is read-only"), ("FOLDER", "it is not an ordinary file")]
        {
            let mut rig = Rig::new(Config { home: home.clone(), ..Rig::config("ANN") });
            rig.menu("Setup", item);
            rig.run(&format!("enter {name}"));
            assert_eq!(rig.status().question, None);
            rig.assert_shows(&format!("Cannot write {name}: {cause}."));
        }
    }
}
