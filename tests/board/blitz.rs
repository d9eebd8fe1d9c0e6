//! Premoves, clocks, captured pieces, promotion and the wheel.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Opening, window::WindowRequest},
    chess::{Game, Position},
    machine::HostEvent,
    pc::input::Mouse,
};

use crate::{against_bob, ann, starting, support::Rig};

/// ANN has played e4, and BOB is thinking.
fn off_turn() -> Rig {
    let mut rig = ann();
    rig.run("enter e4");
    rig.take_sent();
    rig
}

fn hotseat_from(position: Position) -> Rig {
    Rig::new(Config { opening: Opening::Hotseat(Game::new(position)), ..Rig::config("ANN") })
}

#[test]
fn a_premove_is_typed_or_clicked_and_goes_out_when_the_opponent_has_moved() {
    for (entry, premove) in [
        ("enter Nf3", "g1f3"),
        ("click g1\nclick f3", "g1f3"),
        ("enter Nc3\nenter Nf3", "g1f3"),
        ("enter exd5", "e4d5"),
    ] {
        let mut rig = off_turn();
        assert_eq!(rig.status().premove, None);
        rig.run(entry);
        assert_eq!(rig.status().premove.as_deref(), Some(premove));
        rig.assert_shows("Premove ");
        assert_eq!(rig.take_sent(), "");
        rig.hear("(BOB) CHESS: MOVE D7D5\r");
        assert_eq!(rig.take_sent(), format!("(ANN) CHESS: MOVE {}\r", premove.to_uppercase()));
        assert_eq!(rig.status().premove, None);
    }
}

#[test]
fn a_recapture_is_premoved_onto_our_own_piece() {
    for entry in ["click c3\nclick e4", "enter Nxe4"] {
        let mut rig = off_turn();
        rig.hear("(BOB) CHESS: MOVE D7D5\r");
        rig.run(&format!("enter Nc3\n{entry}"));
        rig.hear("(BOB) CHESS: MOVE D5E4\r");
        assert_eq!(rig.status().moves.last().unwrap(), "c3e4", "{entry}");
    }
}

#[test]
fn a_premove_that_has_become_illegal_is_dropped() {
    let mut rig = off_turn();
    rig.run("enter e5");
    rig.hear("(BOB) CHESS: MOVE E7E5\r");
    let status = rig.status();
    assert_eq!((status.premove, status.question, &*status.phase), (None, None, "our-turn"));
    rig.assert_shows("The premove e4-e5 is dropped");
    assert_eq!(rig.take_sent(), "");
}

#[test]
fn a_premove_is_cancelled_by_the_user_and_by_anything_but_a_legal_reply() {
    let cancels: [fn(&mut Rig); 5] = [
        |rig| rig.run("key Esc"),
        |rig| rig.run("mouse 100 100 right"),
        |rig| rig.hear("(BOB) CHESS: REJECT\r"),
        |rig| rig.hear("(BOB) CHESS: RESIGN\r"),
        |rig| rig.hear("(BOB) CHESS: MOVE E7E3\r"),
    ];
    for cancel in cancels {
        let mut rig = off_turn();
        rig.run("enter Nf3");
        cancel(&mut rig);
        assert_eq!(rig.status().premove, None);
        assert!(!rig.take_sent().contains("MOVE"));
    }
}

#[test]
fn a_move_that_can_never_be_legal_is_no_premove_and_classic_has_none() {
    let mut rig = off_turn();
    rig.run("click g1\nclick g3");
    rig.assert_shows("cannot be a premove");
    assert_eq!(rig.status().premove, None);

    let mut rig = against_bob(Config { classic: true, ..starting("ANN", "BOB") });
    rig.run("enter e4\nclick g1\nclick f3");
    assert_eq!(rig.status().premove, None);
}

#[test]
fn a_piece_that_was_picked_up_off_turn_stays_in_hand() {
    let mut rig = off_turn();
    rig.run("click g1");
    rig.hear("(BOB) CHESS: MOVE E7E5\r");
    rig.run("click f3");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE G1F3\r");
}

#[test]
fn a_premove_answers_the_computer_too() {
    let opening = Opening::Computer(Game::default());
    let mut rig = Rig::new(Config { opening, scripted: false, ..Rig::config("ANN") });
    let enter = |rig: &mut Rig, text: &str| {
        for key in text.split(' ').chain(["Enter"]) {
            rig.handle(HostEvent::Key(key.parse().unwrap()));
        }
    };
    enter(&mut rig, "a 3");
    enter(&mut rig, "h 3");
    assert_eq!(rig.status().premove.as_deref(), Some("h2h3"));
    rig.pass(Duration::from_secs(30));
    assert_eq!(rig.status().moves[2], "h2h3");
}

