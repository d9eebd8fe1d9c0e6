//! Checked games that outlast a lost line, a crash and an adjournment.

use cchess::internals::{
    conference::LineKind,
    play::{Action, Games, Phase, QuestionKind, Setup},
};

use crate::rig::{End, Pair, mv};

fn in_room(moves: &str) -> Pair {
    let mut pair = Pair::playing(LineKind::Conference, Setup::default());
    pair.play(moves);
    pair
}

fn resume(end: &mut End) {
    let game = end.unfinished();
    end.with(|table, now| table.ask_to_resume(now, game));
    end.answer(QuestionKind::Resume, true);
}

#[test]
fn retries_begin_within_two_seconds_and_back_off_to_thirty() {
    let mut ann = in_room("").ann;
    ann.pass(10.0);
    ann.act(mv("e2e4"));
    let mut waits = Vec::new();
    for _ in 0..8 {
        assert!((1..=2).contains(&ann.sent().len()));
        let wait = (ann.table.deadline().unwrap() - ann.now).as_secs_f64();
        waits.push(wait.ceil());
        ann.pass(wait + 1e-6);
    }
    assert_eq!(waits, [2.0, 4.0, 8.0, 15.0, 29.0, 30.0, 30.0, 30.0]);
    ann.assert_told("No answer from BOB");
}

#[test]
fn nothing_is_typed_into_a_logon_prompt() {
    for by_user in [false, true] {
        let mut pair = in_room("e2e4");
        pair.bob.with(Games::expect_new_call);
        pair.bob.act(mv("e7e5"));
        pair.bob.with(Games::line_up);
        pair.bob.hear("Password: ");
        pair.bob.hear("(EVE) hello");
        pair.bob.pass(600.0);
        pair.bob.assert_sent(&[]);
        if by_user {
            pair.bob.act(Action::Resume)
        } else {
            pair.bob.hear("(ANN) there?")
        }
        pair.settle();
        pair.assert_agree("e2e4 e7e5", "");
    }
}

#[test]
fn retries_stop_while_the_opponent_is_away_and_follow_a_new_nick() {
    let mut pair = in_room("");
    pair.ann.with(|table, now| table.peer_left(now, "bob"));
    pair.ann.act(mv("e2e4"));
    pair.pass(100.0);
    assert_eq!(pair.log, [""; 0]);
    pair.ann.with(|table, now| table.peer_joined(now, "BOB"));
    pair.settle();
    pair.ann.with(|table, now| table.peer_renamed(now, "BOB", "ROB"));
    pair.bob.id = "ROB".to_owned();
    pair.bob.table.set_id("ROB");
    pair.play("e7e5");
    pair.assert_agree("e2e4 e7e5", "");
    assert_eq!(pair.ann.unfinished().opponent_name(), "ROB");
}

#[test]
fn a_crash_between_saving_and_sending_loses_nothing() {
    for (moves, last, result) in
        [("e2e4", "e7e5", ""), ("f2f3 e7e5 g2g4", "d8h4", "Black wins by checkmate")]
    {
        let mut pair = Pair::on_cable(moves);
        pair.bob.act(mv(last));
        pair.bob.restart_as("BOB");
        pair.bob.sent();
        pair.pass(10.0);
        resume(&mut pair.bob);
        pair.settle();
        pair.assert_agree(&format!("{moves} {last}"), result);
    }
}

#[test]
fn a_restarted_program_that_is_called_asks_its_user() {
    let mut pair = in_room("e2e4 e7e5");
    pair.bob.restart_as("BOB");
    pair.ann.act(mv("g1f3"));
    pair.pass(10.0);
    pair.bob.answer(QuestionKind::Resume, false);
    pair.pass(60.0);
    pair.ann.assert_told("BOB has adjourned");
    assert_eq!((pair.bob.asked(), pair.ann.table.can_begin()), (None, Ok(())));
    pair.ann.act(Action::Resume);
    pair.settle();
    pair.bob.answer(QuestionKind::Resume, true);
    pair.settle();
    pair.assert_agree("e2e4 e7e5 g1f3", "");
}

#[test]
fn a_finished_game_acknowledges_from_the_disk_without_asking() {
    let mut pair = in_room("f2f3 e7e5 g2g4");
    pair.bob.act(mv("d8h4"));
    pair.pass_through(0.0, |line| (!line.contains("ACK")).then(|| line.to_owned()));
    pair.ann.restart_as("ANN");
    pair.pass(30.0);
    assert_eq!((pair.bob.table.delivered(), pair.ann.asked()), (Some(true), None));
    assert!(pair.bob.disk.values().all(|game| !game.is_unfinished()));
}

#[test]
fn an_opponent_under_another_id_is_asked_about() {
    for kind in [LineKind::Direct, LineKind::Conference] {
        for yes in [false, true] {
            let mut pair = Pair::playing(kind, Setup::default());
            pair.play("e2e4");
            pair.bob.restart_as("BOB_");
            resume(&mut pair.bob);
            pair.bob.act(mv("e7e5"));
            pair.pass(1.0);
            assert_eq!(pair.ann.moves(), "e2e4");
            pair.ann.answer(QuestionKind::NewId, yes);
            pair.pass(60.0);
            assert_eq!(
                (pair.ann.moves().as_str(), pair.ann.asked()),
                (if yes { "e2e4 e7e5" } else { "e2e4" }, None)
            );
        }
    }
}

#[test]
fn an_adjourned_game_outlasts_another() {
    let mut pair = Pair::on_cable("e2e4 e7e5");
    pair.ann.act(Action::Adjourn);
    pair.settle();
    assert_eq!(pair.ann.table.phase(), Phase::Idle);
    pair.ann.start("BOB", Setup::default());
    pair.settle();
    pair.bob.answer(QuestionKind::Game, true);
    pair.settle();
    pair.ann.act(Action::Resign);
    pair.settle();
    resume(&mut pair.ann);
    pair.settle();
    pair.bob.answer(QuestionKind::Resume, true);
    pair.settle();
    pair.play("g1f3");
    pair.assert_agree("e2e4 e7e5 g1f3", "");
}

#[test]
fn when_the_boards_differ_play_stops_and_both_keep_both_histories() {
    for (lost, retried) in [("e7e5 g1f3 b8c6", None), ("e7e5", Some("c7c5"))] {
        let mut pair = Pair::on_cable("e2e4");
        let old_disk = pair.bob.disk.clone();
        pair.play(lost);
        pair.bob.disk = old_disk;
        pair.bob.restart_as("BOB");
        pair.bob.sent();
        resume(&mut pair.bob);
        retried.into_iter().for_each(|other| pair.bob.act(mv(other)));
        pair.pass(10.0);
        if pair.ann.table.phase() == Phase::OurTurn {
            pair.play("g1f3");
        }
        let games = [pair.ann.table.game().clone(), pair.bob.table.game().clone()];
        assert_ne!(games[0], games[1]);
        for end in [&mut pair.ann, &mut pair.bob] {
            end.assert_told("boards differ");
            assert_eq!((end.table.phase(), end.table.deadline()), (Phase::Over, None));
            assert!(games.iter().all(|game| end.disk.values().any(|kept| kept.game == *game)));
        }
    }
}
