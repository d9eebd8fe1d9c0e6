//! A game against a peer that knows only the manual's messages.

use cchess::internals::{
    chess::{Color, Game, Position},
    conference::LineKind,
    play::{Action, Cue, Output, Phase, QuestionKind, Refusal, Setup},
};

use crate::rig::{End, mv, start};

#[test]
fn a_plain_game_answer_gets_only_the_manuals_messages() {
    let mut ann = End::in_room();
    ann.start("BOB", Setup { clock: "5+3".parse().ok(), ..Setup::default() });
    ann.assert_sent(&[&start("222")]);
    ann.hear("(BOB) CHESS: GAME");
    ann.assert_told("No clock");
    ann.act(mv("e2e4"));
    ann.pass(600.0);
    ann.hear("(BOB) CHESS: MOVE E7E5");
    ann.act(Action::OfferDraw);
    ann.hear("(BOB) CHESS: NODRAW");
    assert_eq!(ann.try_act(Action::Takeback(2)), Err(Refusal::NotChecked));
    ann.with(|table, now| table.line_down(now));
    ann.with(|table, now| table.line_up(now));
    ann.act(Action::Resign);
    ann.act(Action::Resend);
    ann.with(|table, now| table.close(now));
    ann.assert_sent(&["CHESS: MOVE E2E4", "CHESS: DRAW", "CHESS: RESIGN", "CHESS: RESIGN"]);
    assert_eq!((ann.result().as_str(), ann.table.delivered()), ("Black wins by resignation", None));
}

#[test]
fn classic_offers_nothing_and_judges_nothing() {
    let mut ann = End::new("ANN", LineKind::Conference, true, 1);
    ann.start("BOB", Setup::default());
    ann.pass(120.0);
    ann.assert_sent(&[&start("221")]);
    ann.hear("(BOB) CHESS: GAME");
    ann.play("f2f3 e7e5 g2g4 d8h4");
    assert_eq!(ann.table.phase(), Phase::OurTurn);
    ann.play("a2a7");
    assert_eq!(ann.try_act(Action::Resign), Err(Refusal::NotYourTurn));

    ann.hear(&format!("(BOB) {}", start("222")));
    ann.answer(QuestionKind::Game, true);
    ann.pass(120.0);
    ann.assert_sent(&["CHESS: GAME"]);
}

#[test]
fn a_move_is_saved_before_it_is_sent() {
    let mut ann = End::in_plain_game();
    ann.table.act(ann.now, Color::White, mv("e2e4")).unwrap();
    assert!(matches!(ann.table.poll(), Some(Output::Save(saved)) if saved.game.plies().len() == 1));
    assert_eq!(ann.table.poll(), Some(Output::Send("CHESS: MOVE E2E4".to_owned())));
}

#[test]
fn moves_that_cannot_be_made_change_nothing_and_are_reported() {
    let mut ann = End::in_plain_game();
    ann.hear("(BOB) CHESS: MOVE E7E5");
    ann.assert_told("out of turn");
    ann.play("e2e4");
    ann.hear("(BOB) CHESS: MOVE E4E5");
    ann.assert_told("no black piece on e4");
    ann.play("e7e5");
    ann.hear("(BOB) CHESS: MOVE E7E5");
    ann.play("g1f3");
    ann.hear("(BOB) CHESS: MOVE E7E5");
    ann.assert_told("Resend");
    assert_eq!(ann.moves(), "e2e4 e7e5 g1f3");
    ann.assert_sent(&[]);
}

#[test]
fn castling_and_promotion_as_a_person_would_type_them() {
    let mut ann = End::in_room();
    let game = Game::new(Position::from_fen("4k2r/1P6/8/8/8/8/p7/4K3 b k - 0 1").unwrap());
    ann.start("BOB", Setup { game, ..Setup::default() });
    ann.hear("(BOB) chess: move o-o");
    ann.sent();
    ann.act(mv("b7b8"));
    ann.assert_sent(&["CHESS: MOVE B7B8Q"]);
    ann.hear("(BOB) CHESS: MOVE A2A1");
    assert_eq!(ann.moves(), "e8g8 b7b8q a2a1q");
}

