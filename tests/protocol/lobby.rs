//! Finding an opponent and beginning a game, in the manual's messages.

use cchess::internals::{
    chess::Color,
    conference::{LineKind, Peer},
    play::{Phase, QuestionKind, Refusal, Setup},
};

use crate::rig::{End, Pair, mv, start};

fn awaiting_bob() -> End {
    let mut ann = End::in_room();
    ann.await_opponent("BOB");
    ann.assert_sent(&["CHESS: WAITING"]);
    ann
}

fn on_cable(id: &str, seed: u64) -> End {
    End::new(id, LineKind::Direct, false, seed)
}

#[test]
fn a_repeat_of_an_accepted_start_gets_game_and_our_move_until_they_have_moved() {
    let (mut ann, offer) = (awaiting_bob(), format!("(BOB) {}", start("211")));
    ann.hear(&offer);
    ann.hear(&offer);
    assert_eq!(ann.table.offered().map(|(_, color)| color), Some(Color::White));
    ann.answer(QuestionKind::Game, true);
    ann.hear(&offer);
    ann.act(mv("e2e4"));
    ann.hear(&offer);
    ann.assert_sent(&[
        "CHESS: GAME",
        "CHESS: GAME",
        "CHESS: MOVE E2E4",
        "CHESS: GAME",
        "CHESS: MOVE E2E4",
    ]);
    ann.play("e7e5");
    ann.hear(&offer);
    ann.answer(QuestionKind::Game, true);
    assert_eq!((ann.moves().as_str(), ann.disk.len()), ("", 2));
}

#[test]
fn a_refusal_holds_for_ten_seconds() {
    let (mut ann, offer) = (awaiting_bob(), format!("(BOB) {}", start("221")));
    ann.hear(&offer);
    ann.answer(QuestionKind::Game, false);
    ann.pass(9.0);
    ann.hear(&offer);
    ann.assert_sent(&["CHESS: REJECT", "CHESS: REJECT"]);
    assert_eq!((ann.asked(), ann.table.phase()), (None, Phase::Awaiting));
    ann.pass(2.0);
    ann.hear(&offer);
    ann.answer(QuestionKind::Game, false);
    ann.hear(&format!("(BOB) {}", start("211")));
    assert_eq!(ann.asked(), Some(QuestionKind::Game));
}

#[test]
fn a_start_that_cannot_be_read_is_never_guessed_at() {
    let bad = "(BOB) CHESS: START 221\u{263a}\u{263b} noise";
    let mut ann = awaiting_bob();
    ann.hear(bad);
    ann.pass(2.0);
    assert_eq!(ann.asked(), None);
    ann.pass(3.0);
    ann.answer(QuestionKind::Unreadable, false);
    ann.assert_sent(&["CHESS: REJECT"]);

    ann.pass(11.0);
    ann.hear(bad);
    ann.pass(5.0);
    ann.answer(QuestionKind::Unreadable, true);
    ann.answer(QuestionKind::PlayWhite, false);
    ann.assert_sent(&["CHESS: GAME"]);
    ann.play("e2e4 c7c5");
    assert_eq!((ann.moves().as_str(), ann.table.color()), ("e2e4 c7c5", Color::Black));

    let mut ann = awaiting_bob();
    ann.hear(bad);
    ann.hear(&format!("(BOB) {}", start("221")));
    ann.pass(60.0);
    assert_eq!(ann.asked(), Some(QuestionKind::Game));
}

#[test]
fn a_starter_repeats_for_waiting_and_takes_a_move_for_game() {
    let mut ann = End::new("ANN", LineKind::Conference, true, 1);
    ann.start("Bobby", Setup { color: Color::Black, ..Setup::default() });
    ann.hear("<EVE> CHESS: WAITING");
    ann.hear("<[Bobby] BOB> CHESS: WAITING");
    ann.assert_sent(&[&start("211"), &start("211")]);
    ann.hear("<EVE> CHESS: GAME");
    ann.assert_told("from EVE, not Bobby");
    ann.hear("<[Bobby] BOB> CHESS: MOVE E2E4");
    ann.play("e7e5");
    ann.hear("<[Bobby] EVE> CHESS: MOVE D2D4");
    ann.assert_sent(&[]);
    assert_eq!(ann.moves(), "e2e4 e7e5");
}

