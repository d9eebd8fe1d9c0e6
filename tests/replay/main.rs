//! The replay screen and its file picker.

mod board;
#[path = "../formats/random.rs"]
mod random;
#[path = "../support/mod.rs"]
mod support;

use std::{path::Path, sync::Arc, time::Duration};

use cchess::internals::{
    app::Opening,
    formats::read_all,
    machine::HostEvent,
    pc::{disk::Disk, video::Adapter},
};
use support::{Program, Rig};

const GAMES: &str = "[Event \"Club night\"][White \"Sørensen, Bjørn\"][Black \"Holm\"]\n\
    1. e4 {Best by test} (1. d4) e5 2. Nf3 Nc6 1-0\n\
    [White \"Dahl\"][Black \"Holm\"][Site \"Odense\"]\n1. d4 d5 0-1\n\
    [White \"Berg\"][Black \"Lund\"]\n1. e4 e5 2. Bf3 Nc6 3. Nxe5 *\n";
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

fn machine(files: &[(&str, &str)], opening: Opening, adapter: Adapter) -> (Rig, Arc<dyn Disk>) {
    let mut config = Rig::config("ANN");
    (config.opening, config.adapter) = (opening, Some(adapter));
    let disk = Arc::clone(&config.home.disk);
    for (name, text) in files {
        disk.write(Path::new(name), text.as_bytes()).unwrap();
    }
    (Rig::new(config), disk)
}

fn replay(name: &str, text: &str) -> Rig {
    machine(&[(name, text)], Opening::File(name.into()), Adapter::Hercules).0
}

#[track_caller]
fn moves_after(rig: &mut Rig, keys: &str) -> String {
    keys.split_whitespace().for_each(|key| rig.run(&format!("key {key}")));
    rig.status().moves.join(" ")
}

#[test]
fn keys_step_through_games() {
    let mut rig = replay("a.pgn", GAMES);
    assert_eq!(moves_after(&mut rig, "Left Right"), "e2e4");
    assert_eq!(rig.status().fen, AFTER_E4);
    assert_eq!(moves_after(&mut rig, "End Right Left"), "e2e4 e7e5 g1f3");
    assert_eq!(moves_after(&mut rig, "Enter Home"), "");
    assert_eq!(moves_after(&mut rig, "Down End"), "d2d4 d7d5");
    assert_eq!(rig.status().result, "0-1");
    assert_eq!(moves_after(&mut rig, "Esc Esc"), "");
    rig.assert_shows("Commands");
}

#[test]
fn the_mouse_alone_will_do_on_every_adapter() {
    for adapter in [Adapter::Cga, Adapter::Hercules, Adapter::Ega] {
        let (mut rig, _) = machine(&[("home/old/a.pgn", GAMES)], Opening::Board, adapter);
        rig.menu("Commands", "Replay games");
        for text in ["old", "a.pgn", "1.e4 e5 2.Nf3", "Nf3", "◄", "◄"] {
            rig.click(text);
        }
        assert_eq!(rig.status().fen, AFTER_E4);
        for text in
            ["Club night", "Sørensen, Bjørn", "Best by test", "(1.d4)", "1-0", "Game 1 of 3"]
        {
            rig.assert_shows(text);
        }
    }
}

#[test]
fn the_search_wants_every_word_and_minds_no_accent() {
    let mut rig = replay("a.pgn", GAMES);
    rig.run("type HOLM");
    rig.assert_shows("2 found");
    rig.run("type , odense");
    assert_eq!(moves_after(&mut rig, "Right"), "d2d4");
    rig.run("key Esc\ntype sorensen");
    assert_eq!(moves_after(&mut rig, "Right"), "e2e4");
}

#[test]
fn the_table_cuts_an_event_before_a_name_and_uses_all_of_its_width() {
    let game = |white: &str| {
        format!(
            "[Event \"The second open of Copenhagen, group B\"][UTCDate \"1987.06.14\"]\
             [White \"{white}\"][Black \"Kristiansen, Birgitte\"] 1. d4 Nf6 2. c4 e6 1-0\n"
        )
    };
    for (white, event) in
        [("Østergaard, Jens Ole", "The second"), ("Holm, Ib", "The second open of")]
    {
        let screen = replay("a.pgn", &game(white).repeat(2)).status().screen;
        let is_whole = |row: &String| {
            [white, "Birgitte", "1987.06.14", event].iter().all(|text| row.contains(text))
        };
        assert!(screen.iter().any(is_whole), "{screen:#?}");
    }
}

#[test]
fn automatic_play_is_paced_by_the_millisecond_loop() {
    let plies_after = |settings: &str, keys: &str| {
        let files = [("a.pgn", GAMES), ("home/CCHESS.DFT", settings)];
        let (mut rig, _) = machine(&files, Opening::File("a.pgn".into()), Adapter::Cga);
        moves_after(&mut rig, keys);
        rig.pass(Duration::from_millis(2300));
        rig.status().moves.len()
    };
    assert_eq!(plies_after("", "Space"), 2);
    assert_eq!(plies_after("millisecond_loop = 520\ncpu_mhz = 4.77", "Space"), 1);
    assert_eq!(plies_after("", "+ + Space"), 4);
    assert_eq!(plies_after("", "Space Space"), 0);
}