#[test]
fn promotion_is_chosen_at_the_pawn() {
    for (fen, pawn, choice, mv) in [
        ("8/1P5k/8/8/8/8/7P/K7 w - - 0 1", "click b7\nclick b8", "click b8", "b7b8q"),
        ("8/1P5k/8/8/8/8/7P/K7 w - - 0 1", "enter b8", "click b5", "b7b8n"),
        ("k7/7p/8/8/8/8/1p5K/8 b - - 0 1", "click b2\nclick b1", "click b2", "b2b1r"),
        ("k7/7p/8/8/8/8/1p5K/8 b - - 0 1", "enter b1", "key b", "b2b1b"),
    ] {
        let mut rig = hotseat_from(Position::from_fen(fen).unwrap());
        rig.run(&format!("{pawn}\nclick e4"));
        assert!(rig.status().moves.is_empty() && !rig.status().shows("Promote to"));
        rig.run(&format!("{pawn}\n{choice}"));
        assert_eq!(rig.status().moves, [mv]);
    }
}

#[test]
fn a_premove_by_mouse_chooses_its_piece_before_or_after_the_reply() {
    let replies = |rig: &mut Rig, mv: &str| rig.hear(format!("(BOB) CHESS: MOVE {mv}\r"));
    for (reply, is_chosen_first, last) in
        [("H6H5", true, "b7a8n"), ("H6H5", false, "b7a8n"), ("C8B7", false, "c8b7")]
    {
        let mut rig = ann();
        for (ours, theirs) in [("a4", "H7H6"), ("a5", "G7G6"), ("a6", "G6G5")] {
            rig.run(&format!("enter {ours}"));
            replies(&mut rig, theirs);
        }
        rig.run("enter axb7\nclick b7\nclick a8");
        rig.assert_shows("Promote to");
        if is_chosen_first {
            rig.run("click a5");
            assert_eq!(rig.status().premove.as_deref(), Some("b7a8n"));
            replies(&mut rig, reply);
        } else {
            replies(&mut rig, reply);
            rig.run("click a5");
        }
        assert_eq!(rig.status().moves.last().unwrap(), last);
    }
}

#[test]
fn two_players_here_keep_the_names_of_their_colours_in_a_rematch() {
    let mut rig = hotseat_from(Position::default());
    rig.run("enter e4\nenter resign\nkey Alt-A\nenter d4\nkey Alt-Y");
    let is_named = |pgn: &str| pgn.contains("[White \"White\"]") && pgn.contains("1. d4");
    assert!(rig.window.iter().any(|it| matches!(it, WindowRequest::Copy(pgn) if is_named(pgn))));
}

#[test]
fn the_wheel_steps_through_the_moves_only_over_the_board() {
    let mut rig = hotseat_from(Position::default());
    rig.run("enter e4\nenter d5\nenter exd5");
    rig.assert_shows("+1");
    for (place, notches, plies) in [("200 200", -2, 1), ("600 300", -1, 1), ("200 200", 1, 2)] {
        rig.run(&format!("mouse {place}"));
        rig.handle(HostEvent::Mouse(Mouse::Scrolled(notches)));
        assert_eq!(rig.status().moves.len(), plies);
    }
    assert!(!rig.status().shows("+1"));
    rig.run("key Ctrl-C");
    let fen = rig.status().fen;
    assert!(rig.window.contains(&WindowRequest::Copy(fen)));
}

#[test]
fn in_a_local_game_the_moves_take_the_room_of_the_talk() {
    let mut rig = hotseat_from(Position::default());
    for (white, black) in [(3, 6), (4, 5)] {
        for file in "abcdefg".chars() {
            rig.run(&format!("enter {file}{white}\nenter {file}{black}"));
        }
    }
    let status = rig.status();
    assert!(
        status.shows("1. a3") && status.shows("14. g4") && !status.shows("Talk"),
        "{status:#?}"
    );
}

#[test]
fn notices_do_not_outlast_their_game() {
    let mut rig = hotseat_from(Position::default());
    rig.run("enter e4\nenter resign");
    rig.assert_shows("by resignation");
    rig.run("key Alt-A");
    assert!(!rig.status().shows("by resignation"));
}
