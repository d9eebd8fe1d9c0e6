//! The clock in checked play.

use cchess::internals::{
    chess::{Color, Game, Position},
    conference::LineKind,
    play::{Action, Cue, Games, Setup, TimeControl},
};

use crate::rig::{Pair, mv, seconds};

/// A game in which both sides have moved, so that White's clock runs.
fn under_way(fen: &str) -> Game {
    let moves = ["e1d1", "e8d8"].map(|mv| mv.parse().unwrap());
    Game::from_moves(Position::from_fen(fen).unwrap(), moves).unwrap()
}

fn usual() -> Game {
    under_way("r3k3/4p3/8/8/8/8/4P3/R3K3 w - - 0 1")
}

fn timed(clock: &str, game: Game) -> Pair {
    Pair::playing(
        LineKind::Direct,
        Setup { game, clock: Some(clock.parse().unwrap()), ..Setup::default() },
    )
}

#[track_caller]
fn assert_clocks(pair: &Pair, expected: [f64; 2]) {
    for end in [&pair.ann, &pair.bob] {
        assert_eq!(
            [Color::White, Color::Black].map(|color| end.time_left(color)),
            expected,
            "{}",
            end.id
        );
    }
}

#[test]
fn time_controls_are_read_and_written() {
    for (text, base, increment) in [
        ("5+3", 300.0, 3.0),
        ("0.05+0", 3.0, 0.0),
        (" 1,5 + 0.5", 90.0, 0.5),
        ("10", 600.0, 0.0),
        ("0.0116+0", 0.7, 0.0),
    ] {
        let control: TimeControl = text.parse().unwrap();
        assert_eq!(
            [control.base, control.increment].map(|time| time.as_millis()),
            [base, increment].map(|time: f64| (time * 1e3) as u128)
        );
        assert_eq!(control.to_string().parse(), Ok(control));
    }
    for text in ["", "0+3", "-1+0", "5+", "5+3+1", "NaN+0", "inf", "1441+0", "5+3601", "five"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

#[test]
fn the_lines_delay_is_charged_to_nobody() {
    let mut pair = timed("1+2", usual());
    pair.pass(5.0);
    pair.ann.act(mv("e2e4"));
    pair.pass_through(40.0, |_| None);
    assert_eq!([pair.ann.time_left(Color::White), pair.ann.time_left(Color::Black)], [57.0, 60.0]);
    pair.ann.act(Action::Resend);
    pair.pass(3.0);
    pair.play("e7e5");
    assert_clocks(&pair, [57.0, 59.0]);
}

#[test]
fn a_fallen_flag_warns_first_and_loses_unless_the_other_side_cannot_mate() {
    let bare_king = under_way("4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
    // Only material is judged, although no series of moves can mate here.
    let blocked = under_way("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1");
    for (game, result) in [
        (usual(), "Black wins on time"),
        (bare_king, "Draw on time"),
        (blocked, "Black wins on time"),
    ] {
        let mut pair = timed("0.1+0", game);
        pair.pass(5.9);
        assert_eq!(
            (pair.ann.cues.last(), pair.ann.result().as_str()),
            (Some(&Cue::ClockWarning), "")
        );
        pair.pass(0.1);
        pair.assert_agree("e1d1 e8d8", result);
        assert_clocks(&pair, [0.0, 6.0]);
    }
}

#[test]
fn a_move_after_the_flag_is_too_late() {
    let mut ann = timed("0.1+0", usual()).ann;
    ann.now += seconds(7.0);
    assert!(ann.try_act(mv("e2e4")).is_err());
    assert_eq!(ann.result(), "Black wins on time");
}

#[test]
fn closing_stops_both_clocks_until_the_game_is_resumed() {
    let mut pair = timed("1+0", usual());
    pair.pass(10.0);
    pair.bob.with(Games::close);
    pair.settle();
    pair.bob.restart_as("BOB");
    pair.pass(500.0);
    let game = pair.bob.unfinished();
    pair.bob.with(|table, now| table.resume(now, game)).unwrap();
    pair.pass(1.0);
    assert_clocks(&pair, [49.0, 60.0]);
}

#[test]
fn a_crash_gives_back_two_seconds_at_most() {
    let mut pair = timed("1+0", usual());
    pair.pass(11.5);
    pair.ann.restart_as("ANN");
    pair.ann.sent();
    pair.pass_through(500.0, |_| None);
    assert_eq!(pair.bob.result(), "");
    let game = pair.ann.unfinished();
    pair.ann.with(|table, now| table.resume(now, game)).unwrap();
    pair.settle();
    assert_clocks(&pair, [50.0, 60.0]);
}

#[test]
fn no_clock_runs_before_its_sides_first_move() {
    let mut pair = timed("1+0", Game::default());
    for text in ["e2e4", "e7e5"] {
        pair.pass(100.0);
        pair.play(text);
    }
    assert_clocks(&pair, [60.0, 60.0]);
    pair.pass(10.0);
    assert_clocks(&pair, [50.0, 60.0]);
}
