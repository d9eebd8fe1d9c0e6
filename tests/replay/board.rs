//! Studying a game on the board: variations, notes, saving, analysis and the review.

use std::{path::Path, sync::Arc};

use cchess::internals::{
    app::Opening,
    chess::Game,
    machine::{HostEvent, HostRequest, WindowRequest},
    pc::{disk::Disk, video::Adapter},
};

use crate::{GAMES, machine, moves_after, replay, support::Rig};

const FILE: &str = "home/a.pgn";
const FOOLS_MATE: &str = "1. f3 e5 2. g4 Qh4# 0-1";

fn open(text: &str) -> (Rig, Arc<dyn Disk>) {
    machine(&[(FILE, text)], Opening::File(FILE.into()), Adapter::Cga)
}

fn text_of(name: &str, disk: &Arc<dyn Disk>) -> String {
    String::from_utf8(disk.read(Path::new(name)).unwrap()).unwrap()
}

/// Returns the moves of the game as Alt-Y copies them.
fn movetext(rig: &mut Rig) -> String {
    rig.run("key Alt-Y");
    let mut copies = rig.window.iter().filter_map(|request| match request {
        WindowRequest::Copy(text) => text.split_once("\n\n"),
        _ => None,
    });
    copies.next_back().unwrap().1.trim().replace('\n', " ")
}

#[test]
fn a_piece_that_is_moved_begins_a_variation_that_can_be_walked() {
    let mut rig = replay("a.pgn", "1. e4 e5 2. Nf3 *");
    rig.run("click e2\nclick e4\nclick c7\nclick c4\nclick c7\nclick c5\nenter Nc3");
    assert_eq!(movetext(&mut rig), "1. e4 e5 (1... c5 2. Nc3) 2. Nf3 *");
    assert_eq!(moves_after(&mut rig, "Shift-Up End"), "e2e4 e7e5 g1f3");
    assert_eq!(moves_after(&mut rig, "Left Shift-Down Right"), "e2e4 c7c5 b1c3");
    rig.click("1...c5");
    assert_eq!(moves_after(&mut rig, ""), "e2e4 c7c5");
    rig.run("enter Ke3");
    rig.assert_shows("That move is illegal");
}

#[test]
fn variations_comments_and_signs_are_edited_and_undone() {
    let mut rig = replay("a.pgn", "1. e4 {Best} (1. d4 d5) e5 *");
    rig.run("key Right\nkey F7\nenter , by test\nenter !?\nkey F8");
    rig.click("White has an edge");
    rig.run("key Shift-Down\nkey Ctrl-P\nkey Right\nkey Del");
    assert_eq!(movetext(&mut rig), "1. d4 (1. e4 $5 $14 {Best, by test} 1... e5) *");
    moves_after(&mut rig, &"Ctrl-Z ".repeat(5));
    assert_eq!(movetext(&mut rig), "1. e4 {Best} (1. d4 d5) 1... e5 *");
    assert!(!rig.status().shows("Ctrl-S Save"));
    moves_after(&mut rig, "Ctrl-Y");
    rig.assert_shows("Best, by test");
}

#[test]
fn the_right_button_offers_a_moves_edits_and_never_leaves_the_board() {
    let mut rig = replay("a.pgn", "1. e4 (1. d4 d5) e5 *");
    let at = rig.machine.locate("d5").unwrap();
    rig.run(&format!("mouse 100 100 right\nmouse {} {} right", at.x, at.y));
    rig.click("Promote variation");
    assert_eq!(movetext(&mut rig), "1. d4 (1. e4 e5) 1... d5 *");
}

#[test]
fn a_promotion_asks_for_its_piece_and_chess960_castles() {
    let mut rig = replay("a.pgn", "[FEN \"7k/P7/8/8/8/8/8/1R2K1R1 w GB - 0 1\"] *");
    rig.run("click a7\nclick a8\nkey N\nenter Kh7\nenter O-O-O");
    assert_eq!(movetext(&mut rig), "1. a8=N Kh7 2. O-O-O *");
}

