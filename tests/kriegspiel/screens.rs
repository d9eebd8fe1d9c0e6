//! The screens, used as a player would.

use std::{sync::Arc, time::Duration};

use cchess::internals::{
    app::{Config, Home},
    kriegspiel::{Passing, Rules},
    machine::HostEvent,
    pc::ram_disk::RamDisk,
};

use crate::{GAME, new_game, start, support::Rig};

fn read(config: &Config, path: &str) -> Vec<u8> {
    config.home.read(path.as_ref()).unwrap()
}

fn write(config: &Config, path: &str, bytes: &[u8]) {
    config.home.write(path.as_ref(), bytes).unwrap();
}

/// Each turn's entries, at one machine.
fn take_turns(rig: &mut Rig, turns: &[&str]) {
    for turn in turns {
        turn.split(' ').for_each(|entry| rig.run(&format!("enter {entry}")));
        rig.run("key Enter\nkey Space");
    }
}

#[test]
fn a_game_by_mouse_alone_from_the_start_dialog_to_its_pgn() {
    let config = Rig::config("ANN");
    let mut rig = Rig::new(config.clone());
    rig.run("key Alt-N");
    for text in ["Kriegspiel", "[ New game", "[ Create", "[ Start"] {
        rig.click(text);
    }
    for turn in ["f2 f3", "e7 d6 e7 e5", "g2 g4"] {
        assert_eq!(rig.status().fen, "8/8/8/8/8/8/8/8 w - - 0 1", "the screen is blank");
        rig.click("Show my board");
        turn.split(' ').for_each(|square| rig.run(&format!("click {square}")));
        rig.click("Hand over");
    }
    rig.click("Show my board");
    rig.run("click d8\nclick h4");
    let end = rig.status();
    assert_eq!((&*end.phase, &*end.result), ("over", "0-1"));
    assert!(end.fen.starts_with("rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w"));

    rig.click("W White");
    rig.click("Back");
    assert_eq!(rig.status().moves, ["f2f3", "g2g4"]);
    assert!(rig.status().fen.starts_with("8/8/8/8/6P1/5P2/PPPPP2P/RNBQKBNR b"));

    rig.click("Save PGN");
    rig.click("[ Save");
    let pgn = String::from_utf8(read(&config, "home/game1.pgn")).unwrap();
    assert!(pgn.contains("1. f3 e5 {Failed tries: e7-d6.} 2. g4 Qh4# 0-1"), "{pgn}");
    for text in ["[ OK", "Save PGN", "[ Save"] {
        rig.click(text);
    }
    rig.assert_shows("exists already");
}

#[test]
fn castling_en_passant_and_promotion() {
    let mut rig = new_game(&Rig::config("ANN"), Rules::Wild16, Passing::OneMachine);
    take_turns(&mut rig, &["e4", "a6", "e5", "d5", "e5-d6"]);
    rig.assert_shows("White moved. Pawn captured on d5. 2 pawn tries for Black.");
    take_turns(&mut rig, &["a5", "dxc7", "a4", "Nf3", "a3", "Be2", "h6", "O-O", "h5"]);
    rig.run("click c7\nclick b8\nkey N");
    rig.assert_shows("White played c7-b8=N. Piece captured on b8.");
    assert!(rig.status().fen.starts_with("1N6/8/8/8/8/5N2/PPPPBPPP/RNBQ1RK1 b"));
}

#[test]
fn guesses_are_placed_moved_removed_and_kept() {
    let config = Rig::config("ANN");
    let mut by_mouse = new_game(&config, Rules::Wild16, Passing::OneMachine);
    let bare = by_mouse.machine.frame();
    by_mouse.click(" N ");
    by_mouse.run("click f6\nclick a3\nclick h5");
    by_mouse.click("Erase");
    by_mouse.run("click h5\nkey Esc\nclick f6\nclick d5");

    let mut reopened = start(&config, GAME);
    reopened.run("key Enter");
    let mut typed = new_game(&Rig::config("ANN"), Rules::Wild16, Passing::OneMachine);
    typed
        .run("enter guess all\nenter guess none\nenter guess Nf6\nenter GUESS na3\nenter guess e5");
    typed.run("enter guess -e5\nenter guess f6-d5");
    assert!(reopened.machine.frame() == typed.machine.frame() && typed.machine.frame() != bare);

    typed.run("click b1\nclick a3");
    assert_eq!(typed.status().moves, ["b1a3"], "a click on a guess is a try");
}

#[test]
fn a_draw_is_declined_and_then_agreed() {
    let mut rig = new_game(&Rig::config("ANN"), Rules::Berkeley, Passing::OneMachine);
    take_turns(&mut rig, &["draw any e4"]);
    assert_eq!(rig.status().question.unwrap(), "White offers a draw. Accept?");
    rig.run("key N");
    rig.assert_shows("White asked \"Any?\": None.");
    take_turns(&mut rig, &["draw e5"]);
    rig.run("key Y");
    assert_eq!(rig.status().result, "1/2-1/2");
}

#[test]
fn a_try_that_cannot_be_saved_gets_no_answer() {
    let disk = Arc::new(RamDisk::default());
    let home = Home { disk: disk.clone(), folder: "home".into() };
    let config = Config { home, ..Rig::config("ANN") };
    let mut rig = new_game(&config, Rules::Wild16, Passing::OneMachine);
    disk.set_full(true);
    rig.run("enter e2-d3");
    let failed = rig.status();
    assert!(failed.shows("the disk is full"));
    rig.run("enter e2-e4");
    assert_eq!(rig.status(), failed);

    disk.set_full(false);
    write(&config, GAME, b"the reply");
    rig.run("enter e2-e4");
    rig.assert_shows("was changed from outside");
    assert_eq!(read(&config, GAME), b"the reply");
}

