//! The ANSI terminal, as a BBS drives it.

use cchess::internals::{
    ansi::{Color, Response, Terminal, TerminalOptions, plain_text},
    pc::video::Ink,
};
use proptest::{prelude::*, test_runner::RngSeed};

/// `~` stands for `ESC [`.
fn feed(crt: &mut Terminal, text: &str) -> Vec<Response> {
    text.replace('~', "\x1B[").chars().filter_map(|next| crt.receive(next)).collect()
}

/// The rows, joined by `|`.
fn picture(crt: &Terminal) -> String {
    let rows = crt.rows().iter().map(|row| row.iter().map(|cell| cell.glyph).collect::<String>());
    rows.map(|row| row.trim_end().to_owned()).collect::<Vec<_>>().join("|")
}

#[test]
fn text_and_sequences_draw_as_under_ansi_sys() {
    for (text, expected) in [
        ("1\r\n2\r\n3\r\n4\r\n5", "2|3|4|5"),
        ("a\r\nbcd\rX\nY", "a|Xcd| Y|"),
        ("peer\rlines\r", "peer|lines||"),
        ("unix\nlines\n", "unix|lines||"),
        ("ab\x08c\td", "ac      d|||"),
        ("old\r\n~2Jnew", "new|||"),
        ("old\r\n\x0Cnew", "new|||"),
        ("~3;2Hx~Ay~2Dz~B~3Cw~Hv", "v| zy| x   w|"),
        ("abcdef~1;3H~K~2;1Habcdef~3D~1K", "ab|    ef||"),
        ("a\r\nbb\r\nc~2;2H~J", "a|b||"),
        ("a~sb\r\n~uc", "ac|||"),
        ("abcd~2G~P~2@", "a  cd|||"),
        ("1\r\n2\r\n3~2;1H~L", "1||2|3"),
        ("1\r\n2\r\n3~H~M", "2|3||"),
        ("1\r\n2\r\n3~H~Mbad end!", "bad end!|3||"),
        ("\x03\x04\x05\x06\x10\x11\x7F", "♥♦♣♠►◄⌂|||"),
        ("~=255h\0\x07\0\r\0\x1B~=255l\0!", "•♪←!|||"),
        ("=~4b~Zx", "x====|||"),
        ("top~4;1Hend~2;3r~3;1Ha\r\nb\r\nc", "top|b|c|end"),
        ("a\x1B]0;title\x07b\x1B(Bc~?1049hd~1\0;1me", "abcde|||"),
        ("\x1B]noise\r\nstill here~8msecret", "|still here||"),
    ] {
        let mut crt = Terminal::new(4);
        feed(&mut crt, text);
        crt.decide();
        assert_eq!(picture(&crt), expected, "{text:?}");
    }
}

#[test]
fn column_80_wraps_at_once_unless_turned_off() {
    let mut crt = Terminal::new(4);
    feed(&mut crt, &"x".repeat(80));
    assert_eq!(crt.cursor(), Some((0, 1)));
    feed(&mut crt, &format!("~?7l{}", "x".repeat(99)));
    assert_eq!(crt.cursor(), Some((79, 1)));
}

#[test]
fn queries_are_answered() {
    let replies = feed(&mut Terminal::new(24), "ab~6n~s~255B~99999999999C~6n~u~6n~5n~c~255n~?6n");
    let expected = ["1;3R", "24;80R", "1;3R", "0n", "?1;0c", "24;80R"];
    assert_eq!(replies, expected.map(|reply| Response::Reply(format!("\x1B[{reply}"))));
    assert_eq!(feed(&mut Terminal::new(24), "\x07"), [Response::Bell]);
}

#[test]
fn colours_are_in_ibms_order() {
    let mut crt = Terminal::new(1);
    feed(&mut crt, "~1;33;44ma~0;7;31mb~0;38;5;1;42mc~md");
    let inks: Vec<_> =
        crt.rows()[0][..4].iter().map(|cell| (Ink(cell.ink.0), Ink(cell.paper.0))).collect();
    let expected = [
        (Ink::YELLOW, Ink::BLUE),
        (Ink::BLACK, Ink::RED),
        (Ink::RED, Ink::GREEN),
        (Ink::LIGHT_GRAY, Ink::BLACK),
    ];
    assert_eq!(inks, expected);
}

