//! A key does one thing. `type` and `enter` press keys exactly as a person does.

use cchess::internals::{
    app::{Config, Opening},
    chess::Game,
    machine::HostEvent,
    pc::input::{Button, Mouse},
};

use crate::{
    INITIAL, against_bob, ann, starting,
    support::{Pair, Rig},
};

const ENDGAME: &str = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
/// On the default adapter these pixels lie on e2, e4 and e5, and off the board.
const E2: (i32, i32) = (270, 255);
const E4: (i32, i32) = (270, 183);
const E5: (i32, i32) = (270, 147);
const OFF_BOARD: (i32, i32) = (600, 300);

fn drag(rig: &mut Rig, from: (i32, i32), to: (i32, i32)) {
    for action in [
        Mouse::Moved(from.into()),
        Mouse::Pressed(Button::Left),
        Mouse::Moved(to.into()),
        Mouse::Released(Button::Left),
    ] {
        rig.handle(HostEvent::Mouse(action));
    }
}

fn off_turn() -> Rig {
    let mut rig = ann();
    rig.run("enter e4");
    rig.take_sent();
    rig
}

fn hotseat() -> Rig {
    Rig::new(Config { opening: Opening::Hotseat(Game::default()), ..Rig::config("ANN") })
}

/// ANN is to move, and has BOB's offer of a draw before her.
fn offered_a_draw(config: Config) -> Rig {
    let mut rig = against_bob(config);
    rig.hear("(BOB) CHESS: DRAW\r");
    assert_eq!(rig.status().question.as_deref(), Some("BOB offers a draw. Accept?"));
    rig
}

#[test]
fn with_a_draw_offer_open_the_user_goes_on_talking_and_moving() {
    let mut rig = offered_a_draw(starting("ANN", "BOB"));
    rig.assert_shows("Type yes or no");
    rig.run("enter you must be joking");
    assert_eq!(rig.take_sent(), "(ANN) you must be joking\r");
    assert!(rig.status().question.is_some());
    rig.run("enter Nf3");
    let status = rig.status();
    assert_eq!((status.moves, &*status.result), (vec!["g1f3".to_owned()], "*"));
}

#[test]
fn a_question_in_a_game_takes_a_word_or_a_scripts_key() {
    for (keys, result) in [
        ("enter yes", "1/2-1/2"),
        ("enter Y", "1/2-1/2"),
        ("enter No", "*"),
        ("key Y", "1/2-1/2"),
        ("key n", "*"),
        ("type e2\nkey Y", "1/2-1/2"),
    ] {
        let mut rig = offered_a_draw(starting("ANN", "BOB"));
        rig.run(keys);
        let status = rig.status();
        assert_eq!((status.question, &*status.result), (None, result), "{keys}");
    }
}

#[test]
fn a_yes_that_was_meant_as_talk_answers_nothing() {
    let mut rig = off_turn();
    rig.run("type ye");
    rig.hear("(BOB) CHESS: DRAW\r");
    rig.run("enter s\nkey Esc\nenter yes");
    assert_eq!(rig.take_sent(), "(ANN) yes\r(ANN) yes\r");
    rig.run("enter yes");
    assert_eq!(rig.status().result, "1/2-1/2");
}

#[test]
fn between_games_talk_is_no_answer_and_a_word_is() {
    let mut pair = Pair::new(Rig::wired("ANN"), Rig::wired("BOB"));
    pair.a.run("enter yes");
    pair.settle();
    pair.b.run("enter y");
    pair.settle();
    pair.play("f3 e5 g4 Qh4");
    pair.b.run("key Alt-A");
    pair.settle();
    for talk in ["nice game", "you played well", "exit"] {
        pair.a.run(&format!("enter {talk}"));
        pair.settle();
        pair.b.assert_shows(&format!("(ANN) {talk}"));
        assert!(pair.a.status().question.is_some(), "{talk}");
    }
    pair.a.run("enter yes");
    pair.settle();
    assert_eq!(pair.b.status().phase, "our-turn");
}

#[test]
fn a_move_typed_at_resume_declines_nothing() {
    let config = Config { opening: Opening::Hotseat(Game::default()), ..Rig::config("ANN") };
    Rig::new(config.clone()).run("enter e4\nenter c5");
    let mut rig = Rig::new(config);
    rig.run("enter Nf3\nkey Esc");
    rig.assert_shows("Answer yes or no first");
    assert!(rig.status().question.unwrap().starts_with("Resume"));
    // Enter by itself presses the lit button, which is Yes.
    rig.run("key Enter\nenter Nf3");
    assert_eq!(rig.status().moves, ["e2e4", "c7c5", "g1f3"]);
}

