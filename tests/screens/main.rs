//! Golden pictures of the screens on each adapter. `UPDATE_GOLDEN=1` writes them afresh: look at
//! each before you commit it.

mod dialogs;
mod docs;
mod fixed_engine;
mod rooms;
mod scraps;
#[path = "../support/mod.rs"]
mod support;

use std::{env, fs, path::Path, sync::Arc, time::Duration};

use cchess::internals::{
    app::{Config, Meeting, Opening},
    chess::{Game, read_typed_move},
    conference::{Charset, Peer},
    machine::HostEvent,
    pc::video::Adapter,
};
use image::RgbImage;
use support::{
    Pair, Rig,
    fics::{Dialect, Visit},
};

fn pixels(png: &[u8]) -> RgbImage {
    image::load_from_memory(png).unwrap().into_rgb8()
}

fn golden(name: &str, config: impl Fn() -> Config, reach: impl Fn(&mut Rig)) {
    for adapter in Adapter::ALL {
        let mut rig = Rig::new(Config { adapter: Some(adapter), ..config() });
        reach(&mut rig);
        let picture = rig.machine.frame().png();
        let file = format!("{name}-{}.png", adapter.name().to_lowercase());
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/screens/golden").join(&file);
        if env::var_os("UPDATE_GOLDEN").is_some() {
            fs::write(&path, &picture).unwrap();
        }
        let stored = pixels(&fs::read(&path).unwrap());
        if pixels(&picture) != stored {
            let actual = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
            fs::write(&actual, picture).unwrap();
            panic!("{} differs from {}", actual.display(), path.display());
        }
        let scraps = scraps::find(&stored, &rig.machine.painted().unwrap().overlays());
        assert!(scraps.is_empty(), "{} shows parts of {scraps:?}", path.display());
        docs::check_copy(&format!("{name}-{}", adapter.name()), &stored);
    }
}

fn alone() -> Config {
    Rig::config("ANN")
}

fn on_a_cable() -> Config {
    Config { meeting: Some(Meeting::Start(Peer::named("BOB"))), ..Rig::wired("ANN") }
}

fn hotseat() -> Config {
    Config { opening: Opening::Hotseat(Game::default()), clock: "5+3".parse().ok(), ..alone() }
}

fn opening(moves: &str) -> Game {
    let mut game = Game::default();
    for text in moves.split(' ') {
        game.play(read_typed_move(text, game.position()).unwrap()).unwrap();
    }
    game
}

fn play_bob(rig: &mut Rig) {
    rig.hear("(BOB) CHESS: GAME\r(BOB) Good luck, Ann!\r");
    for (ours, theirs) in [
        ("e4", "E7E5"),
        ("Nf3", "B8C6"),
        ("Bc4", "F8C5"),
        ("c3", "G8F6"),
        ("d4", "E5D4"),
        ("cxd4", "C5B4"),
    ] {
        rig.run(&format!("enter {ours}"));
        rig.hear(format!("(BOB) CHESS: MOVE {theirs}\r"));
    }
    rig.run("key Esc\nenter I have seen this one before.");
    rig.take_sent();
}

#[test]
fn a_game_on_the_line() {
    golden("game", on_a_cable, |rig| {
        play_bob(rig);
        rig.run("click b1");
    });
}

#[test]
fn a_question() {
    golden("question", on_a_cable, |rig| {
        play_bob(rig);
        rig.run("enter o-o");
    });
}

#[test]
fn a_pull_down_over_the_clocks() {
    golden("menu", hotseat, |rig| rig.run("enter d4\nenter Nf6\nkey Down\nkey Down"));
}

#[test]
fn a_premove_in_a_blitz_game() {
    let computer = || Config {
        opening: Opening::Computer(opening("e4 d5 exd5 Qxd5 Nc3 Qxg2 Bxg2 Nf6 Bxb7 Bxb7")),
        clock: "3+2".parse().ok(),
        scripted: false,
        ..alone()
    };
    golden("premove", computer, |rig| {
        for key in "f 3 Enter d 4 Enter".split(' ') {
            rig.handle(HostEvent::Key(key.parse().unwrap()));
        }
    });
}

#[test]
fn a_promotion() {
    let game = || Config {
        opening: Opening::Hotseat(opening("e4 d5 exd5 c6 dxc6 Qxd2 Qxd2 Nf6 cxb7 e6")),
        ..hotseat()
    };
    golden("promotion", game, |rig| rig.run("enter a3\nenter Bxa3\nenter bxa8"));
}

