//! The computer on the line, with nobody at its keyboard.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Meeting, Opening},
    chess::Game,
    conference::Peer,
    engine::{
        Analysis, AnalysisRequest, BestMove, Control, Engine, EngineFault, MoveRequest,
        SharedEngine,
    },
};

use crate::support::Rig;

const BOARD: &str = "rnbqkbnrpppppppp................................PPPPPPPPRNBQKBNR";
const MINUTE: Duration = Duration::from_secs(60);

fn robot() -> Config {
    let meeting = Some(Meeting::Await(Peer::Anyone));
    Config {
        opening: Opening::Computer(Game::default()),
        meeting,
        headless: true,
        ..Rig::wired("ROBOT")
    }
}

/// Offers a game in the manual's words, with the sender as White.
fn offer(rig: &mut Rig, id: &str, board: &str) -> String {
    let sum = format!("221{board}").bytes().fold(0, u8::wrapping_add);
    say(rig, id, &format!("START 221{board}{sum:02X}"))
}

fn say(rig: &mut Rig, id: &str, command: &str) -> String {
    rig.take_sent();
    rig.hear(format!("({id}) CHESS: {command}\r"));
    rig.take_sent()
}

#[test]
fn it_plays_one_game_after_another() {
    let mut rig = Rig::new(robot());
    for (id, end) in [("ANN", "RESIGN"), ("BOB", "EXIT"), ("ANN", "RESIGN")] {
        assert!(offer(&mut rig, id, BOARD).contains("CHESS: GAME"), "{id}");
        assert!(say(&mut rig, id, "MOVE E2E4").contains("CHESS: MOVE"));
        assert!(say(&mut rig, id, "DRAW").contains("CHESS: NODRAW"));
        say(&mut rig, id, end);
    }
}

#[test]
fn it_rejects_an_illegal_move_and_a_board_without_kings() {
    let mut rig = Rig::new(robot());
    assert!(offer(&mut rig, "ANN", &BOARD.replace('k', ".")).contains("CHESS: REJECT"));
    assert!(offer(&mut rig, "ANN", BOARD).contains("CHESS: GAME"));
    assert!(say(&mut rig, "ANN", "MOVE D1D8").contains("CHESS: REJECT"));
    assert!(say(&mut rig, "ANN", "MOVE D2D4").contains("CHESS: MOVE"));
}

#[test]
fn it_gives_up_after_ten_silent_minutes_and_awaits_the_next_player() {
    let mut rig = Rig::new(robot());
    offer(&mut rig, "ANN", BOARD);
    rig.pass(9 * MINUTE);
    assert!(say(&mut rig, "ANN", "MOVE E2E4").contains("CHESS: MOVE"));
    rig.pass(9 * MINUTE);
    assert_eq!(rig.status().phase, "their-turn");
    rig.pass(2 * MINUTE);
    assert_eq!(rig.status().phase, "awaiting");
    assert!(offer(&mut rig, "BOB", BOARD).contains("CHESS: GAME"));
}

#[test]
fn an_engine_that_always_fails_is_not_asked_over_and_over() {
    struct Broken;
    impl Engine for Broken {
        fn name(&self) -> String {
            "broken".into()
        }
        fn best_move(
            &mut self,
            _: &Game,
            _: MoveRequest,
            _: &dyn Control,
        ) -> Result<BestMove, EngineFault> {
            Err(EngineFault::Crashed {
                engine: self.name(),
                how: "as always".into(),
                last_words: None,
            })
        }

        fn analyse(
            &mut self,
            _: &Game,
            _: &AnalysisRequest,
            _: &dyn Control,
            _: &mut dyn FnMut(&Analysis),
        ) -> Result<Analysis, EngineFault> {
            Err(EngineFault::NoAnalysis { engine: self.name() })
        }
    }
    let robot = Config { engine: SharedEngine::new(Broken), ..robot() };
    let meeting = Some(Meeting::Start(Peer::named("ROBOT")));
    let mut pair = crate::support::Pair::new(Config { meeting, ..Rig::wired("ANN") }, robot);
    pair.settle();
    pair.a.run("enter e4");
    pair.pass(MINUTE);
    assert_eq!(pair.a.status().moves, ["e2e4"]);
    assert!(matches!(pair.b.warnings.len(), 1..=2), "{:?}", pair.b.warnings);
}

#[cfg(unix)]
#[test]
fn over_a_cable_it_resumes_without_asking_after_it_was_killed() {
    use crate::{
        support::{Cable, Program},
        until_plies,
    };

    let (cable, home) = (Cable::new(), tempfile::tempdir().unwrap());
    let seated =
        ["--port", &cable.ends[0], "9600", "--id", "ROBOT", "--play", "computer", "--await", "*"];
    let mut robot = Program::start_in(home.path(), &seated);
    robot.until(|status| status.online);
    let mut ann =
        Program::start(&["--port", &cable.ends[1], "9600", "--id", "ANN", "--start", "ROBOT"]);
    ann.play("e4");
    until_plies(&mut ann, 2);
    drop(robot);

    ann.play("Nf3");
    let mut robot = Program::start_in(home.path(), &seated);
    let moves = until_plies(&mut ann, 4).moves;
    assert_eq!(until_plies(&mut robot, 4).moves, moves);
}
