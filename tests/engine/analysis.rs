//! Several best lines at once, live analysis, and analysis for a set time.

use std::{
    collections::HashSet,
    path::Path,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use cchess::internals::{
    app::core::analysis::{AnalysisState, LiveAnalysis},
    chess::{Game, Legality, Position},
    engine::{
        Analysis, AnalysisRequest, EngineFault, EngineSource, MoveRequest, Score, SharedEngine,
        Unhurried,
        search::{Limits, Searcher},
    },
    host::engines::{HostEngines, Stopwatch},
    pc::job::JobHost,
};

use crate::{
    game, moves, opening,
    support::{eventually, skip},
};

/// White's pawn can take a queen or a rook, and the knight can take a pawn.
const THREE_CAPTURES: &str = "7k/7p/8/2q1r3/3P4/p7/5PPP/1N4K1 w - - 0 1";

fn search(game: &Game, limits: &Limits) -> Analysis {
    Searcher::new(1).search(game, limits, &Unhurried, &mut |_| ()).unwrap().analysis
}

fn analyse(
    engine: &SharedEngine,
    game: &Game,
    request: &AnalysisRequest,
) -> Result<Analysis, EngineFault> {
    engine.lock().analyse(game, request, &Stopwatch::start(), &mut |_| ())
}

fn engines() -> HostEngines {
    HostEngines::new(Path::new("no/such/home"), None)
}

/// This host's clock stands still, so a search goes on until it is stopped.
struct Timeless;

impl JobHost for Timeless {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn wake(&self) {}
}

fn start(engine: &SharedEngine, game: Game) -> (LiveAnalysis, JoinHandle<()>) {
    let (analysis, job) = LiveAnalysis::start(engine, game);
    (analysis, thread::spawn(move || job.run(&Timeless)))
}

fn await_three_lines(live: &mut LiveAnalysis) -> Analysis {
    eventually("three lines at depth 6", || {
        live.poll();
        live.latest().filter(|found| found.depth >= 6 && found.lines().count() == 3).cloned()
    })
}

#[track_caller]
fn assert_distinct_and_legal(analysis: &Analysis, game: &Game) {
    let firsts: HashSet<_> = analysis.lines().map(|line| line.mv).collect();
    assert_eq!(firsts.len(), analysis.lines().count(), "{analysis:?}");
    for line in analysis.lines() {
        let played = Game::from_moves(game.position().clone(), line.moves()).unwrap();
        assert!(played.plies().iter().all(|ply| ply.legality == Legality::Legal), "{line:?}");
    }
}

#[test]
fn the_lines_are_the_best_moves_each_with_the_score_that_it_has_alone() {
    let game = game(THREE_CAPTURES, "");
    let shallow = Limits { depth: 2, ..Limits::default() };
    let mut alone = Vec::new();
    for mv in game.position().legal_moves() {
        let best = search(&game, &Limits { search_moves: vec![mv], ..shallow.clone() }).best;
        alone.push(best.score.centipawns());
    }
    alone.sort_by_key(|score| -score);
    let together = search(&game, &Limits { multi_pv: 3, ..shallow });
    let scores: Vec<_> = together.lines().map(|line| line.score.centipawns()).collect();
    assert_eq!(scores, alone[..3]);
}

#[test]
fn the_lines_are_sound_wherever_the_search_is_stopped() {
    let mut random = fastrand::Rng::with_seed(1987);
    let mut game = Game::default();
    for _ in 0..150 {
        let legal = game.position().legal_moves();
        let Some(mv) = random.choice(&legal) else { break };
        let limits = Limits { multi_pv: 3, nodes: random.u64(1..20_000), ..Limits::default() };
        let analysis = search(&game, &limits);
        assert_distinct_and_legal(&analysis, &game);
        assert!(analysis.lines().map(|line| -line.score.centipawns()).is_sorted(), "{analysis:?}");
        assert!(analysis.depth == 1 || analysis.lines().count() == legal.len().min(3));
        game.play(*mv).unwrap();
    }
}

/// The engine reports as it goes, is let go when the analysis is dropped, and goes on elsewhere.
fn check_live_analysis(engine: &SharedEngine) {
    let (first, second) = (opening("e2e4"), opening("e2e4 e7e5 g1f3 d8h4"));
    let (mut live, job) = start(engine, first.clone());
    assert_distinct_and_legal(&await_three_lines(&mut live), &first);
    drop(live);
    eventually("the job to end", || job.is_finished().then_some(()));

    let (mut live, _job) = start(engine, second.clone());
    let analysis = await_three_lines(&mut live);
    assert_distinct_and_legal(&analysis, &second);
    assert_eq!(analysis.best.mv, moves("f3h4")[0]);
    assert!(analysis.best.score.centipawns() > 500, "{analysis:?}");
}

/// Each castling is analysed alone. The first two positions are of Chess960.
fn check_search_moves(engine: &SharedEngine) {
    for (fen, castling) in [
        ("1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w HBhb - 0 1", "g1b1"),
        ("1r2k2r/pppppppp/8/8/8/8/PPPPPPPP/1R2K2R w HBhb - 0 1", "e1g1"),
        ("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1", "e1c1"),
    ] {
        let setup = fen.parse::<shakmaty::fen::Fen>().unwrap().into_setup();
        let game = Game::new(Position::from_chess960_setup(setup));
        let request = AnalysisRequest::best_line(Duration::from_millis(100));
        let request = AnalysisRequest { search_moves: moves(castling), ..request };
        let analysis = analyse(engine, &game, &request).unwrap();
        assert_eq!(analysis.best.mv, moves(castling)[0]);
        assert_distinct_and_legal(&analysis, &game);
    }
}

#[test]
fn our_engine_analyses() {
    check_live_analysis(&engines().analyst(None));
    check_search_moves(&engines().analyst(None));
}

#[test]
fn stockfish_analyses() {
    let stockfish = Path::new("/usr/games/stockfish");
    if !stockfish.exists() {
        return skip("Stockfish is not installed");
    }
    check_live_analysis(&engines().analyst(Some(stockfish)));
    check_search_moves(&engines().analyst(Some(stockfish)));
}

#[test]
fn a_game_goes_on_during_analysis() {
    let engines = engines();
    let (mut live, _job) = start(&engines.analyst(None), Game::default());
    await_three_lines(&mut live);
    let opponent = engines.opponent(None);
    let reply = thread::spawn(move || {
        opponent.lock().best_move(&opening("a2a3"), MoveRequest::default(), &Unhurried)
    });
    eventually("the computer's move", || reply.is_finished().then_some(()));
    assert!(reply.join().unwrap().is_ok());
    live.poll();
    assert_eq!(*live.state(), AnalysisState::Searching);
}

#[test]
fn live_analysis_says_why_it_has_none() {
    let missing = Path::new("no/such/engine");
    for (program, played) in [(None, "f2f3 e7e5 g2g4 d8h4"), (Some(missing), "")] {
        let (mut live, job) = start(&engines().analyst(program), opening(played));
        job.join().unwrap();
        assert!(live.poll() && live.latest().is_none());
        match (program, live.state()) {
            (None, AnalysisState::Failed(EngineFault::NoMove)) => {}
            (Some(_), AnalysisState::Failed(EngineFault::Missing { .. })) => {}
            (_, state) => panic!("{state:?}"),
        }
    }
}

#[test]
fn analysis_for_a_set_time_gives_the_score_for_the_side_to_move() {
    let game = opening("f2f3 e7e5 g2g4");
    let request = AnalysisRequest::best_line(Duration::from_millis(20));
    let analysis = analyse(&engines().analyst(None), &game, &request).unwrap();
    assert_eq!((analysis.best.mv, analysis.best.score), (moves("d8h4")[0], Score::MateIn(1)));
    assert_eq!(analysis.best.score.for_white(game.position().turn()), Score::MateIn(-1));
}

#[test]
fn each_search_of_one_job_gets_its_own_time() {
    let request = &AnalysisRequest::best_line(Duration::from_millis(40));
    let (engine, control, began) = (engines().analyst(None), Stopwatch::start(), Instant::now());
    for _ in 0..5 {
        engine.lock().analyse(&Game::default(), request, &control, &mut |_| ()).unwrap();
    }
    assert!(began.elapsed() >= 5 * request.time);
}

#[test]
fn a_search_that_is_stopped_at_any_moment_still_has_a_line_for_its_steady_move() {
    let game = game(THREE_CAPTURES, "");
    for nodes in (2000..12_000).step_by(400) {
        let best = search(&game, &Limits { nodes, ..Limits::default() }).best;
        assert!(!best.continuation.is_empty(), "after {nodes} nodes: {best:?}");
    }
}
