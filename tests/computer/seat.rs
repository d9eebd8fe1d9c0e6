//! The computer's seat on virtual time: its clock and its pauses.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Opening},
    chess::Game,
    engine::{
        Analysis, AnalysisRequest, BestMove, Control, Engine, EngineFault, Level, MoveRequest,
        SharedEngine, TimeLeft, pause_before_move,
    },
    machine::HostEvent,
    pc::input::{Code, Key},
};

use crate::support::Rig;

const MINUTE: Duration = Duration::from_secs(60);

/// It crashes at the requests with these numbers, and otherwise plays the first legal move.
struct Flaky {
    crashes_at: &'static [u32],
    requests: u32,
}

impl Engine for Flaky {
    fn name(&self) -> String {
        "flaky".into()
    }

    fn best_move(
        &mut self,
        game: &Game,
        _: MoveRequest,
        _: &dyn Control,
    ) -> Result<BestMove, EngineFault> {
        self.requests += 1;
        if self.crashes_at.contains(&self.requests) {
            let how = "exit status: 1".into();
            return Err(EngineFault::Crashed { engine: self.name(), how, last_words: None });
        }
        Ok(BestMove { mv: game.position().legal_moves()[0], score: None })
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

fn against_computer() -> Config {
    Config { opening: Opening::Computer(Game::default()), ..Rig::config("ANN") }
}

/// Both sides have moved, so the clocks run.
fn timed_game(crashes_at: &'static [u32]) -> Rig {
    let engine = SharedEngine::new(Flaky { crashes_at, requests: 0 });
    let mut rig = Rig::new(Config { engine, clock: "1+0".parse().ok(), ..against_computer() });
    rig.run("enter e4");
    rig
}

fn press(rig: &mut Rig, codes: &[Code]) {
    for code in codes {
        rig.handle(HostEvent::Key(Key::plain(*code)));
    }
}

#[test]
fn the_clock_stands_while_the_engine_lies_broken() {
    for (cure, plies) in [("key F3", 4), ("key Alt-U", 2)] {
        let mut rig = timed_game(&[2]);
        rig.run("enter d4");
        rig.pass(10 * MINUTE);
        assert_eq!((rig.status().result.as_str(), rig.warnings.len()), ("*", 1));
        rig.run(cure);
        assert_eq!(rig.status().moves.len(), plies);
        rig.pass(2 * MINUTE);
        assert_eq!(rig.status().result, "0-1", "the clock runs again");
    }
}

#[test]
fn a_hint_that_fails_does_not_stop_the_users_clock() {
    let mut rig = timed_game(&[2]);
    rig.run("key F2");
    assert!(rig.warnings[0].starts_with("No hint: "), "{:?}", rig.warnings);
    rig.pass(2 * MINUTE);
    assert_eq!(rig.status().result, "0-1");
}

#[test]
fn a_weak_level_takes_a_moment_unless_it_is_hurried() {
    for hurried in [false, true] {
        let mut rig = Rig::new(Config { scripted: false, ..against_computer() });
        press(&mut rig, &[Code::Char('e'), Code::Char('4'), Code::Enter]);
        rig.pass(Duration::from_millis(350));
        rig.assert_shows("Thinking...");
        if hurried {
            press(&mut rig, &[Code::F(3)]);
        } else {
            rig.pass(Duration::from_millis(600));
        }
        assert_eq!(rig.status().moves.len(), 2);
    }
}

#[test]
fn a_script_is_not_slowed_by_the_pause() {
    let mut rig = Rig::new(against_computer());
    rig.run("enter e4");
    assert_eq!(rig.status().moves.len(), 2);
}

#[test]
fn the_pauses_of_a_long_bullet_game_leave_time_on_the_clock() {
    let mut time_left = TimeLeft { remaining: MINUTE, ..TimeLeft::default() };
    for seed in 0..150 {
        let level = Level::WEAKEST;
        let request = MoveRequest { level, time_left: Some(time_left), seed, game_id: 0 };
        time_left.remaining -= pause_before_move(&Game::default(), request);
    }
    assert!(time_left.remaining > MINUTE / 5, "{time_left:?}");
}
