use std::time::Duration;

use cchess::internals::{
    app::{Config, window::WindowRequest},
    machine::HostEvent,
    pc::{
        input::{Button, Mouse},
        serial::Signal,
    },
};

use crate::{
    against_bob, ann, starting,
    support::{Pair, Rig},
};

#[test]
fn the_greeting_shows_its_terms_and_lets_them_be_changed() {
    let timed = Config { clock: "5+3".parse().ok(), ..Rig::wired("ANN") };
    let mut pair = Pair::new(timed, Rig::wired("BOB"));
    pair.a.assert_shows("You play White, 5+3.");
    pair.a.click("Change");
    pair.a.assert_shows("Clock");
    pair.a.run("key Enter");
    pair.settle();
    assert!(pair.b.status().question.unwrap().contains("Clock 5+3"));
}

#[test]
fn two_copies_on_a_cable_find_each_other_and_play_to_mate() {
    let mut pair = Pair::new(Rig::wired("ANN"), Rig::wired("BOB"));
    assert_eq!(pair.a.status().question.as_deref(), Some("BOB is here. Play?"));
    pair.a.click("Yes");
    pair.settle();
    pair.b.run("key y");
    pair.settle();
    pair.play("f3 e5 g4 Qh4");
    for rig in [&mut pair.a, &mut pair.b] {
        let status = rig.status();
        assert_eq!((&*status.phase, &*status.result), ("over", "0-1"));
        assert_eq!(rig.machine.title(), "Black wins by checkmate - CCHESS");
    }
}

#[test]
fn a_piece_moves_by_two_clicks_and_backspace_drops_the_first() {
    let mut rig = ann();
    rig.run("click d2\nkey Backspace\nclick d4\nclick g1\nclick e2\nclick e4");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE E2E4\r");
}

#[test]
fn a_piece_moves_by_a_drag_on_the_board_as_it_is_turned() {
    let mut rig = ann();
    rig.run("key Alt-V\nclick e2");
    let file = rig.machine.locate("F10").unwrap().x - 400;
    rig.run("key Esc");
    // From Black's side, this is the d file's second rank and then its fourth.
    for action in [
        Mouse::Moved((file, 70).into()),
        Mouse::Pressed(Button::Left),
        Mouse::Moved((file, 140).into()),
        Mouse::Released(Button::Left),
    ] {
        rig.handle(HostEvent::Mouse(action));
    }
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE D2D4\r");
}

#[test]
fn an_illegal_move_gets_its_reason_and_is_sent_only_on_yes() {
    let mut rig = ann();
    rig.run("enter e2e5");
    let question = rig.status().question.unwrap();
    assert_eq!(question, "e2-e5 is illegal: a pawn does not move that way. Send anyway?");
    rig.run("key N");
    assert_eq!(rig.take_sent(), "");
    rig.run("enter e2e5\nkey Y");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE E2E5\r");
}

#[test]
fn classic_checks_only_that_the_piece_is_ours() {
    let mut rig = against_bob(Config { classic: true, ..starting("ANN", "BOB") });
    rig.run("enter e7e5");
    rig.assert_shows("no white piece on e7");
    rig.run("enter d1d7");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE D1D7\r");
}

#[test]
fn a_promotion_asks_for_its_piece() {
    let mut rig = against_bob(Config { classic: true, ..starting("ANN", "BOB") });
    rig.run("click a2\nclick a8\nkey Esc\nenter a2a8\nkey n");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE A2A8N\r");
}

#[test]
fn nothing_that_arrives_takes_the_keyboard_from_a_half_typed_line() {
    let mut rig = ann();
    rig.run("enter e4\ntype thank ");
    rig.take_sent();
    rig.hear("(BOB) CHESS: DRAW\r");
    rig.run("type you, no");
    rig.hear("(BOB) CHESS: MOVE E7E5\r");
    rig.run("enter t now");
    assert_eq!(rig.take_sent(), "(ANN) thank you, not now\r");
    assert_eq!(rig.status().screen.iter().filter(|line| line.contains("thank you")).count(), 1);
}