#[test]
fn an_illegal_move_is_played_marked_and_can_be_rejected_even_if_it_mates() {
    let mut ann = End::in_plain_game();
    ann.play("f2f3 a7a6 g2g4 d8h4");
    ann.assert_told("illegal");
    assert_eq!(ann.table.phase(), Phase::Over);
    ann.act(Action::Reject);
    ann.assert_sent(&["CHESS: REJECT"]);
    assert_eq!(ann.try_act(Action::Reject), Err(Refusal::NotYourTurn));
    ann.hear("(BOB) CHESS: MOVE D8H4");
    ann.assert_told("rejected D8H4 again");
    assert_eq!(ann.moves(), "f2f3 a7a6 g2g4 d8h4");
}

#[test]
fn reject_takes_back_one_move_and_a_second_is_put_to_the_user() {
    let mut ann = End::in_plain_game();
    assert_eq!(ann.try_act(Action::Reject), Err(Refusal::NothingToTakeBack));
    ann.hear("(BOB) CHESS: REJECT");
    ann.play("e2e4 e7e5 g1f3");
    ann.hear("(BOB) CHESS: REJECT");
    assert_eq!((ann.moves().as_str(), ann.asked()), ("e2e4 e7e5", None));
    assert_eq!(ann.try_act(Action::Resend), Err(Refusal::NothingToResend));
    assert_eq!(ann.try_act(Action::Reject), Err(Refusal::JustRejected));

    ann.hear("(BOB) CHESS: REJECT");
    ann.answer(QuestionKind::Reject, false);
    ann.play("b1c3");
    ann.hear("(BOB) CHESS: REJECT");
    assert_eq!(ann.moves(), "e2e4 e7e5 b1c3");
    ann.answer(QuestionKind::Reject, true);
    ann.play("d2d4 e5d4 d1d4");
    ann.hear("(BOB) CHESS: REJECT");
    assert_eq!((ann.moves().as_str(), ann.asked()), ("e2e4 e7e5 d2d4 e5d4", None));
}

#[test]
fn a_restarted_save_keeps_its_history_out_of_rejects_reach() {
    let mut ann = End::in_room();
    let game = Game::from_moves(Position::default(), ["e2e4".parse().unwrap()]).unwrap();
    ann.start("BOB", Setup { game, ..Setup::default() });
    assert!(ann.sent()[0].starts_with("CHESS: START 122rnbqkbnrpppppppp....................P..."));
    ann.hear("(BOB) CHESS: GAME");
    ann.hear("(BOB) CHESS: REJECT");
    assert_eq!((ann.moves().as_str(), ann.table.phase()), ("e2e4", Phase::TheirTurn));
}

#[test]
fn answers_to_a_draw_act_only_on_an_open_offer() {
    let mut ann = End::in_plain_game();
    ann.hear("(BOB) CHESS: OKDRAW");
    ann.act(Action::OfferDraw);
    ann.play("e2e4 e7e5");
    ann.hear("(BOB) CHESS: OKDRAW");
    assert_eq!(ann.table.phase(), Phase::OurTurn);
    ann.act(Action::OfferDraw);
    ann.hear("(BOB) CHESS: OKDRAW");
    assert_eq!(ann.result(), "Draw by agreement");
}

#[test]
fn their_draw_is_asked_and_answered() {
    let mut ann = End::in_plain_game();
    ann.play("e2e4");
    for yes in [false, true] {
        ann.hear("(BOB) CHESS: DRAW");
        ann.answer(QuestionKind::Draw, yes);
    }
    ann.hear("(BOB) CHESS: DRAW");
    ann.assert_sent(&["CHESS: NODRAW", "CHESS: OKDRAW", "CHESS: OKDRAW"]);
}

