//! F1, what is typed and shown there, and what is said of a bad line.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Incoming},
    link::Address,
    machine::HostEvent,
    pc::{serial::ModemLines, video::Adapter},
};

use crate::{begin_game, on_a_service, support::Rig, write};

#[test]
fn a_bbs_finds_an_ansi_terminal_of_at_least_24_rows() {
    for adapter in Adapter::ALL {
        let (mut rig, _) = on_a_service(|config| config.adapter = Some(adapter));
        rig.run("key F1");
        rig.hear(b"\x1B[2J\x1B[24;70H\x1B[1;33mlast \xC9\xCD\x1B[0;44mrow\x1B[6n");
        assert_eq!(rig.take_sent(), "\x1B[24;80R");
        rig.assert_shows("last ╔═row");
        rig.run("key Alt-C");
        assert!(!rig.status().shows("row"));
    }
}

#[test]
fn keys_go_out_at_once_with_no_id_and_never_as_a_command() {
    let mut rig = Rig::new(Rig::wired("ANN"));
    rig.take_sent();
    rig.run("key F1\ntype hi\nkey Up\nkey Ctrl-C\nkey Esc\nkey Enter");
    assert_eq!(rig.take_sent(), "hi\x1B[A\x03\x1B\r");
    assert!(!rig.status().shows("hi"));
    rig.run("key Alt-E\ntype chesx\nkey Backspace\nenter s: exit");
    rig.handle(HostEvent::Paste("one\r\nCHESS: EXIT\nATDTbbs.chess:23".into()));
    assert_eq!(rig.take_sent(), "chesx\x08s : exit\rone\rCHESS : EXIT\rATDTbbs.chess:23");
    rig.assert_shows("chess : exit");
}

#[test]
fn a_game_goes_on_behind_the_crt_side() {
    let (mut rig, _) = on_a_service(|_| ());
    begin_game(&mut rig);
    rig.hear("\x1B[6n\r\n");
    rig.run("key F1");
    rig.hear("(BOB) CHESS: MOVE E2E4\r\n");
    rig.click("F1 Your move");
    rig.run("enter e7e5");
    assert_eq!(rig.take_sent(), "CHESS: MOVE E7E5\r");
}

#[test]
fn in_classic_mode_f1_is_inhibited_and_the_menu_ends_the_game() {
    let (mut rig, _) = on_a_service(|config| config.classic = true);
    begin_game(&mut rig);
    rig.run("key F1");
    rig.assert_shows("inhibited");
    assert_eq!(rig.status().phase, "their-turn");
    rig.menu("Commands", "ending the game");
    assert_eq!(rig.take_sent(), "CHESS: EXIT\r");
    rig.assert_shows("F1 Board");
}

#[test]
fn a_macro_is_defined_saved_and_sent_as_written_with_its_pause() {
    let (mut rig, home) = on_a_service(|_| ());
    rig.run("key Alt-M\nkey Tab\nenter ^C~ ~CHESS: DRAW!");
    let (mut rig, _) = on_a_service(|config| config.home = home);
    rig.run("key Alt-2");
    assert_eq!([rig.take_sent(), rig.take_sent(), rig.take_sent()], ["\x03", " ", "CHESS: DRAW\r"]);
}

#[test]
fn piggyback_leaves_only_the_keys_of_section_vi() {
    let (mut rig, _) = on_a_service(|config| {
        write(&config.home, "CCHESS.KEY", "alt_1 = 'hi!'");
        let address = Address::Serial { path: "/dev/ttyS0".into(), piggyback: true };
        config
            .line
            .iter_mut()
            .for_each(|line| (line.piggyback, line.address) = (true, Some(address.clone())));
    });
    let before = rig.status().screen;
    for key in "B D E F G H I M O R T Z 1 F10".split(' ') {
        rig.run(&format!("key Alt-{key}\nkey F1"));
        assert_eq!(
            (rig.take_sent(), rig.status().screen),
            (String::new(), before.clone()),
            "{key}"
        );
    }
    rig.click(" Controls ");
    assert!(rig.status().shows("Playback") && !rig.status().shows("Transcript"));
    rig.run("key Alt-P");
    rig.assert_shows("Baud rate");
    rig.run("key Esc\nkey Alt-S");
    rig.assert_shows("Millisecond loop");
}

#[test]
fn wrong_parity_is_named_and_the_mask_makes_it_legible() {
    let even: Vec<u8> = b"Welcome to the club\r"
        .iter()
        .map(|byte| byte | (byte.count_ones() as u8 % 2) << 7)
        .collect();
    let (mut rig, _) = on_a_service(|_| ());
    rig.hear(&even);
    rig.pass(Duration::from_secs(1));
    rig.assert_shows("seems to use 9600 7E1");
    rig.run("key F1\nkey Alt-Z");
    rig.hear(&even);
    rig.assert_shows("Welcome to the club");
}

#[test]
fn silence_garbage_and_a_lost_carrier_are_explained() {
    let mut rig = Rig::new(Rig::wired("ANN"));
    rig.pass(Duration::from_secs(10));
    rig.assert_shows("Nothing heard on ttyUSB0");
    rig.hear(b"\x00\xF8\x80\x78\xFE\x00\xE0\x80".repeat(8));
    rig.assert_shows("wrong speed or parity");
    for _ in 0..2 {
        rig.run("key Alt-C");
        for carrier in [false, true] {
            rig.handle(HostEvent::Line(Incoming::Modem(ModemLines {
                cts: true,
                carrier,
                ..ModemLines::default()
            })));
        }
        rig.assert_shows("Carrier lost");
    }
}

#[test]
fn debug_mode_shows_the_registers_and_the_bytes() {
    let mut rig = Rig::new(Config { debug: true, ..Rig::wired("ANN") });
    rig.hear(b"ok\xFF");
    rig.run("key F9");
    for text in [
        "divisor 000C",
        "LCR 03  WLS0 WLS1",
        "MCR 0B  DTR RTS OUT2",
        "TX   28 41 4E 4E 29",
        "RX   6F 6B FF",
    ] {
        rig.assert_shows(text);
    }
}

#[test]
fn the_file_directory_takes_a_dos_mask() {
    let (mut rig, home) = on_a_service(|_| ());
    write(&home, "game.sav", "12345");
    write(&home, "README", "");
    rig.run("key Alt-F\nkey Enter");
    rig.assert_shows("README");
    rig.run("key Esc\nkey Alt-F\nenter *.PGN");
    rig.assert_shows("No file matches");
    rig.run("key Ctrl-U\nenter *.SAV");
    let status = rig.status();
    assert!(status.shows("game.sav") && status.shows(" 5  ") && !status.shows("README"));
}

#[test]
fn elapsed_time_and_information_are_shown() {
    let mut rig = Rig::new(Rig::config("ANN"));
    rig.pass(Duration::from_secs(3723));
    rig.run("key Alt-T");
    rig.assert_shows("Elapsed time    01:02:03");
    rig.run("key Esc\nkey Alt-I");
    rig.assert_shows("McGinnis");
}
