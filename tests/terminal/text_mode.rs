//! The CRT side as a BBS user meets it: text modes, music, the scrollback, the mouse and keys.

use std::{collections::BTreeSet, time::Duration};

use cchess::internals::{
    app::{Config, Incoming},
    link::{Address, LinkEvent},
    machine::{HostEvent, WindowRequest},
    pc::{
        input::{Button, Mouse},
        video::Adapter,
    },
};
use embedded_graphics::geometry::Point;

use crate::{on_a_service, support::Rig, write};

fn at_the_terminal(adapter: Adapter, settings: &str) -> Rig {
    let (mut rig, _) = on_a_service(|config| {
        config.adapter = Some(adapter);
        write(&config.home, "CCHESS.DFT", settings);
    });
    rig.run("key F1");
    rig
}

fn calling_a_bbs(entry: &str) -> Rig {
    let config = Config { adapter: Some(Adapter::Cga), ..Rig::config("ANN") };
    let entry = format!("[1]\nname = 'Rookery'\nnumber = 'telnet://bbs.example'\n{entry}");
    write(&config.home, "CCHESS.DIR", entry);
    let mut rig = Rig::new(config);
    rig.run("key Alt-D\nkey Enter");
    rig.line_up();
    rig
}

/// Returns the values of the pixels of the screen's first scan lines.
fn top_values(rig: &mut Rig) -> BTreeSet<u8> {
    let frame = rig.machine.frame();
    frame.pixels[..8 * frame.size.width as usize].iter().copied().collect()
}

#[test]
fn f1_switches_the_card_between_graphics_and_text() {
    for (adapter, graphics, text) in
        [(Adapter::Cga, 2, 16), (Adapter::Hercules, 2, 3), (Adapter::Ega, 16, 16)]
    {
        let mut rig = at_the_terminal(adapter, "");
        assert_eq!(rig.machine.frame().colors.len(), text);
        rig.run("key F1");
        assert_eq!(rig.machine.frame().colors.len(), graphics);
    }
}

#[test]
fn the_rows_follow_the_settings() {
    for (settings, rows) in [
        ("", 24),
        ("status_line = false", 25),
        ("ega_43_rows = true", 42),
        ("ega_43_rows = true\nstatus_line = false", 43),
    ] {
        let mut rig = at_the_terminal(Adapter::Ega, settings);
        rig.hear("\x1B[255;1H\x1B[6n");
        assert_eq!(rig.take_sent(), format!("\x1B[{rows};1R"));
    }
}

#[test]
fn status_has_the_rows_in_reading_order_and_then_the_status_line() {
    let mut rig = at_the_terminal(Adapter::Hercules, "");
    rig.hear("\x1B[9;1Hthird\x1B[2;9H\x1B[7msecond\x1B[m\x1B[2;1Hthe\x1B[Hfirst");
    let screen = rig.status().screen;
    assert_eq!(screen[..3], ["first", "the     second", "third"]);
    assert!(screen.last().unwrap().starts_with("F1 Board"), "{screen:?}");
    rig.hear("\x1B[25;1Hlast");
    assert_eq!(rig.status().screen[3..], ["last"]);
}

#[test]
fn text_blinks_or_has_ice_colours_and_only_a_shown_picture_wakes_the_host() {
    for (settings, seen) in
        [("", vec![vec![0, 1], vec![0, 1, 14]]), ("ice_colors = true", vec![vec![0, 9, 14]])]
    {
        let mut rig = at_the_terminal(Adapter::Cga, settings);
        rig.hear("\x1B[?25l\x1B[1;5;33;44mblink");
        rig.machine.take_frame();
        let mut pictures = BTreeSet::new();
        for _ in 0..4 {
            rig.pass(rig.machine.deadline().unwrap() - rig.now);
            pictures.insert(Vec::from_iter(top_values(&mut rig)));
        }
        assert_eq!(Vec::from_iter(pictures), seen);
    }
}

#[test]
fn music_follows_the_millisecond_loop_and_a_key_stops_it() {
    let sounded = |rig: &Rig| -> (Vec<u32>, f64) {
        let tones = rig.window.iter().flat_map(|request| match request {
            WindowRequest::Tones(tones) => tones.clone(),
            _ => Vec::new(),
        });
        let pitches = tones.clone().filter_map(|tone| Some(tone.hertz()?.round() as u32));
        (pitches.collect(), tones.map(|tone| tone.length.as_secs_f64()).sum())
    };
    for (loops, seconds) in [(260, 4.0), (520, 8.0)] {
        let mut rig = at_the_terminal(Adapter::Cga, &format!("millisecond_loop = {loops}"));
        rig.hear("\x1B[MFO2AAAA\x0E\x1B[N>AAAA\x0E");
        rig.pass(Duration::from_secs(10));
        let (pitches, length) = sounded(&rig);
        assert_eq!(pitches, [440, 440, 440, 440, 880, 880, 880, 880]);
        assert!((length / seconds - 1.0).abs() < 0.01, "{length}");

        rig.hear("\x1B[MFAAAAAAAAAAAA\x0E");
        rig.run("key Space");
        rig.pass(Duration::from_secs(20));
        assert!(sounded(&rig).0.len() <= 8 + 2);
    }
}