#[test]
fn send_anyway_takes_a_word_and_no_other_text() {
    let mut rig = ann();
    rig.run("enter e2e5\nenter you what");
    assert!(rig.status().question.is_some());
    rig.run("enter no");
    assert_eq!((rig.status().question, rig.take_sent()), (None, String::new()));
    rig.run("enter e2e5\nenter yes");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE E2E5\r");
    rig.assert_shows("e2-e5*");
}

#[test]
fn a_move_typed_at_our_own_question_means_no_and_is_played() {
    let asks: [fn(&mut Rig); 2] =
        [|rig| rig.run("enter e2e5\nenter e2e6"), |rig| rig.menu("Commands", "Resign")];
    for ask in asks {
        let mut rig = ann();
        ask(&mut rig);
        assert!(rig.status().question.is_some());
        rig.run("enter Nf3");
        assert_eq!(rig.status().question, None);
        assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE G1F3\r");
    }
}

#[test]
fn a_move_that_comes_too_late_is_told_that_the_game_is_over() {
    for (before, after) in [("type Nf", "enter 3"), ("", "enter Nf3")] {
        let mut rig = ann();
        rig.run(before);
        rig.hear("(BOB) CHESS: RESIGN\r");
        rig.take_sent();
        rig.run(after);
        rig.assert_shows("The game is over, so Nf3 was not played.");
        assert_eq!(rig.take_sent(), "");
        rig.run("key Esc\nkey Enter");
        assert_eq!(rig.take_sent(), "(ANN) Nf3\r");
    }
}

#[test]
fn with_no_line_esc_only_clears_the_prompt() {
    let mut rig = hotseat();
    rig.run("key Esc\nenter e4\ntype d7\nkey Esc\nenter e5");
    assert_eq!(rig.status().moves, ["e2e4", "e7e5"]);
}

#[test]
fn a_move_begun_off_turn_is_played_on_turn() {
    let mut rig = off_turn();
    rig.run("type Nc");
    rig.hear("(BOB) CHESS: MOVE E7E5\r");
    rig.run("enter 3");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE B1C3\r");
}

#[test]
fn text_for_the_board_is_not_sent_as_talk() {
    let mut rig = off_turn();
    rig.run("enter Nc3\nenter d2d9\nenter o-o\nkey Esc\nenter resign");
    assert_eq!(rig.status().question.as_deref(), Some("Resign the game?"));
    rig.run("enter no");
    rig.hear("(BOB) CHESS: MOVE E7E5\r");
    rig.run("enter resing\nenter knight to f3\nenter Nf3\nkey Enter");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE G1F3\r");
}

#[test]
fn what_was_typed_for_one_game_does_not_swallow_a_move_of_the_next() {
    for leftover in ["enter resign\ntype x", "type e2", "key Esc"] {
        let mut rig = hotseat();
        rig.run(&format!("{leftover}\nkey Alt-N"));
        rig.click("Two players here");
        rig.run("enter d4");
        assert_eq!(rig.status().moves, ["d2d4"], "{leftover}");
    }
}

#[test]
fn talk_left_from_the_last_game_is_set_aside_and_kept() {
    let mut rig = ann();
    rig.run("enter resign\ntype good ga");
    rig.menu("Commands", "Start game");
    rig.run("enter BOB");
    rig.take_sent();
    rig.hear("(BOB) CHESS: GAME\r");
    rig.take_sent();
    rig.run("enter d4\nenter me");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE D2D4\r(ANN) good game\r");
}

#[test]
fn talk_is_never_thrown_away() {
    let mut rig = ann();
    rig.run("enter nice one\nkey Esc\nkey Enter");
    assert_eq!(rig.take_sent(), "(ANN) nice one\r");
    rig.run("enter oops\nenter e4\nkey Esc\nkey Enter");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE E2E4\r(ANN) oops\r");
    rig.run("type your move\nkey Esc\nkey Enter");
    assert_eq!(rig.take_sent(), "(ANN) your move\r");

    let mut alone = Rig::new(Rig::config("ANN"));
    alone.run("enter anybody there\nkey Esc");
    alone.assert_shows("anybody there");
}

#[test]
fn a_piece_on_an_illegal_square_goes_back() {
    let mut rig = ann();
    drag(&mut rig, E2, E5);
    rig.run("click g1\nclick g3");
    let status = rig.status();
    assert_eq!((status.question, &*status.fen), (None, INITIAL));
    drag(&mut rig, E2, E4);
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE E2E4\r");
}

