//! Agreeing on checked play, and what its lines cost.

use cchess::internals::{
    chess::{Color, Game, Position},
    conference::{LineKind, MAX_SEALED},
    play::{Action, Phase, QuestionKind, Setup},
};

use crate::rig::{End, Pair, mv, start};

/// BOB says yes to whatever is offered, while the wire does its worst.
fn meet(setup: Setup, mut wire: impl FnMut(&str) -> Option<String>) -> Pair {
    let mut pair = Pair::new(LineKind::Conference);
    pair.bob.await_opponent("ANN");
    pair.settle();
    pair.ann.start("BOB", setup);
    for _ in 0..120 {
        pair.pass_through(1.0, &mut wire);
        if pair.bob.asked().is_some() {
            pair.bob.answer(QuestionKind::Game, true);
        }
    }
    pair
}

#[test]
fn a_move_costs_two_short_lines_and_thinking_costs_none() {
    for (clock, bytes) in [("", 51), ("5+3", 55)] {
        let mut pair = Pair::playing(
            LineKind::Conference,
            Setup { clock: clock.parse().ok(), ..Setup::default() },
        );
        pair.ann.act(mv("e2e4"));
        assert_eq!(pair.ann.table.delivered(), Some(false));
        pair.pass(200.0);
        pair.assert_agree("e2e4", "");
        let lengths: Vec<_> = pair.log.iter().map(|line| line.len() - "(ANN) ".len()).collect();
        assert!(lengths.len() == 2 && lengths.iter().all(|length| *length <= MAX_SEALED));
        assert_eq!(lengths.iter().map(|length| length + "\r".len()).sum::<usize>(), bytes);
    }
}

#[test]
fn any_three_lines_of_the_handshake_may_be_lost() {
    for lost in (0..1u32 << 9).filter(|lost| lost.count_ones() <= 3) {
        let mut number = 0;
        let mut pair = meet(Setup::default(), |line| {
            number += 1;
            (number > 9 || lost >> (number - 1) & 1 == 0).then(|| line.to_owned())
        });
        pair.play("e2e4 e7e5");
        pair.assert_agree("e2e4 e7e5", "");
        assert_eq!(
            (pair.ann.unfinished().color(), pair.bob.unfinished().color()),
            (Color::White, Color::Black)
        );
    }
}

#[test]
fn damage_that_the_sum_misses_does_not_change_the_board() {
    let mut pair = meet(Setup::default(), |line| Some(line.replace("rnbq", "nrbq")));
    pair.play("e2e4");
    assert_eq!(pair.bob.table.game(), pair.ann.table.game());
}

#[test]
fn a_game_that_began_plain_turns_checked_and_puts_a_damaged_move_right() {
    let mut pair = Pair::new(LineKind::Direct);
    let noisy = |line: &str| (!line.contains("HELLO")).then(|| line.replace("E2E4", "E2E3"));
    pair.ann.start("BOB", Setup::default());
    pair.pass_through(1.0, noisy);
    pair.bob.answer(QuestionKind::Game, true);
    pair.pass_through(5.0, noisy);
    pair.ann.act(mv("e2e4"));
    pair.pass_through(1.0, noisy);
    assert_eq!((pair.bob.moves().as_str(), pair.ann.table.delivered()), ("e2e3", None));
    pair.pass(30.0);
    pair.assert_agree("e2e4", "");
    pair.bob.assert_told("had changed a move");
    assert!(pair.bob.unfinished().is_checked());
}

#[test]
fn a_peer_that_sends_z_2_without_meaning_it_gets_its_game() {
    let mut ann = End::in_room();
    ann.await_opponent("BOB");
    ann.hear(&format!("(BOB) {}", start("222")));
    ann.pass(3.0);
    ann.answer(QuestionKind::Game, true);
    ann.pass(3.0);
    assert_eq!(ann.sent().last().unwrap(), "CHESS: GAME");
    ann.play("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3");
    ann.act(mv("d7d6"));
    ann.pass(600.0);
    ann.assert_sent(&["CHESS: MOVE D7D6"]);
}

#[test]
fn history_and_rights_cross_the_line() {
    let start = Position::from_fen("r3k2r/p6p/8/8/8/8/P6P/R3K2R b Kq - 7 31").unwrap();
    let game =
        Game::from_moves(start, "a8b8 a2a4 b8a8 a4a5".split(' ').map(|mv| mv.parse().unwrap()))
            .unwrap();
    let pair = meet(Setup { game: game.clone(), ..Setup::default() }, |line| Some(line.to_owned()));
    assert_eq!((pair.bob.table.game(), pair.bob.table.phase()), (&game, Phase::OurTurn));
}