#[test]
fn the_scrollback_is_in_colour_stays_put_and_sends_nothing() {
    let mut rig = at_the_terminal(Adapter::Ega, "");
    rig.hear(format!("\x1B[1;33;44moldest\x1B[m\r\n{}", "more\r\n".repeat(30)));
    assert!(!rig.status().shows("oldest"));
    rig.run("key Shift-PgUp");
    rig.hear("newest\r\n");
    assert_eq!(rig.status().screen[0], "oldest");
    assert_eq!(top_values(&mut rig), [0, 1, 14].into());
    rig.run("key Down\nkey Home\nkey Esc");
    rig.assert_shows("newest");
    assert_eq!(rig.take_sent(), "");
}

#[test]
fn a_drag_copies_and_the_right_button_pastes() {
    let mut rig = at_the_terminal(Adapter::Cga, "");
    rig.hear(b"1. e4 e5\r\n2. \x03f3 Nc6");
    rig.run("mouse 30 4 left");
    for action in [
        Mouse::Pressed(Button::Left),
        Mouse::Moved(Point::new(44, 12)),
        Mouse::Released(Button::Left),
        Mouse::Pressed(Button::Right),
    ] {
        rig.handle(HostEvent::Mouse(action));
    }
    assert_eq!(rig.window, [WindowRequest::Copy("e4 e5\n2. ♥f3".into()), WindowRequest::Paste]);
}

#[test]
fn function_keys_go_to_the_bbs_and_ours_do_with_shift() {
    let mut rig = at_the_terminal(Adapter::Cga, "");
    rig.run("key F2\nkey F11\nkey Shift-F1\nkey Shift-F10\nkey Shift-F12\nkey Insert\nkey F1");
    assert_eq!(rig.take_sent(), "\x1B[12~\x1B[23~\x1B[11~\x1B[21~\x1B[24~\x1B[@");
}

#[test]
fn f5_and_shift_tab_are_the_bbss_too() {
    let mut rig = calling_a_bbs("");
    rig.take_sent();
    rig.run("key F5\nkey Shift-Tab");
    assert_eq!(rig.take_sent(), "\x1B[15~\x1B[Z");
    rig.run("key F1\nkey F5");
    rig.assert_shows("Conference lobby");
}

#[test]
fn the_board_points_to_the_terminal_when_a_service_draws() {
    let mut rig = calling_a_bbs("");
    rig.run("key F1");
    rig.hear("Welcome\r\n");
    assert!(!rig.status().shows("F1 shows the terminal"));
    rig.hear("\x1B[2J");
    rig.assert_shows("F1 shows the terminal");
}

#[test]
fn the_status_line_names_the_service_and_times_the_call() {
    let mut rig = calling_a_bbs("");
    rig.pass(Duration::from_secs(65));
    rig.assert_shows("│ Rookery 01:05 │ 9600 8N1");
}

#[test]
fn an_entry_can_speak_utf8() {
    for (entry, shown, sent) in
        [("", "caf├⌐", &b"\x82"[..]), ("utf8 = true", "café", "é".as_bytes())]
    {
        let mut rig = calling_a_bbs(entry);
        rig.hear("café");
        rig.assert_shows(shown);
        rig.run("type é");
        rig.pass(Duration::from_secs(1));
        assert_eq!(rig.sent, sent);
    }
}

#[test]
fn a_telnet_server_says_who_echoes() {
    for (entry, remote_echoes) in [("echo = true", true), ("echo = false", false)] {
        let mut rig = calling_a_bbs(entry);
        rig.handle(HostEvent::Line(Incoming::Link(LinkEvent::RemoteEcho(remote_echoes))));
        rig.run("type sesame");
        assert_eq!(rig.status().shows("sesame"), !remote_echoes);
    }
}

#[test]
fn suits_and_arrowheads_are_shown_and_are_no_garbage() {
    for url in ["telnet://bbs.example", "tcp://bbs.example:23"] {
        let (mut rig, _) = on_a_service(|config| {
            config.line.as_mut().unwrap().address = Some(Address::connect(url).unwrap());
        });
        rig.run("key F1");
        rig.hear(b"\x03\x04\x05\x06\x10\x11".repeat(10));
        rig.pass(Duration::from_secs(1));
        assert!(rig.status().shows("♥♦♣♠►◄") && !rig.status().shows("Garbage"));
    }
}