#[test]
fn game_gets_exit_when_we_have_stopped_starting() {
    let mut ann = End::in_room();
    ann.start("BOB", Setup::default());
    ann.hear("(BOB) CHESS: REJECT");
    ann.assert_told("refused");
    ann.sent();
    ann.pass(60.0);
    ann.hear("(EVE) CHESS: GAME");
    ann.hear("(BOB) CHESS: GAME");
    ann.assert_sent(&["CHESS: EXIT"]);
    assert_eq!(ann.table.phase(), Phase::Idle);
}

#[test]
fn silence_is_explained() {
    let mut ann = awaiting_bob();
    ann.hear(&format!("(ROB) {}", start("221")));
    ann.assert_told("from ROB, not BOB");
    ann.hear("(BOB) CHESS: WAITING");
    ann.assert_told("Both are awaiting");
    ann.assert_sent(&[]);
    let own = ann.with(|table, now| table.start(now, Peer::named("ann"), Setup::default()));
    assert_eq!(own, Err(Refusal::OwnId));
    ann.start("BOB", Setup::default());
    ann.pass(20.0);
    ann.assert_told("No answer");

    let mut classic = End::new("ANN", LineKind::Conference, true, 1);
    classic.start("BOB", Setup::default());
    classic.hear(&format!("(BOB) {}", start("221")));
    classic.assert_told("Both are starting");
}

#[test]
fn on_a_cable_a_newcomer_is_answered_once_and_bare_commands_act() {
    let mut ann = on_cable("ANN", 1);
    ann.assert_sent(&["(ANN) CHESS: WAITING"]);
    (0..3).for_each(|_| ann.hear("(BOB) CHESS: WAITING"));
    ann.assert_sent(&["(ANN) CHESS: WAITING"]);
    assert_eq!(ann.table.question().unwrap().to_string(), "BOB is here. Play?");
    ann.answer(QuestionKind::Greeting, true);
    ann.hear("CHESS: GAME");
    ann.act(mv("e2e4"));
    ann.hear("(EVE) CHESS: MOVE A7A6");
    ann.hear("CHESS: MOVE E7E5");
    ann.hear("(BOB) (BOB) CHESS: RESIGN");
    assert_eq!((ann.moves().as_str(), ann.table.phase()), ("e2e4 e7e5", Phase::Over));
    ann.hear(&format!("(CAT) {}", start("221")));
    assert_eq!(ann.asked(), Some(QuestionKind::Game));
}

#[test]
fn two_copies_with_one_id_find_each_other_whoever_says_yes() {
    for both in [false, true] {
        let mut pair = Pair::of(on_cable("root", 1), on_cable("root", 2));
        pair.pass(0.5);
        pair.ann.answer(QuestionKind::Greeting, true);
        if both {
            pair.bob.answer(QuestionKind::Greeting, true);
        }
        pair.pass(0.5);
        if !both {
            pair.bob.answer(QuestionKind::Game, true);
        }
        pair.settle();
        pair.play("e2e4 e7e5");
        pair.assert_agree("e2e4 e7e5", "");
        assert_eq!((&pair.ann.talk, &pair.bob.talk), (&vec![], &vec![]));
    }
}

#[test]
fn a_line_that_echoes_is_reported_and_not_played_against() {
    for classic in [false, true] {
        let mut ann = End::new("ANN", LineKind::Direct, classic, 1);
        let echo = |ann: &mut End| {
            for _ in 0..300 {
                ann.sent().iter().for_each(|line| ann.hear(line));
                assert_eq!(ann.asked(), None);
                ann.pass(0.1);
            }
        };
        echo(&mut ann);
        ann.start("*", Setup::default());
        echo(&mut ann);
        ann.assert_told("The line returns");
        assert_eq!((ann.table.phase(), ann.talk.len()), (Phase::Starting, 0));
    }
}

#[test]
fn a_lone_peer_with_our_id_is_no_echo() {
    let mut ann = on_cable("BOB", 1);
    ann.hear("(BOB) CHESS: WAITING");
    ann.pass(2.0);
    assert_eq!(ann.asked(), Some(QuestionKind::Greeting));
}

#[test]
fn a_flood_of_commands_gets_few_answers() {
    let mut ann = on_cable("ANN", 1);
    (0..20_000).for_each(|_| ann.hear("(BOB) CHESS: GAME"));
    assert!(ann.sent().len() < 1000);
}