#[test]
fn a_refusal_or_a_withdrawal_arrives_even_if_it_is_lost_at_first() {
    let mut pair = Pair::new(LineKind::Direct);
    pair.ann.start("BOB", Setup::default());
    pair.settle();
    pair.bob.answer(QuestionKind::Game, false);
    pair.bob.sent();
    pair.pass(31.0);
    pair.ann.assert_told("BOB has refused");
    assert_eq!((pair.ann.table.phase(), pair.bob.asked()), (Phase::Awaiting, None));

    pair.ann.start("BOB", Setup::default());
    pair.settle();
    pair.ann.with(|table, now| table.cancel(now));
    pair.ann.sent();
    pair.bob.answer(QuestionKind::Game, true);
    pair.pass(31.0);
    pair.bob.assert_told("does not have this game");
    assert!(!pair.bob.table.phase().in_game());
}

#[test]
fn when_both_start_one_offer_is_picked() {
    for kind in [LineKind::Direct, LineKind::Conference] {
        let mut pair = Pair::new(kind);
        pair.settle();
        pair.ann.start("BOB", Setup::default());
        pair.bob.start("ANN", Setup::default());
        pair.pass(5.0);
        let ends = [&mut pair.ann, &mut pair.bob];
        let mut asked: Vec<_> = ends.into_iter().filter(|end| end.asked().is_some()).collect();
        assert_eq!(asked.len(), 1);
        asked[0].answer(QuestionKind::Game, true);
        pair.settle();
        pair.play("e2e4");
        pair.assert_agree("e2e4", "");
    }
}

#[test]
fn a_classic_copy_sees_only_the_manuals_messages() {
    for classic_starts in [false, true] {
        let mut pair = Pair::of(
            End::new("ANN", LineKind::Direct, classic_starts, 1),
            End::new("BOB", LineKind::Direct, !classic_starts, 2),
        );
        pair.bob.await_opponent("*");
        pair.ann.start("BOB", Setup::default());
        pair.pass(10.0);
        pair.bob.answer(QuestionKind::Game, true);
        pair.settle();
        pair.play("e2e4 e7e5");
        pair.pass(100.0);
        let known = |line: &&String| {
            ["WAITING", "START 22", "GAME"].iter().any(|word| line[13..].starts_with(word))
        };
        let rest: Vec<_> = pair.log.iter().filter(|line| !known(line)).collect();
        assert_eq!(rest, ["(ANN) CHESS: MOVE E2E4", "(BOB) CHESS: MOVE E7E5"]);
    }
}

#[test]
fn a_rematch_swaps_the_colours_whoever_asks() {
    for both in [false, true] {
        let mut pair = Pair::on_cable("f2f3 e7e5 g2g4 d8h4");
        pair.assert_agree("f2f3 e7e5 g2g4 d8h4", "Black wins by checkmate");
        pair.ann.act(Action::Rematch);
        if both {
            pair.bob.act(Action::Rematch);
        }
        pair.settle();
        if !both {
            pair.bob.answer(QuestionKind::Game, true);
        }
        pair.settle();
        pair.bob.act(mv("d2d4"));
        pair.settle();
        pair.assert_agree("d2d4", "");
        assert_eq!(pair.ann.disk.values().filter(|game| game.is_over()).count(), 1);
    }
}

#[test]
fn late_forged_and_unchecked_lines_move_nothing() {
    let mut pair = Pair::new(LineKind::Conference);
    pair.bob.await_opponent("ANN");
    pair.ann.start("BOB", Setup::default());
    pair.settle();
    pair.bob.answer(QuestionKind::Game, true);
    pair.settle();
    pair.play("g1f3 g8f6 f3g1 f6g8");
    pair.ann.act(mv("e2e4"));
    let real = pair.ann.sent().remove(0);
    let forged = [format!("(EVE) {real}"), format!("(ANN) {}", real.replace("E2E4", "D2D4"))];
    let plain =
        ["MOVE E2E4", "REJECT", "RESIGN", "EXIT"].map(|words| format!("(ANN) CHESS: {words}"));
    for line in pair.log.clone().iter().chain(&forged).chain(&plain) {
        pair.bob.hear(line);
    }
    pair.settle();
    assert_eq!((pair.bob.moves().as_str(), pair.bob.asked()), ("g1f3 g8f6 f3g1 f6g8", None));
    pair.pass(4.0);
    pair.assert_agree("g1f3 g8f6 f3g1 f6g8 e2e4", "");
}