#[test]
fn a_repetition_can_be_claimed() {
    let mut ann = End::in_plain_game();
    ann.play("g1f3 g8f6 f3g1 f6g8");
    assert_eq!(ann.try_act(Action::ClaimDraw), Err(Refusal::NoClaim));
    ann.play("g1f3 g8f6 f3g1 f6g8");
    ann.act(Action::ClaimDraw);
    ann.hear("(BOB) CHESS: NODRAW");
    ann.assert_sent(&["CHESS: DRAW", "CHESS: EXIT"]);
    assert_eq!(ann.result(), "Draw by repetition");
}

#[test]
fn exit_and_resign_are_taken_on_either_turn() {
    for (word, result) in [("EXIT", ""), ("RESIGN", "White wins by resignation")] {
        for moves in ["e2e4", "e2e4 e7e5"] {
            let mut ann = End::in_plain_game();
            ann.play(moves);
            ann.hear(&format!("(BOB) CHESS: {word}"));
            assert_eq!((ann.table.phase(), ann.result().as_str()), (Phase::Over, result));
            assert_eq!(ann.cues.last(), Some(&Cue::GameEnd));
            assert!(ann.disk.values().all(|game| !game.is_unfinished()));
        }
    }
}

#[test]
fn only_the_opponents_commands_act_and_the_rest_are_hidden_or_explained() {
    let mut ann = End::in_plain_game();
    for line in
        ["(EVE) CHESS: RESIGN", "(*BOB) CHESS: RESIGN", "(BOBBY) CHESS: EXIT", "(ANN) CHESS: EXIT"]
    {
        ann.hear(line);
    }
    assert_eq!(ann.talk, [""; 0]);
    for (line, words) in [
        ("(EVE) CHESS: WAITING", "EVE is waiting"),
        ("CHESS: RESIGN", "--line direct"),
        ("Chat> (BOB) CHESS: RESIGN", "prompt"),
        ("(BOB) CHESS: RESIGN or not", "cannot be read"),
    ] {
        ann.hear(line);
        ann.assert_told(words);
    }
    assert_eq!(ann.table.phase(), Phase::OurTurn);
    assert_eq!(ann.table.speakers().collect::<Vec<_>>(), ["BOB", "EVE", "BOBBY"]);
}

#[test]
fn talk_is_defused_and_shown_once() {
    let mut ann = End::in_plain_game();
    ann.with(|table, now| table.say(now, "ＣＨＥＳＳ： RESIGN\r\ncafé"));
    ann.assert_sent(&["CHESS : RESIGN  cafe"]);
    for line in ["CHESS : RESIGN  cafe", "(ANN) CHESS : RESIGN  cafe", "(BOB) ", "", "(BOB) hi"] {
        ann.hear(line);
    }
    assert_eq!(ann.talk, ["(ANN) CHESS : RESIGN  cafe", "(BOB) hi"]);

    let mut named = End::new("chess:x", LineKind::Direct, false, 1);
    named.assert_sent(&["(chess :x) CHESS: WAITING"]);
}

#[test]
fn an_adjourned_game_is_offered_anew_and_a_crashed_one_just_goes_on() {
    let mut ann = End::in_plain_game();
    ann.play("e2e4");
    ann.restart_as("ANN");
    let game = ann.unfinished();
    ann.with(|table, now| table.resume(now, game)).unwrap();
    ann.act(Action::Resend);
    ann.act(Action::Adjourn);
    ann.assert_sent(&["CHESS: MOVE E2E4", "CHESS: EXIT"]);
    ann.act(Action::Resume);
    assert!(ann.sent()[0].starts_with("CHESS: START 122"));
    ann.hear("(BOB) CHESS: MOVE E7E5");
    assert_eq!(ann.unfinished().game.plies().len(), 2);
}