#[test]
fn saving_changes_only_that_game_of_the_file() {
    let (mut rig, disk) = open(GAMES);
    rig.run("key Down\nkey Enter\nkey End\nenter c4");
    rig.click("Ctrl-S Save");
    let (before, rest) = GAMES.split_once("[White \"Dahl\"]").unwrap();
    let after = rest.split_once("0-1").unwrap().1;
    let saved = text_of(FILE, &disk);
    assert!(saved.starts_with(before) && saved.ends_with(&format!("2. c4 0-1{after}")), "{saved}");
    assert_eq!(moves_after(&mut rig, "Down N Right"), "e2e4");
    assert_eq!(moves_after(&mut rig, "Up End"), "d2d4 d7d5 c2c4");
}

#[test]
fn leaving_with_unsaved_work_asks() {
    let (mut rig, disk) = open(GAMES);
    rig.run("key Enter\nenter c4");
    for keys in ["Down", "Tab Down Enter", "Tab Esc", "Alt-X"] {
        moves_after(&mut rig, keys);
        assert!(rig.status().question.unwrap().contains("unsaved changes"), "{keys}");
        assert_eq!(moves_after(&mut rig, "Esc Enter"), "c2c4", "{keys}");
    }
    rig.run("key Down\ntype you");
    assert_eq!(moves_after(&mut rig, "Esc"), "c2c4");
    assert_eq!(moves_after(&mut rig, "Down Y End"), "d2d4 d7d5");
    assert_eq!(text_of(FILE, &disk), GAMES);
}

#[test]
fn the_board_can_be_used_while_a_game_is_saved_and_leaving_waits_for_that() {
    let (mut rig, disk) = open("1. e4 *");
    rig.run("enter d4");
    rig.machine.handle(rig.now, HostEvent::Key("Ctrl-S".parse().unwrap()));
    rig.machine.advance(rig.now);
    let requests: Vec<_> = std::iter::from_fn(|| rig.machine.poll_request()).collect();
    rig.assert_shows("Saving...");
    for key in ["d", "5", "Enter", "Esc"] {
        rig.handle(HostEvent::Key(key.parse().unwrap()));
    }
    assert_eq!((rig.status().moves.len(), rig.status().question), (2, None));
    assert_eq!(text_of(FILE, &disk), "1. e4 *");
    for request in requests {
        if let HostRequest::Job(job) = request {
            rig.finish(job);
        }
    }
    assert!(text_of(FILE, &disk).contains("1. e4 (1. d4) *"));
    assert!(rig.status().question.unwrap().contains("unsaved changes"));
    rig.click("Save first");
    assert!(text_of(FILE, &disk).contains("1. e4 (1. d4 d5) *"));
    rig.assert_shows("Commands");
}

#[test]
fn a_bare_letter_answers_no_question() {
    for keys in ["key Enter\nenter c4\nkey Down", "key Ctrl-End\nkey Enter"] {
        let (mut rig, _) = open(GAMES);
        rig.run(keys);
        for key in ["y", "Backspace", "N"] {
            rig.handle(HostEvent::Key(key.parse().unwrap()));
            assert!(rig.status().question.is_some(), "{keys}: {key}");
        }
    }
}

#[test]
fn a_click_on_a_count_goes_to_the_next_such_move() {
    let mut rig = replay("a.pgn", "1. f3? {[%eval -1]} e5 {[%eval -1]} 2. g4? {[%eval #-1]} *");
    let row = rig.machine.locate("Mistakes").unwrap();
    let click =
        format!("mouse {} {} left", rig.machine.locate("White Black").unwrap().x - 27, row.y);
    for plies in [1, 3, 1] {
        rig.run(&click);
        assert_eq!(rig.status().moves.len(), plies);
    }
}

#[test]
fn work_is_kept_when_a_game_takes_the_screen() {
    let (mut rig, disk) = open("1. e4 *");
    rig.run("enter d4\nkey F3\nkey Enter");
    assert_eq!(rig.status().phase, "our-turn");
    assert!(text_of("home/UNSAVED.PGN", &disk).contains("1. e4 (1. d4) *"));
}

#[test]
fn work_is_kept_when_the_program_ends() {
    for ending in [HostEvent::Terminate(Ok(())), HostEvent::Script(Some("quit".into()))] {
        let (mut rig, disk) = open("1. e4 *");
        rig.run("enter d4");
        rig.handle(ending);
        assert_eq!(text_of("home/UNSAVED.PGN", &disk).matches("1. e4 (1. d4) *").count(), 1);
    }
}

