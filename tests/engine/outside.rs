//! Outside engines, sound and broken. The broken ones are shell scripts.

use std::{
    fs,
    path::Path,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use cchess::internals::{
    chess::Game,
    engine::{Control, EngineFault, Level, Request, Score, Thinker, Thought, Unhurried},
    host::outside_engine::{OutsideEngine, position_command},
};
use tempfile::TempDir;

use crate::{moves, opening, support::skip};

struct Fake {
    folder: TempDir,
    engine: OutsideEngine,
}

impl Fake {
    /// An engine that greets properly, logs what it hears and runs `on_go` for `go`.
    fn new(on_go: &str) -> Self {
        Self::from_script(&format!(
            r#"while read -r line; do echo "$line" >> heard; case $line in
                uci) printf 'option name UCI_Elo type spin default 1 min 1000 max 2400\r\nuciok\r\n';;
                isready) echo readyok;;
                go*) {on_go};;
                stop) [ -e obeys ] && echo bestmove a2a3;;
            esac; done"#
        ))
    }

    fn from_script(body: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let text =
            format!("#!/bin/sh\ncd '{}'; echo $$ >> pids\n{body}\n", folder.path().display());
        fs::write(folder.path().join("text"), text).unwrap();
        // A file that this process wrote could still be open in another test's fork.
        let mut install = Command::new("install");
        assert!(install.args(["text", "fake"]).current_dir(&folder).status().unwrap().success());
        Self { engine: OutsideEngine::new(&folder.path().join("fake")), folder }
    }

    fn impatient(self) -> Self {
        Self { engine: self.engine.with_patience(Duration::from_millis(1500)), ..self }
    }

    fn think(&mut self) -> Result<Thought, EngineFault> {
        self.engine.think(&Game::default(), Request::default(), &Unhurried)
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

fn assert_all_end(pids: &str) {
    let deadline = Instant::now() + Duration::from_secs(20);
    for pid in pids.lines() {
        let is_running = |stat: String| !stat.contains(") Z ");
        while fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(is_running) {
            assert!(Instant::now() < deadline, "process {pid} was left behind");
            thread::sleep(Duration::from_millis(10));
        }
    }
}

#[test]
fn a_sound_engine_gets_the_level_and_gives_move_and_score() {
    let mut fake =
        Fake::new("echo info depth 3 score cp -12 pv e2e4; echo bestmove e2e4 ponder e7e5");
    let expected = Thought { mv: moves("e2e4")[0], score: Some(Score::Centipawns(-12)) };
    assert_eq!([fake.think(), fake.think()], [Ok(expected), Ok(expected)]);
    let heard = fake.file("heard");
    assert!(heard.contains("UCI_LimitStrength value true\nsetoption name UCI_Elo value 1400\n"));
    let pids = fake.file("pids");
    assert_eq!(pids.lines().count(), 1, "one process plays all the moves");
    drop(fake.engine);
    assert_all_end(&pids);
}

#[test]
fn move_now_sends_stop() {
    struct Now;
    impl Control for Now {
        fn should_stop(&self) -> bool {
            true
        }
        fn elapsed(&self) -> Duration {
            Duration::ZERO
        }
    }
    let mut fake = Fake::new("touch obeys");
    let clocks =
        Some(cchess::internals::engine::Clocks { remaining: Duration::MAX, ..Default::default() });
    let request = Request { level: Level::FULL, clocks, seed: 0 };
    let thought = fake.engine.think(&Game::default(), request, &Now).unwrap();
    assert_eq!(thought.mv, moves("a2a3")[0]);
}

#[test]
fn a_missing_engine_is_named() {
    for path in ["/no/such/engine", "no-such-engine", "/", ""] {
        let fault = OutsideEngine::new(Path::new(path)).start().unwrap_err();
        assert!(matches!(&fault, EngineFault::Missing { engine, .. } if engine == path), "{fault}");
    }
}

#[test]
fn a_crashed_engine_is_reported_and_started_again() {
    let mut fake = Fake::new("[ -e once ] || { touch once; exit 3; }; echo bestmove d2d4");
    assert!(matches!(fake.think(), Err(EngineFault::Crashed { .. })));
    assert_eq!(fake.think().unwrap().mv, moves("d2d4")[0]);
}

#[test]
fn an_illegal_move_is_reported() {
    for (answer, quoted) in
        [("e2e5", "e2e5"), ("(none)", "(none)"), ("", ""), ("\\033[2J\\377", "[2J")]
    {
        let fault = Fake::new(&format!("printf 'bestmove {answer}\\n'")).think();
        assert_eq!(
            fault,
            Err(EngineFault::IllegalMove { engine: "fake".into(), mv: quoted.into() })
        );
    }
}

#[test]
fn a_hung_or_flooding_engine_is_ended_with_its_children() {
    let fakes = [
        Fake::from_script("trap '' TERM HUP; sleep 600 & echo $! >> pids; wait"),
        Fake::from_script("exec yes"),
        Fake::from_script("exec cat /dev/zero"),
        Fake::new(":"),
        Fake::new("exec yes info depth 1"),
    ];
    thread::scope(|scope| {
        for mut fake in fakes.map(Fake::impatient) {
            scope.spawn(move || {
                assert!(matches!(fake.think(), Err(EngineFault::Hung { .. })));
                assert_all_end(&fake.file("pids"));
            });
        }
    });
}

#[test]
fn the_engine_hears_only_of_legal_moves() {
    assert_eq!(position_command(&opening("e2e4 e7e5")), "position startpos moves e2e4 e7e5");
    assert_eq!(
        position_command(&opening("e2e5 g8f6")),
        "position fen rnbqkbnr/pppppppp/8/4P3/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1 moves g8f6"
    );
}

#[test]
fn stockfish_plays() {
    if !Path::new("/usr/games/stockfish").exists() {
        return skip("Stockfish is not installed");
    }
    let mut engine =
        OutsideEngine::new(Path::new("stockfish")).with_patience(Duration::from_secs(60));
    let request = Request { level: Level::FULL, ..Request::default() };
    let thought = engine.think(&opening("f2f3 e7e5 g2g4"), request, &Unhurried);
    assert_eq!(thought, Ok(Thought { mv: moves("d8h4")[0], score: Some(Score::MateIn(1)) }));
}
