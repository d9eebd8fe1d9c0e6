//! The ANSI terminal, as a BBS drives it.

use cchess::internals::{
    ansi::{Response, Terminal},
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
        ("top~4;1Hend~2;3r~3;1Ha\r\nb\r\nc", "top|b|c|end"),
        ("a\x1B]0;title\x07b\x1B(Bc~?1049hd~1\0;1me", "abcde|||"),
        ("\x1B]noise\r\nstill here~8msecret", "|still here||"),
    ] {
        let mut crt = Terminal::new(4);
        feed(&mut crt, text);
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
        (Ink::LIGHT_GRAY, Ink::GREEN),
        (Ink::LIGHT_GRAY, Ink::BLACK),
    ];
    assert_eq!(inks, expected);
}

#[test]
fn blank_lines_can_be_suppressed() {
    let mut crt = Terminal::new(4);
    crt.set_suppresses_blank_lines(true);
    feed(&mut crt, "a\r\n\r\n  \r\nb\r\n");
    assert_eq!(picture(&crt), "a|b||");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1987), failure_persistence: None, cases: 2000, ..Default::default()
    })]

    #[test]
    fn after_any_noise_the_cursor_is_on_the_screen_and_clear_restores_all(
        noise in "(~[?]?([0-9]{0,2};?){0,3}[@-z]|~[0-9;]{40}.|\x1B.|[\x00-\x1F]|.){0,40}",
        rows in 1..30usize,
    ) {
        let mut crt = Terminal::new(24);
        feed(&mut crt, &noise);
        crt.resize(rows);
        feed(&mut crt, &noise);
        prop_assert!(crt.cursor().is_none_or(|(column, row)| column < 80 && row < rows));
        crt.clear();
        feed(&mut crt, "ok");
        prop_assert_eq!(picture(&crt), format!("ok{}", "|".repeat(rows - 1)));
    }
}