#[test]
fn a_repair_is_asked_for() {
    for (answer, plies) in [("Y", 5), ("N", 2)] {
        let mut rig = replay("a.pgn", GAMES);
        rig.run("key Ctrl-End");
        assert_eq!(rig.status().question, None);
        rig.run("key Enter");
        assert!(rig.status().question.unwrap().contains("2.Nf3 in place of 2.Bf3"));
        moves_after(&mut rig, &format!("{answer} End"));
        assert_eq!((rig.status().moves.len(), rig.status().question), (plies, None));
    }
}

#[test]
fn illegal_moves_of_chessrp3_are_played_and_marked() {
    let mut rig = replay("A.CHX", ">Odd\n1 d4 d5\n2 Bb5 c6\n3 Ba4\n");
    assert_eq!(moves_after(&mut rig, "Right Right Right"), "d2d4 d7d5 f1b5");
    rig.assert_shows("Bb5*");
    rig.assert_shows("the way is blocked");
    assert_eq!(moves_after(&mut rig, "End"), "d2d4 d7d5 f1b5 c7c6 b5a4");
}

#[test]
fn a_long_comment_scrolls() {
    let mut rig = replay("a.pgn", &format!("{{First {}last}} 1. e4 *", "word ".repeat(200)));
    assert!(rig.status().shows("First") && !rig.status().shows("last"));
    (0..20).for_each(|_| rig.click("PgDn"));
    assert!(!rig.status().shows("First") && rig.status().shows("last"));
}

#[test]
fn a_game_starts_from_the_position_shown() {
    let mut rig = replay("a.pgn", GAMES);
    moves_after(&mut rig, "Right F3 Enter");
    assert_eq!((&*rig.status().phase, &*rig.status().fen), ("our-turn", AFTER_E4));
}

#[test]
fn one_some_or_all_games_are_exported_but_never_over_their_own_file() {
    let (mut rig, disk) =
        machine(&[("home/a.pgn", GAMES)], Opening::File("home/a.pgn".into()), Adapter::Ega);
    rig.run("type holm");
    for (which, name, games) in [("T", "one.pgn", 1), ("F", "some.pgn", 2), ("A", "all.pgn", 3)] {
        rig.run(&format!("key F5\nkey {which}\nenter {name}"));
        let path = Path::new("home").join(name);
        assert_eq!(read_all(&path, &disk.read(&path).unwrap()).len(), games);
    }
    rig.assert_shows("1 had faults");
    rig.run("key F5\nkey T\nenter all.pgn");
    assert!(rig.status().question.unwrap().contains("Replace it?"));
    rig.run("key N\nkey F5\nkey T\nenter a.pgn");
    rig.assert_shows("being studied");
}

#[test]
fn a_dropped_folder_lists_the_games_of_all_its_files() {
    let files = [
        ("d/a.pgn", GAMES),
        ("d/B.CHX", ">Short\n1 c4\n"),
        ("d/cut.sav", "CCHESS"),
        ("d/read.me", "Hello"),
    ];
    let (mut rig, _) = machine(&files, Opening::Board, Adapter::Cga);
    rig.handle(HostEvent::FileDropped("d/read.me".into()));
    rig.assert_shows("Cannot replay d/read.me");
    rig.handle(HostEvent::FileDropped("d".into()));
    let status = rig.status();
    assert!(status.screen.iter().any(|row| row.contains("Short") && row.contains("B.CHX")));
    rig.assert_shows("of 5");
    rig.run("key Ctrl-End\nkey Enter");
    rig.assert_shows("cut short");
}

#[test]
fn the_program_lists_and_searches_100_000_games() {
    let last = random::game(1, 30);
    let many: String = (1..100_000).map(|n| format!("[White \"P{n}\"]\n1. e4 e5 *\n")).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("many.pgn");
    std::fs::write(&path, many + &last.pgn).unwrap();
    let mut program = Program::start(&[path.to_str().unwrap()]);
    program.run("key Right");
    assert_eq!(program.status().fen, AFTER_E4);
    program.run("type town 1987");
    program.until_shown("Game 100000 of 100000");
    program.run("key End");
    assert_eq!(program.status().fen, last.final_fen);
}

#[test]
fn passes_and_chess960_are_replayed() {
    let mut rig = replay("a.pgn", "1. d4 -- 2. e4 e6 3. Nf3 *");
    assert_eq!(moves_after(&mut rig, "End"), "d2d4 e2e4 e7e6 g1f3");
    assert_eq!(rig.status().fen, "rnbqkbnr/pppp1ppp/4p3/8/3PP3/5N2/PPP2PPP/RNBQKB1R b KQkq - 1 3");

    let start = "qnrbbkrn/pppppppp/8/8/8/8/PPPPPPPP/QNRBBKRN w KQkq - 0 1";
    let mut rig = replay("a.pgn", &format!("[Variant \"Chess960\"][FEN \"{start}\"] 1. O-O Ng6 *"));
    assert_eq!(rig.status().fen, start);
    assert_eq!(moves_after(&mut rig, "Right"), "f1g1");
    assert_eq!(rig.status().fen, "qnrbbkrn/pppppppp/8/8/8/8/PPPPPPPP/QNRBBRKN b kq - 1 1");
    moves_after(&mut rig, "F3 Enter");
    assert_eq!(rig.status().fen, "qnrbbkrn/pppppppp/8/8/8/8/PPPPPPPP/QNRBBRKN b - - 1 1");
}