#[test]
fn the_first_command_is_harmless_and_resign_asks() {
    let mut rig = ann();
    let before = rig.status();
    rig.run("key Right\nkey Enter\nkey Enter");
    assert_eq!(rig.status(), before);
    rig.menu("Commands", "Resign");
    assert_eq!(rig.status().question.as_deref(), Some("Resign the game?"));
    rig.run("key Enter");
    assert_eq!((rig.status().question, rig.status().phase), (None, before.phase));
    assert_eq!(rig.take_sent(), "");
}

#[test]
fn classic_is_as_in_1987() {
    let classic = || Config { classic: true, ..starting("ANN", "BOB") };
    let mut rig = offered_a_draw(classic());
    rig.run("type y");
    assert_eq!(rig.status().result, "1/2-1/2");

    let mut rig = against_bob(classic());
    drag(&mut rig, E2, E5);
    rig.run("enter e4");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: MOVE E2E5\r(ANN) e4\r");
    rig.hear("(BOB) CHESS: MOVE A7A6\r");
    rig.menu("Commands", "Resign");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: RESIGN\r");
}

#[test]
fn a_small_b_is_the_bishop_where_no_pawn_can_be_meant() {
    for (moves, last) in [
        ("e4 e5 bc4", "f1c4"),
        ("e4 e5 bb5", "f1b5"),
        ("e4 e5 b4", "b2b4"),
        ("e4 b5 a3 b4 h3 h6 bb5", "f1b5"),
        ("e4 c5 b3 c4 bc4", "b3c4"),
        ("e4 c5 a3 c4 bxc4", "f1c4"),
    ] {
        let mut rig = hotseat();
        for mv in moves.split(' ') {
            rig.run(&format!("enter {mv}"));
        }
        assert_eq!(rig.status().moves.last().unwrap(), last, "{moves}");
    }
}

#[test]
fn a_piece_is_dragged_in_place_pieces() {
    let mut rig = Rig::new(Rig::config("ANN"));
    rig.menu("Setup", "Place pieces");
    drag(&mut rig, E2, OFF_BOARD);
    assert_eq!(rig.status().fen, INITIAL);
    drag(&mut rig, E2, E5);
    assert!(rig.status().fen.starts_with("rnbqkbnr/pppppppp/8/4P3/8/8/PPPP1PPP/"));
    rig.run("click e5\nclick a3");
    assert!(rig.status().fen.starts_with("rnbqkbnr/pppppppp/8/4K3/8/K7/"), "a click still places");
}

#[test]
fn play_begins_from_a_position_that_was_set_up() {
    let ways: [fn(&mut Rig); 2] = [
        |rig| {
            rig.menu("Commands", "Start game");
            rig.run("key Enter");
        },
        |rig| {
            rig.run("key Alt-N");
            let is_set_up = rig.status().phase == "idle";
            assert_eq!(rig.status().shows("Start from the position that is set up"), is_set_up);
            rig.click("Two players here");
        },
    ];
    for start in ways {
        let mut rig = Rig::new(Rig::config("ANN"));
        rig.menu("Setup", "Place pieces");
        rig.run(&format!("enter {ENDGAME}\nkey Esc"));
        // The first item under Setup must not reset the board.
        rig.run("key Down\nkey Enter");
        start(&mut rig);
        let status = rig.status();
        assert_eq!((&*status.phase, &*status.fen), ("our-turn", ENDGAME));
        rig.run("enter resign");
        start(&mut rig);
        assert_eq!(rig.status().fen, INITIAL);
    }
}

#[test]
fn a_yes_to_the_greeting_offers_the_position_that_was_set_up() {
    let mut pair = Pair::new(Rig::wired("ANN"), Rig::wired("BOB"));
    pair.a.menu("Setup", "FEN or Javachess");
    pair.a.run(&format!("enter {ENDGAME}"));
    assert_eq!(pair.a.status().question.as_deref(), Some("BOB is here. Play?"));
    pair.a.run("enter yes");
    pair.settle();
    pair.b.run("enter yes");
    pair.settle();
    let status = pair.b.status();
    assert_eq!((&*status.phase, &*status.fen), ("their-turn", ENDGAME));
}

#[test]
fn help_lists_the_words_of_the_prompt() {
    let mut rig = ann();
    rig.run("key F10");
    rig.assert_shows(
        "DRAW, CLAIM, REJECT, TAKEBACK, RESEND, RESIGN, SAVE, EXIT, ADJOURN, HINT, YES, NO",
    );
}