#[test]
fn an_offer_beside_the_clocks() {
    golden("offer", alone, |rig| {
        let adapter = Adapter::ALL.into_iter().find(|it| it.size() == rig.machine.frame().size);
        let ann = Config { adapter, clock: "10+5".parse().ok(), ..on_a_cable() };
        let mut pair = Pair::new(ann, Rig::wired("BOB"));
        pair.b.run("key Y");
        pair.settle();
        pair.play("e4 d5 exd5");
        pair.b.run("enter shall we stop here\nenter Qxd5\nenter draw");
        pair.settle();
        *rig = pair.a;
    });
}

#[test]
fn help() {
    golden("help", on_a_cable, |rig| rig.run("key F10"));
}

#[test]
fn the_start_game_dialog() {
    golden(
        "start-game",
        || Rig::wired("ANN"),
        |rig| {
            rig.hear("(BOB) hello\r");
            rig.menu("Commands", "Start by hand");
        },
    );
}

#[test]
fn every_piece_on_both_colours() {
    golden("pieces", alone, |rig| {
        rig.menu("Setup", "Place pieces");
        rig.run("enter 8/1kqrbnp1/1kqrbnp1/8/8/1KQRBNP1/1KQRBNP1/8 w - - 0 1");
    });
}

#[test]
fn kriegspiel_with_guesses_and_calls() {
    let lobby = || Config { opening: Opening::Kriegspiel(Some("home".into())), ..alone() };
    golden("kriegspiel", lobby, |rig| {
        rig.run("key N\nkey Enter\nkey Enter\nkey Enter");
        for mv in ["e4", "d5", "exd5", "Qxd5", "Nc3", "Qe5"] {
            rig.run(&format!("enter {mv}\nkey Enter\nkey Space"));
        }
        rig.run("enter guess all\nenter guess -d7\nenter guess d8-e6\nenter d2-d4");
    });
}

/// Lets the rig find seeks and a game on the model server, and then act there.
fn on_a_server(rig: &mut Rig, act: impl Fn(&mut Visit)) {
    let names = ["Alice", "Bob", "Carol", "Magnus", "GuestQXKT", "Woodpusher", "Zugzwang"];
    let mut server = Visit::server_with(Dialect::Freechess, &names);
    for (name, line) in [
        ("Alice", "seek 15 10 black"),
        ("Alice", "seek 3 0 rated"),
        ("GuestQXKT", "seek 5 0"),
        ("Zugzwang", "seek 3 0 crazyhouse"),
        ("Magnus", "match Carol 3 2 rated"),
        ("Carol", "accept"),
    ] {
        server.run(name, line);
    }
    let mut visit = Visit::join(std::mem::replace(rig, Rig::new(alone())), server);
    act(&mut visit);
    visit.pass(1);
    *rig = visit.rig;
}

#[test]
fn the_lobby_and_a_game_on_a_server() {
    let guest = || Visit::config("Ann");
    golden("lobby", guest, |rig| {
        on_a_server(rig, |visit| visit.other("Bob", "tell Ann A quick game?"));
    });
    golden("challenge", guest, |rig| {
        on_a_server(rig, |visit| visit.click("Woodpusher"));
        // The cursor would pass for a scrap of the name under it.
        rig.run("mouse 320 20");
    });
    golden("server-game", guest, |rig| {
        on_a_server(rig, |visit| {
            visit.click("15+10");
            visit.play("Alice", "e2e4 c7c5 g1f3 d7d6");
        });
    });
}

#[test]
fn my_games() {
    golden("my-games", hotseat, |rig| {
        rig.run("enter f3\nenter e5\nenter g4\nenter Qh4");
        rig.menu("Commands", "My games");
    });
}

#[test]
fn the_start_dialog() {
    golden("start", alone, |rig| rig.run("key Alt-N"));
}

#[test]
fn the_first_and_last_rows_of_the_terminal() {
    golden("terminal", on_a_cable, |rig| {
        rig.run("key F1");
        rig.hear(b"\x1B[2JFIRST row \x1B[1;33;44m\xC9\xCD\xBB\x1B[0m \xB0\xB1\xB2\xDB");
        rig.hear("\x1B[24;1Hlast row, jumpy: \x1B[7mmenu\x1B[0m ");
    });
}

fn with_a_file(pgn: &str) -> Config {
    let config = alone();
    let path = config.home.resolve("GAMES.PGN");
    config.home.write(&path, pgn.as_bytes()).unwrap();
    Config { opening: Opening::File(path), ..config }
}