#[test]
fn bad_files_and_names_are_explained_and_nothing_is_replaced() {
    let config = Rig::config("ANN");
    new_game(&config, Rules::Wild16, Passing::ByFile);
    let good = read(&config, GAME);
    let later = String::from_utf8_lossy(&good).replace("version 1", "version 7").into_bytes();
    for (bytes, keys, message) in [
        (&good[..900], "", "game1.ksg is damaged: it is cut short"),
        (&later, "", "format version 7"),
        (&good, "enter ebony", "Wrong password"),
        (&good, "key Esc\nkey N\nenter GAME1", "GAME1.ksg exists already"),
        (&good, "key Esc\nkey N\nenter ../game1", "Use a plain file name"),
    ] {
        write(&config, GAME, bytes);
        let mut rig = start(&config, GAME);
        rig.run(keys);
        rig.assert_shows(message);
        assert_eq!(read(&config, GAME), bytes);
    }
}

#[test]
fn a_dropped_empty_file_is_a_new_game() {
    let config = Rig::config("ANN");
    write(&config, "mail/game (1).KSG", b"");
    let mut rig = Rig::new(config);
    rig.handle(HostEvent::FileDropped("mail/game (1).KSG".into()));
    rig.run("key Enter\nkey Enter\nenter d2-d4\nkey Esc");
    rig.assert_shows("game (1)                   Black to move");
}

#[test]
fn an_older_copy_warns_and_the_opponent_hears_of_it() {
    for since in ["e2-d3", "e2-e4"] {
        let config = Rig::config("ANN");
        let mut rig = new_game(&config, Rules::Wild16, Passing::OneMachine);
        let older = read(&config, GAME);
        rig.run(&format!("enter {since}"));
        assert_eq!(start(&config, GAME).status().question, None);

        write(&config, GAME, &older);
        let mut rig = start(&config, GAME);
        assert!(rig.status().question.unwrap().contains("older copy"));
        rig.run("key Y\nkey Enter");
        take_turns(&mut rig, &["d2-d4"]);
        rig.assert_shows("White went on from an older copy");
        assert_eq!(start(&config, GAME).status().question, None);
    }
}

#[test]
fn a_damaged_note_of_seen_games_is_named_and_left_and_stops_nothing() {
    let config = Rig::config("ANN");
    write(&config, "home/CCHESS.KRG", b"version = ");
    let mut rig = new_game(&config, Rules::Wild16, Passing::OneMachine);
    rig.run("enter e2-e4");
    rig.assert_shows("CCHESS.KRG is damaged");
    assert_eq!(rig.status().moves, ["e2e4"]);
    assert_eq!(read(&config, "home/CCHESS.KRG"), b"version = ");
}

#[test]
fn black_is_told_if_that_side_was_opened_before() {
    let config = Rig::config("ANN");
    new_game(&config, Rules::Wild16, Passing::ByFile).run("enter e2-e4");
    let mut rig = start(&config, GAME);
    rig.assert_shows("the first to open this side");
    rig.run("enter ebony\nenter ebnoy");
    rig.assert_shows("The two differ");
    rig.run("enter ebony\nenter ebony");

    let mut rig = start(&config, GAME);
    rig.assert_shows("Black's side was opened before");
    rig.run("enter ivory\nenter d2-d4");
    rig.assert_shows("It is Black's turn.");
    assert_eq!((&*rig.status().phase, rig.status().moves), ("their-turn", vec!["e2e4".into()]));
}

#[test]
fn a_try_that_begins_with_n_does_not_answer_a_draw_offer() {
    let mut rig = new_game(&Rig::config("ANN"), Rules::Wild16, Passing::OneMachine);
    take_turns(&mut rig, &["draw e4"]);
    rig.run("enter Nf6");
    let status = rig.status();
    assert_eq!((status.moves, status.question), (vec!["g8f6".to_owned()], None));
    rig.run("key Enter\nkey Space");
    take_turns(&mut rig, &["draw d4"]);
    rig.run("enter yes");
    assert_eq!(rig.status().result, "1/2-1/2");
}

#[test]
fn the_cover_stays_while_enter_is_repeated() {
    let mut rig = new_game(&Rig::config("ANN"), Rules::Wild16, Passing::OneMachine);
    rig.run("enter e4\nkey Enter\nkey Enter");
    for _ in 0..5 {
        rig.pass(Duration::from_millis(700));
        rig.run("key Enter");
        rig.assert_shows("Show my board");
    }
    rig.pass(Duration::from_secs(2));
    rig.run("key Enter");
    rig.assert_shows("Black: your turn");
}

#[test]
fn the_cursor_does_not_show_where_a_piece_went() {
    let after = |mv: &str| {
        let mut rig = new_game(&Rig::config("ANN"), Rules::Wild16, Passing::OneMachine);
        rig.run(&format!("{mv}\nkey Enter"));
        let cover = rig.machine.frame();
        rig.run("key Space");
        let board = rig.machine.frame();
        rig.run("mouse 600 20");
        assert!(rig.machine.frame() != board, "the cursor comes back");
        (cover, board)
    };
    assert!(after("click e2\nclick e4") == after("enter a3"));
}
