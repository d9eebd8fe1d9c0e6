//! The computer plays Kriegspiel.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    time::Duration,
};

use cchess::internals::{
    chess::{Color, Square},
    kriegspiel::{Act, Clues, KriegspielComputer, KriegspielLevel, RefereedGame, Rules, Viewer},
};
use serde_json::Value;

use crate::{
    opponents::{Match, Opponent},
    played,
    support::{Guard, cchess},
};

fn next_act(game: &RefereedGame, side: Color) -> Option<Act> {
    let clues = Clues::of(&game.view(side)).unwrap();
    KriegspielComputer::new(KriegspielLevel::TOP, 7).next_act(&clues, &|| false)
}

#[test]
fn it_beats_each_opponent_without_an_impossible_try() {
    let (level, beginner) = (KriegspielLevel::default(), KriegspielLevel::new(1).unwrap());
    for opponent in [Opponent::Random, Opponent::Recapturer, Opponent::Computer(beginner)] {
        let mut wins = 0;
        for rules in Rules::ALL {
            let contest = Match { rules, level, opponent, moves: 200, movetime: Duration::MAX };
            for played in (0..5).map(|seed| contest.play(seed)) {
                assert_eq!(played.times.len(), played.game.view(played.side).moves().count());
                wins += usize::from(played.winner() == Some(played.side));
            }
        }
        assert!(wins > 5, "{wins} of 10 against {opponent:?}");
    }
}

#[test]
fn games_that_sound_alike_give_the_same_clues_and_the_referee_gives_none() {
    let clues = |acts| Clues::of(&played(Rules::Wild16, acts).view(Color::Black));
    assert_eq!(clues("a2a3 e7e6 g1f3"), clues("h2g3 b1c3 e7e6 b2b3"));
    assert_ne!(clues("a2a3 e7e6 g1f3"), clues("a2a3 e7e5 g1f3"));
    let over = played(Rules::Wild16, "e2e4 resign");
    assert_eq!(Clues::of(&over.review(Viewer::Referee, 1).unwrap()), None);
}

#[test]
fn a_new_computer_takes_over_with_the_same_acts() {
    let level = KriegspielLevel::default();
    let mut game = RefereedGame::new(Rules::Berkeley);
    let mut players = [1, 2].map(|seed| (seed, KriegspielComputer::new(level, seed)));
    while game.plies() < 30 && game.outcome().is_none() {
        let (seed, computer) = &mut players[game.plies() % 2];
        let clues = Clues::of(&game.view(game.turn())).unwrap();
        let act = computer.next_act(&clues, &|| false);
        assert_eq!(KriegspielComputer::new(level, *seed).next_act(&clues, &|| false), act);
        game.act(act.unwrap()).unwrap();
    }
}

#[test]
fn it_recaptures_asks_any_and_waits_for_its_turn() {
    let game = played(Rules::Wild16, "e2e3 g8f6 d1f3 a7a6 f3f6");
    assert!(matches!(next_act(&game, Color::Black), Some(Act::Try(mv)) if mv.to == Square::F6));
    assert_eq!(next_act(&game, Color::White), None);
    let mut game = played(Rules::Berkeley, "e2e4 d7d5 a2a3 e7e6 e4d5");
    assert_eq!(next_act(&game, Color::Black), Some(Act::AskAny));
    // Other captures may be tried first, since a "No" costs nothing.
    while let Some(act) = next_act(&game, Color::Black) {
        game.act(act).unwrap();
    }
    assert_eq!(game.view(Color::Black).moves().next_back(), "e6d5".parse().ok());
}

#[test]
fn it_plays_on_when_a_draw_is_offered_early() {
    let game = played(Rules::Wild16, "offer e2e4");
    assert!(matches!(next_act(&game, Color::Black), Some(Act::Try(_))));
}

/// White tries every pair of squares in a shuffled order, as a bot with no board would.
#[test]
fn the_referee_command_replies_to_each_legal_try_until_the_end() {
    for rules in ["wild16", "berkeley"] {
        let mut command = cchess();
        command.args(["referee", "--computer", "--movetime", "1", "--rules", rules]);
        let mut referee =
            Guard(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let mut input = referee.0.stdin.take().unwrap();
        let mut answers = BufReader::new(referee.0.stdout.take().unwrap()).lines();
        let mut ask = |line: &str| -> Value {
            writeln!(input, "{line}").unwrap();
            serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
        };
        assert_eq!(ask("e7e5"), serde_json::json!({"legal": false}));
        let mut rng = fastrand::Rng::with_seed(1);
        let mut square = || Square::new(rng.u32(..64));
        let mut moves = 0;
        while moves < 15 {
            let answer = ask(&format!("{}{}", square(), square()));
            let goes_on = answer["legal"] == true && answer["end"].is_null();
            assert_eq!(answer.get("reply").is_some(), goes_on, "{answer}");
            if !answer["end"].is_null() || !answer["reply"]["end"].is_null() {
                assert_eq!(ask("new")["new"], true);
            } else if goes_on {
                assert_eq!(answer["reply"]["legal"], true);
                assert_eq!(answer["reply"]["tries"].is_null(), rules == "berkeley");
                moves += 1;
            }
        }
    }
}
