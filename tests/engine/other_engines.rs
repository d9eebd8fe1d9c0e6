//! Other engines, sound and broken. The broken ones are shell scripts.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::{Duration, Instant},
};

use cchess::internals::{
    chess::Game,
    engine::{
        AnalysisRequest, BestMove, Control, Engine, EngineFault, Level, MoveRequest, Score,
        Unhurried,
    },
    host::uci_engine::{Patience, UciEngine, installed, position_command},
};
use tempfile::TempDir;

use crate::{moves, opening, support::skip};

struct Fake {
    folder: TempDir,
    engine: UciEngine,
}

impl Fake {
    /// An engine that greets properly, logs what it hears and runs `on_go` for `go`.
    fn new(on_go: &str) -> Self {
        Self::from_script(&format!(
            r#"while read -r line; do echo "$line" >> heard; case $line in
                uci) printf 'option name MultiPV type spin default 1 min 1 max 9\noption name OwnBook type check default true\noption name UCI_Elo type spin default 1 min 1000 max 2400\r\nuciok\r\n';;
                isready) echo readyok;;
                go*) {on_go};;
                stop) [ -e obeys ] && echo bestmove a2a3;;
            esac; done"#
        ))
    }

    fn from_script(body: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let text = format!("#!/bin/sh\necho $$ >> pids\n{body}\n");
        fs::write(folder.path().join("text"), text).unwrap();
        // A file that this process wrote could still be open in another test's fork.
        let mut install = Command::new("install");
        assert!(install.args(["text", "fake"]).current_dir(&folder).status().unwrap().success());
        Self { engine: UciEngine::new(&folder.path().join("fake")), folder }
    }

    fn impatient(self) -> Self {
        Self { engine: self.engine.with_patience(patience(1500)), ..self }
    }

    fn ask(&mut self) -> Result<BestMove, EngineFault> {
        self.engine.best_move(&Game::default(), MoveRequest::default(), &Unhurried)
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

fn patience(millis: u64) -> Patience {
    Patience { starting: Duration::from_millis(millis), running: Duration::from_millis(millis) }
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
    let expected = BestMove { mv: moves("e2e4")[0], score: Some(Score::Centipawns(-12)) };
    assert_eq!([fake.ask(), fake.ask()], [Ok(expected), Ok(expected)]);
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
    let time_left = Some(cchess::internals::engine::TimeLeft {
        remaining: Duration::MAX,
        ..Default::default()
    });
    let request = MoveRequest { level: Level::FULL, time_left, ..MoveRequest::default() };
    let best = fake.engine.best_move(&Game::default(), request, &Now).unwrap();
    assert_eq!(best.mv, moves("a2a3")[0]);
}

#[test]
fn a_missing_engine_is_named() {
    for path in ["/no/such/engine", "no-such-engine", "/", ""] {
        let fault = UciEngine::new(Path::new(path)).start().unwrap_err();
        assert!(matches!(&fault, EngineFault::Missing { engine, .. } if engine == path), "{fault}");
    }
}

#[test]
fn a_crashed_engine_is_reported_and_started_again() {
    let mut fake = Fake::new("[ -e once ] || { touch once; exit 3; }; echo bestmove d2d4");
    assert!(matches!(fake.ask(), Err(EngineFault::Crashed { .. })));
    assert_eq!(fake.ask().unwrap().mv, moves("d2d4")[0]);
}

#[test]
fn an_engine_runs_in_its_own_folder_even_when_named_by_a_link() {
    let mut fake = Fake::new("echo bestmove $(cat beside)");
    fs::write(fake.folder.path().join("beside"), "g2g3").unwrap();
    assert_eq!(fake.ask().unwrap().mv, moves("g2g3")[0]);

    let elsewhere = TempDir::new().unwrap();
    let link = elsewhere.path().join("link");
    std::os::unix::fs::symlink(fake.folder.path().join("fake"), &link).unwrap();
    fake.engine = UciEngine::new(&link);
    assert_eq!(fake.ask().unwrap().mv, moves("g2g3")[0]);
}

#[test]
fn the_last_words_of_a_crashed_engine_are_quoted_as_text() {
    for (dying, expected) in [
        (r"printf 'one\nno \033[2Jnet.bin\n\n' >&2; echo bye", Some("no [2Jnet.bin")),
        ("echo info string ERROR: no network; echo info depth 1", Some("ERROR: no network")),
        ("echo cannot open book.bin", Some("cannot open book.bin")),
        ("echo info depth 1", None),
    ] {
        let fault = Fake::new(&format!("{dying}; exit 1")).ask().unwrap_err();
        let EngineFault::Crashed { last_words, .. } = &fault else { panic!("{fault}") };
        assert_eq!(last_words.as_deref(), expected);
        assert!(fault.to_string().contains(expected.unwrap_or("crashed")));
    }
}

#[test]
fn each_game_is_announced_once_and_the_engines_own_book_is_switched_off() {
    let mut fake = Fake::new("echo bestmove e2e4");
    for game_id in [1, 1, 2] {
        let request = MoveRequest { game_id, ..MoveRequest::default() };
        fake.engine.best_move(&Game::default(), request, &Unhurried).unwrap();
    }
    let heard = fake.file("heard");
    assert!(heard.starts_with("uci\nsetoption name OwnBook value false\n"), "{heard}");
    let commands = heard.lines().filter_map(|line| line.split(' ').next());
    let commands: Vec<_> = commands.filter(|word| *word != "setoption").collect();
    let turn = "isready position go";
    assert_eq!(commands.join(" "), format!("uci ucinewgame {turn} {turn} ucinewgame {turn}"));
}

#[test]
fn the_late_answer_to_a_cancelled_search_is_not_taken_for_the_next_move() {
    /// It cancels once the engine has begun to search.
    struct TakenBack(PathBuf);
    impl Control for TakenBack {
        fn should_stop(&self) -> bool {
            self.0.exists()
        }
        fn is_cancelled(&self) -> bool {
            self.0.exists()
        }
        fn elapsed(&self) -> Duration {
            Duration::ZERO
        }
    }
    let mut fake = Fake::new("if [ -e obeys ]; then echo bestmove h2h3; else touch obeys; fi");
    let control = TakenBack(fake.folder.path().join("obeys"));
    let cancelled = fake.engine.best_move(&Game::default(), MoveRequest::default(), &control);
    assert_eq!(cancelled, Err(EngineFault::Cancelled));
    assert_eq!(fake.ask().unwrap().mv, moves("h2h3")[0]);
    assert_eq!(fake.file("pids").lines().count(), 1);
}

#[test]
fn the_programs_in_the_users_folder_are_found_once_each_and_none_is_run() {
    let fake = Fake::new(":");
    let folder = fake.folder.path();
    std::os::unix::fs::symlink("fake", folder.join("same")).unwrap();
    fs::create_dir(folder.join("networks")).unwrap();
    let found = installed(folder);
    let own: Vec<_> = found.iter().filter(|path| path.starts_with(folder)).collect();
    assert_eq!(own, [&folder.join("fake")]);
    assert!(!folder.join("pids").exists());
}

#[test]
fn stockfish_is_found() {
    let stockfish = PathBuf::from("/usr/games/stockfish");
    if !stockfish.exists() {
        return skip("Stockfish is not installed");
    }
    assert_eq!(installed(Path::new("/no/such/folder"))[0], stockfish);
}

#[test]
fn analysis_keeps_only_what_is_legal_exact_and_asked_for() {
    let mut fake = Fake::new(
        "echo info depth 1 multipv 1 score cp 5 pv d2d4
         echo info depth 1 multipv 2 score cp 3 pv e2e4
         echo info depth 2 multipv 1 score cp 40 pv e2e4 e7e5 e4e5 g8f6
         echo info depth 3 multipv 1 score cp 900 lowerbound pv h2h4
         echo info depth 3 multipv 1 score cp 900 pv e2e5
         echo info depth 3 multipv 3 score cp 900 pv h2h3
         echo info string score cp 900 pv a2a3
         echo bestmove e2e4",
    );
    let request =
        &AnalysisRequest { lines: 2, ..AnalysisRequest::best_line(Duration::from_secs(60)) };
    let mut reports = 0;
    let analysis =
        fake.engine.analyse(&Game::default(), request, &Unhurried, &mut |_| reports += 1);
    let analysis = analysis.unwrap();
    let lines: Vec<_> = analysis.lines().map(|line| (line.score, line.moves().collect())).collect();
    let expected =
        [(Score::Centipawns(40), moves("e2e4 e7e5")), (Score::Centipawns(5), moves("d2d4"))];
    assert_eq!((analysis.depth, reports, &lines[..]), (2, 3, &expected[..]));
    let heard = fake.file("heard");
    assert!(heard.contains("MultiPV value 2\n") && heard.contains("LimitStrength value false"));

    let mut mute = Fake::new("echo bestmove e2e4");
    let fault = mute.engine.analyse(&Game::default(), request, &Unhurried, &mut |_| ());
    assert_eq!(fault, Err(EngineFault::NoAnalysis { engine: "fake".into() }));
}

#[test]
fn an_illegal_move_is_reported() {
    for (answer, quoted) in
        [("e2e5", "e2e5"), ("(none)", "(none)"), ("", ""), ("\\033[2J\\377", "[2J")]
    {
        let fault = Fake::new(&format!("printf 'bestmove {answer}\\n'")).ask();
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
                assert!(matches!(fake.ask(), Err(EngineFault::Hung { .. })));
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
    let mut engine = UciEngine::new(Path::new("stockfish")).with_patience(patience(60_000));
    let request = MoveRequest { level: Level::FULL, ..MoveRequest::default() };
    let best = engine.best_move(&opening("f2f3 e7e5 g2g4"), request, &Unhurried);
    assert_eq!(best, Ok(BestMove { mv: moves("d8h4")[0], score: Some(Score::MateIn(1)) }));
}