#[test]
fn a_game_that_cannot_go_back_into_its_file_is_saved_in_another() {
    let (mut rig, disk) = open("1. e4 *");
    disk.write(Path::new(FILE), b"1. c4 *").unwrap();
    rig.run("enter d4\nkey Ctrl-S");
    rig.assert_shows("another program has changed it");
    rig.run("enter b.pgn\nenter d5\nkey Ctrl-S");
    assert_eq!(text_of(FILE, &disk), "1. c4 *");
    let saved = text_of("home/b.pgn", &disk);
    assert!(
        saved.contains("1. e4 (1. d4 d5) *") && saved.matches("[Event").count() == 1,
        "{saved}"
    );
}

#[test]
fn commands_in_comments_are_shown_and_not_printed() {
    let game =
        "1. e4 {[%clk 0:04:58] [%eval 0.31] Sound} e5 {[%clk 1:00:03] [%cal Gg1f3] [%csl Rf7]} *";
    let mut rig = replay("a.pgn", game);
    rig.run("key Right");
    for text in ["4:58", "+0.31", "Sound"] {
        rig.assert_shows(text);
    }
    rig.run("key Right");
    rig.assert_shows("1:00:03");
    assert!(!rig.status().shows("[%"));
    let mut unmarked = replay("a.pgn", &game.replace("[%cal Gg1f3] [%csl Rf7]", ""));
    unmarked.run("key End");
    assert!(rig.machine.frame().png() != unmarked.machine.frame().png());
}

#[test]
fn the_table_sorts_and_finds_by_colour_and_by_position() {
    let mut rig = replay("a.pgn", GAMES);
    rig.click("White");
    rig.assert_shows("Game 3 of 3");
    rig.run("key F8");
    rig.assert_shows("Game 1 of 3");
    rig.run("type holm\nkey F2");
    rig.assert_shows("0 found");
    rig.run("key F2");
    rig.assert_shows("2 found");
    rig.run("key Esc\nkey Enter\nkey Right\nkey Right\nkey Ctrl-F");
    rig.assert_shows("2 found with this position");
    assert_eq!(moves_after(&mut rig, "Down"), "e2e4 e7e5");
    rig.assert_shows("Game 3 of 3");
}

#[test]
fn one_key_analyses_whichever_position_is_shown() {
    let mut rig = replay("a.pgn", FOOLS_MATE);
    rig.run("key End\nkey Left\nkey F2");
    rig.assert_shows("#-1");
    rig.assert_shows("2...Qh4#");
    rig.assert_shows("depth");
    assert_eq!(rig.status().screen.iter().filter(|line| line.contains(" 2...")).count(), 3);
    rig.run("key Right");
    rig.assert_shows("Black wins by checkmate");
    rig.run("key F2");
    assert!(!rig.status().shows("Black wins"));
}

#[test]
fn one_key_after_a_game_reviews_it_and_the_graph_can_be_clicked() {
    let (mut rig, disk) = machine(&[], Opening::Hotseat(Game::default()), Adapter::Ega);
    rig.run("enter f3\nenter e5\nenter g4\nenter Qh4\nkey F6");
    assert!(movetext(&mut rig).contains("2. g4 $4 {[%eval #-1]} (2. "), "{}", movetext(&mut rig));
    rig.click("g4??");
    rig.assert_shows("was better");
    let title = rig.machine.locate(" Review ").unwrap();
    rig.run(&format!("mouse 620 {} left", title.y + 50));
    assert_eq!(moves_after(&mut rig, ""), "f2f3 e7e5 g2g4 d8h4");
    rig.run("key Ctrl-S\nkey Enter\nkey Esc");
    assert!(text_of("home/STUDY.PGN", &disk).contains("$4"));
    rig.assert_shows("Commands");
}

#[test]
fn f10_lists_the_keys_and_each_can_be_clicked() {
    let (mut rig, _) = open("1. e4 e5 *");
    rig.run("key End\nkey F10");
    rig.click("Delete from here");
    assert_eq!(movetext(&mut rig), "1. e4 *");
    rig.handle(HostEvent::Close);
    assert!(rig.status().question.unwrap().contains("unsaved changes"));
}