#[test]
fn blank_lines_can_be_suppressed() {
    let mut crt = Terminal::new(4);
    crt.set_options(TerminalOptions {
        suppresses_blank_lines: true,
        ..TerminalOptions::with_rows(4)
    });
    feed(&mut crt, "a\r\n\r\n  \r\nb\r\n");
    assert_eq!(picture(&crt), "a|b||");
}

#[test]
fn other_colours_become_the_nearest_and_blinking_is_kept() {
    let mut crt = Terminal::new(1);
    let pens = ["38;5;196", "38;5;9", "38;5;244", "38;2;255;255;90", "38;2;160;90;10", "95"];
    for pen in pens {
        feed(&mut crt, &format!("~{pen}mx"));
    }
    feed(&mut crt, "~1;0;0;160t~4;5;104mx~?33h");
    let row = crt.rows()[0];
    assert_eq!(row.map(|cell| cell.ink.0)[..7], [4, 12, 7, 14, 6, 13, 1]);
    assert!(row[6].blinks && row[6].is_underlined && row[6].paper == Color(9));
    assert!(crt.has_ice_colors() && !row[5].blinks);
}

#[test]
fn music_is_played_and_neither_shown_nor_taken_for_a_deleted_line() {
    let quarter = |hertz| [(hertz, 438), (0, 62)];
    for (music, notes) in [
        ("~MFO2A", quarter(440).to_vec()),
        ("~MBT120 O2 C#", quarter(277).to_vec()),
        ("~Mmbo2a>a<<a", [440, 880, 220].map(quarter).concat()),
        ("~MLO2L8AB-2.", vec![(440, 250), (466, 1500)]),
        ("~ML1MSN34", vec![(440, 1500), (0, 500)]),
        ("~NT60P8N0", vec![(0, 500), (0, 1000)]),
        ("~|T999999999999O9L99MLC", vec![(4186, 15)]),
    ] {
        let mut crt = Terminal::new(2);
        let text = format!("one {music}\x0E\x0Ftwo");
        assert_eq!(feed(&mut crt, &text), [Response::Music(notes)], "{music}");
        assert_eq!(picture(&crt), "one two|");
        assert_eq!(plain_text(&text.replace('~', "\x1B[")), "one two");
    }
}

#[test]
fn a_program_that_addresses_the_status_row_has_it_until_it_clears_the_screen() {
    let mut crt = Terminal::new(24);
    crt.set_options(TerminalOptions { has_status_row: true, ..TerminalOptions::with_rows(24) });
    for (text, rows) in [("~255;255H", 24), ("~25;1Hx", 25), ("~2J", 24), ("~1;25r", 25)] {
        feed(&mut crt, text);
        assert_eq!(crt.rows().len(), rows, "{text}");
    }
}

#[test]
fn the_scrollback_keeps_the_last_thousand_rows_as_they_were_shown() {
    let mut crt = Terminal::new(2);
    feed(&mut crt, "~1;5;33;44m♥~m");
    let shown = crt.rows()[0];
    feed(&mut crt, "~2J");
    assert_eq!((crt.scrollback(), crt.numbered_row(0)), (0..1, Some(shown)));
    feed(&mut crt, &"x\r\n".repeat(1001));
    assert_eq!((crt.scrollback(), crt.numbered_row(0)), (1..1001, None));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1987), failure_persistence: None, cases: 2000, ..Default::default()
    })]

    #[test]
    fn after_any_noise_the_cursor_is_on_the_screen_and_clear_restores_all(
        noise in "(~[?]?([0-9]{0,2};?){0,3}[@-z]|~[MN|][A-GLMNOPST0-9.#<>-]{0,12}\x0E?|~[0-9;]{40}.|\x1B.|[\x00-\x1F]|.){0,40}",
        rows in 1..30usize,
    ) {
        let mut crt = Terminal::new(24);
        feed(&mut crt, &noise);
        crt.set_options(TerminalOptions::with_rows(rows));
        feed(&mut crt, &noise);
        prop_assert!(crt.cursor().is_none_or(|(column, row)| column < 80 && row < rows));
        crt.clear();
        feed(&mut crt, "ok");
        prop_assert_eq!(picture(&crt), format!("ok{}", "|".repeat(rows - 1)));
    }
}