const STUDIED: &str = "[Event \"Club night\"] [White \"Ann\"] [Black \"Søren\"] [BlackElo \"1650\"]\n\
    1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Nf3 {[%eval 0.2]} d6 {[%eval 0.5]} 3. Bc4 {[%eval 0.4]} \
    Bg4 $6 {[%eval 1.1]} 4. Nc3 {[%eval 0.6]} g6 $2 {[%eval 2.1] [%clk 0:04:12]} 5. Nxe5 $1 \
    {[%eval 2.2] [%clk 0:03:58] [%cal Rg4d1,Gc4f7,Yc3d5] [%csl Rd1,Gf7] The queen is offered.} \
    (5. d4 exd4 (5... Bxf3 6. Qxf3) 6. Qxd4 $14) Bxd1 $4 {[%eval #2]} 6. Bxf7+ {[%eval #1]} \
    Ke7 {[%eval #1]} 7. Nd5# {[%eval #0]} 1-0\n";

#[test]
fn the_table_of_games() {
    let others = "[Event \"Copenhagen Open\"][Date \"1987.06.14\"][White \"Østergaard, Jens\"]\
        [Black \"Kristiansen, Birgitte\"] 1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 1/2-1/2\n\
        [Event \"League\"][Date \"1986.??.??\"][White \"Holm, Ib\"][Black \"Dahl, Bo\"] 1. e4 Ke3 0-1\n";
    let file = STUDIED.to_owned() + &others.repeat(20);
    golden("games", || with_a_file(&file), |rig| rig.run("key Down\nkey Right\nkey Right"));
}

#[test]
fn a_game_analysed() {
    let config = || Config { engines: Arc::new(fixed_engine::FixedEngine), ..with_a_file(STUDIED) };
    golden("analysis", config, |rig| rig.run(&("key Right\n".repeat(10) + "key F2")));
}

#[test]
fn the_keys_of_the_study_board() {
    golden("study-keys", || with_a_file(STUDIED), |rig| rig.run("key F10"));
}

#[test]
fn a_game_studied() {
    golden("replay", || with_a_file(STUDIED), |rig| rig.run(&"key Right\n".repeat(9)));
}

/// We drew this. It has all sixteen colours, shades, half blocks, suits, and a row 25.
fn art() -> Vec<u8> {
    let mut art = "\x1B[2J\x1B[1;36m ╔".to_owned() + &"═".repeat(30) + "╗\r\n";
    art += " ║ \x1B[33m\x10\x1B[37m T H E   R O O K E R Y  \x1B[33m\x11\x1B[36m   ║";
    art += "  \x1B[0;31;47m \x03 \x04 \x1B[30m\x05 \x06 \x1B[0;1;36m\r\n ╚";
    art += &("═".repeat(30) + "╝\x1B[0m\r\n\r\n");
    let rook =
        ["█ █ █ █", "███████", "▀█████▀", " ▓████ ", " ▒▓███ ", " ░▒▓██ ", "▄█████▄", "███████"];
    for (rank, row) in rook.iter().enumerate() {
        art += &format!("    \x1B[0;{}37m{row}\x1B[0m     ", if rank < 3 { "1;" } else { "" });
        for file in 0..8 {
            art += if (rank + file) % 2 == 0 { "\x1B[43m   " } else { "\x1B[42m   " };
        }
        art += &format!("\x1B[0m   \x1B[3{rank}m░▒▓█\x1B[1m█▓▒░ ");
        art += &format!("\x1B[0;5;30;4{rank}m iCE \x1B[0m\r\n");
    }
    art += "\r\n normal \x1B[1mbright\x1B[0m \x1B[4munderline\x1B[0m \x1B[7mreverse\x1B[0m ";
    art += "\x1B[5mblink\x1B[0m \x1B[38;5;208m208\x1B[38;2;80;80;255m rgb\x1B[0m\r\n\r\n";
    let mut bytes = Charset::Cp437.encode(&art);
    bytes.extend(b"\x1B[=255h");
    for code in 1..=255 {
        // Without escape sequences, so many odd characters look like a wrong speed.
        if code % 16 == 0 {
            bytes.extend(b"\x1B[m");
        }
        bytes.extend([0, code]);
    }
    bytes.extend(b"\x1B[=255l");
    bytes
}

#[test]
fn ansi_art_with_blinking_and_with_ice_colours_on_all_rows() {
    golden("art", on_a_cable, |rig| {
        rig.run("key F1");
        rig.hear(art());
        rig.pass(Duration::from_millis(5400) - rig.now);
    });
    golden("art-ice", on_a_cable, |rig| {
        rig.run("key F1");
        rig.hear([&art()[..], b"\x1B[?33h\x1B[25;1H\x1B[44m Row 25 is the BBS's.\x1B[K"].concat());
    });
}

#[test]
fn dialogs_in_text_mode() {
    golden("directory", alone, |rig| rig.run("key F1\nkey Alt-D"));
    golden("transfer", on_a_cable, |rig| {
        rig.run("key F1");
        rig.hear(art());
        rig.run("key Ctrl-PgDn\nenter GAMES.PGN");
    });
}
