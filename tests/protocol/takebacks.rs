//! Consent in checked play, and events that cross on the line.

use cchess::internals::play::{Action, QuestionKind, Refusal};

use crate::rig::{Pair, mv};

#[test]
fn several_moves_go_back_by_consent_only() {
    let mut pair = Pair::on_cable("e2e4 e7e5 g1f3 b8c6");
    for (yes, left) in [(false, "e2e4 e7e5 g1f3 b8c6"), (true, "e2e4")] {
        pair.ann.act(Action::Takeback(3));
        assert_eq!(pair.ann.try_act(mv("d2d4")), Err(Refusal::Unanswered));
        pair.settle();
        assert_eq!(
            pair.bob.table.question().unwrap().to_string(),
            "ANN asks to take back 3 moves, from e5 on. Agree?"
        );
        pair.bob.answer(QuestionKind::Takeback, yes);
        pair.settle();
        pair.assert_agree(left, "");
    }
}

#[test]
fn reject_needs_consent_for_a_legal_move_and_none_for_an_illegal_one() {
    let mut pair = Pair::on_cable("e2e4 e7e4");
    pair.ann.act(Action::Reject);
    pair.settle();
    pair.assert_agree("e2e4", "");
    pair.play("e7e5");
    pair.ann.act(Action::Reject);
    pair.settle();
    pair.assert_agree("e2e4 e7e5", "");
    pair.bob.answer(QuestionKind::Takeback, true);
    pair.settle();
    pair.assert_agree("e2e4", "");
}

#[test]
fn a_request_that_crosses_a_move_still_names_the_same_board() {
    let mut pair = Pair::on_cable("e2e4 e7e5 g1f3");
    pair.ann.act(Action::Takeback(1));
    pair.bob.act(mv("b8c6"));
    pair.settle();
    pair.bob.answer(QuestionKind::Takeback, true);
    pair.settle();
    pair.assert_agree("e2e4 e7e5", "");
}

#[test]
fn whatever_two_actions_cross_both_sides_end_up_alike() {
    let on_turn = [mv("d8h4"), mv("a7a6"), Action::Reject];
    let any_time =
        [Action::OfferDraw, Action::Takeback(2), Action::Resign, Action::Exit, Action::Adjourn];
    for (white, black) in any_time
        .iter()
        .flat_map(|white| on_turn.iter().chain(&any_time).map(move |black| (white, black)))
    {
        let mut pair = Pair::on_cable("f2f3 e7e5 g2g4");
        pair.ann.act(*white);
        pair.bob.act(*black);
        for _ in 0..2 {
            pair.settle();
            pair.ann.with(|table, now| table.answer(now, true));
            pair.bob.with(|table, now| table.answer(now, true));
        }
        pair.settle();
        pair.assert_agree(&pair.ann.moves(), &pair.ann.result());
    }
}

#[test]
fn a_draw_offer_outlasts_the_offerers_move_but_not_the_others() {
    let mut pair = Pair::on_cable("");
    pair.ann.act(Action::OfferDraw);
    pair.play("e2e4 e7e5");
    pair.ann.assert_told("BOB declines the draw");
    pair.ann.act(Action::OfferDraw);
    pair.settle();
    pair.ann.act(mv("g1f3"));
    pair.bob.answer(QuestionKind::Draw, true);
    pair.settle();
    pair.assert_agree("e2e4 e7e5 g1f3", "Draw by agreement");
}

#[test]
fn a_claim_needs_no_consent() {
    let moves = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8";
    let mut pair = Pair::on_cable(moves);
    pair.ann.act(Action::ClaimDraw);
    pair.settle();
    pair.assert_agree(moves, "Draw by repetition");
}