#[test]
fn esc_switches_to_talk_and_back_and_keeps_both_lines() {
    let mut rig = ann();
    rig.run("type e2\nkey Esc\ntype chess: \nkey Esc\nenter e4");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE E2E4\r");
    rig.run("enter RESIGN");
    assert_eq!(rig.take_sent(), "(ANN) chess : RESIGN\r");
}

#[test]
fn a_paste_is_typed_but_not_sent() {
    let mut rig = ann();
    rig.run("key Esc");
    rig.handle(HostEvent::Paste("one\r\nCHESS: RESIGN\n".into()));
    assert_eq!(rig.take_sent(), "");
    rig.run("key Enter");
    assert_eq!(rig.take_sent(), "(ANN) one CHESS : RESIGN\r");
}

#[test]
fn our_turn_brings_a_tone_and_asks_for_attention_unless_muted() {
    for mute in [false, true] {
        let mut rig = against_bob(Config { mute, ..starting("ANN", "BOB") });
        rig.run("enter e4");
        rig.pass(Duration::from_secs(2));
        rig.window.clear();
        rig.hear("(BOB) CHESS: MOVE E7E5\r");
        assert!(rig.window.contains(&WindowRequest::Attention));
        assert_eq!(
            rig.window.iter().any(|request| matches!(request, WindowRequest::Tones(_))),
            !mute
        );
        assert_eq!(rig.machine.title(), "Your move - CCHESS");
    }
}

#[test]
fn the_game_can_be_stepped_through_while_it_goes_on() {
    let mut rig = ann();
    rig.run("enter e4");
    rig.hear("(BOB) CHESS: MOVE E7E5\r");
    rig.run("key Shift-Home");
    assert_eq!(rig.status().fen, crate::INITIAL);
    rig.run("key Shift-Right");
    assert!(rig.status().fen.starts_with("rnbqkbnr/pppppppp/8/8/4P3/"));
    rig.run("enter Nf3");
    assert_eq!(rig.status().moves, ["e2e4", "e7e5", "g1f3"]);
}

#[test]
fn the_break_lasts_as_long_as_the_millisecond_loop_says() {
    for (value, milliseconds) in [(260, 351), (520, 702)] {
        let config = Rig::wired("ANN");
        config
            .home
            .write("home/CCHESS.DFT".as_ref(), format!("millisecond_loop = {value}").as_bytes())
            .unwrap();
        let mut rig = Rig::new(config);
        rig.take_sent();
        rig.run("key Ctrl-End");
        rig.pass(Duration::from_secs(1));
        let [(began, Signal::Break(true)), (ended, Signal::Break(false))] = rig.signals[..] else {
            panic!("{:?}", rig.signals)
        };
        assert_eq!((ended - began).as_millis(), milliseconds);
    }
}

#[test]
fn an_idle_machine_asks_for_no_time() {
    let mut rig = ann();
    rig.pass(Duration::from_secs(120));
    assert_eq!(rig.machine.deadline(), None);
}

#[test]
fn noise_and_random_input_never_crash_it() {
    let keys = "Enter Esc Up Down Left Right Tab Space Backspace End PgDn F1 F2 F3 F10 y n e 2 4 ø Alt-N Alt-U Alt-S Alt-D Shift-Left";
    let keys: Vec<&str> = keys.split(' ').collect();
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rig = ann();
        rig.run("enter e4");
        rig.hear(std::iter::repeat_with(|| random.u8(..)).take(6000).collect::<Vec<u8>>());
        assert_eq!(rig.status().moves, ["e2e4"]);
        for _ in 0..400 {
            rig.run(&match random.u8(..4) {
                0 => format!("mouse {} {} left", random.u32(..640), random.u32(..200)),
                _ => format!("key {}", keys[random.usize(..keys.len())]),
            });
            rig.pass(Duration::from_millis(20));
        }
        assert!(!rig.status().screen.is_empty());
    }
}
