//! `cchess annotate` against Stockfish, on games between weak players:
//! `cargo bench --bench annotate [-- GAMES]`. It needs Debian's `stockfish`, whose opinions take
//! most of the time. They are kept in Cargo's build folder for the next run.

use std::{
    collections::BTreeMap,
    env, fs,
    path::Path,
    process::{Command, ExitCode},
    time::Duration,
};

use cchess::internals::{
    app::core::library::{Eval, MoveTree, NodeId, review::Judgement},
    chess::Game,
    engine::{BuiltInEngine, Engine, Level, MoveRequest, Score, Unhurried},
    formats::{GameRecord, read_all, to_pgn},
    host::uci_engine::{Process, position_command},
};

const USUAL_GAMES: u64 = 50;
const MAX_PLIES: usize = 100;
const MOVETIME_MS: &str = "50";
/// A fixed depth gives the same verdicts however busy the machine is.
const STOCKFISH_DEPTH: u8 = 14;
const PATIENCE: Duration = Duration::from_secs(120);

/// An opinion has White's winning chances in a position, and the best move.
type Opinion = (f64, String);

/// The three weakest levels play each other, with no book.
fn weak_game(seed: u64) -> Game {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut players =
        [(); 2].map(|()| (Level::new(dice.u8(1..=3)).unwrap(), BuiltInEngine::default()));
    let mut game = Game::default();
    while game.plies().len() < MAX_PLIES && game.position().outcome().is_none() {
        let (level, engine) = &mut players[game.plies().len() % 2];
        let request = MoveRequest { level: *level, seed: dice.u64(..), ..MoveRequest::default() };
        let best = engine.best_move(&game, request, &Unhurried).unwrap();
        game.play(best.mv).unwrap();
    }
    game
}

fn ask(stockfish: &Process, game: &Game) -> Opinion {
    stockfish.send(&position_command(game));
    stockfish.send(&format!("go depth {STOCKFISH_DEPTH}"));
    let mut score = None;
    loop {
        let line = stockfish.receive(PATIENCE).expect("Stockfish should answer");
        let words: Vec<&str> = line.split_whitespace().collect();
        if let ["bestmove", best, ..] = words[..] {
            let turn = game.position().turn();
            let eval = Eval::from_score(score.expect("Stockfish should give a score"), turn);
            return (eval.winning_chances(turn), best.to_owned());
        }
        for three in words.windows(3) {
            match *three {
                ["score", "cp", value] => score = Some(Score::Centipawns(value.parse().unwrap())),
                ["score", "mate", moves] => score = Some(Score::MateIn(moves.parse().unwrap())),
                _ => {}
            }
        }
    }
}

/// Asks about every position from the end backwards, and returns the opinions in the game's order.
fn opinions_of(stockfish: &Process, game: &Game) -> Vec<Opinion> {
    stockfish.send("ucinewgame");
    let mut game = game.clone();
    let mut opinions = Vec::new();
    for plies in (0..=game.plies().len()).rev() {
        game.truncate(plies);
        opinions.push(ask(stockfish, &game));
    }
    opinions.reverse();
    opinions
}

fn verdicts_of_stockfish(games: &[Game]) -> Vec<Option<Judgement>> {
    let stockfish = Process::spawn(Command::new("/usr/games/stockfish")).unwrap();
    let file = format!("{}/stockfish-depth-{STOCKFISH_DEPTH}.json", env!("CARGO_TARGET_TMPDIR"));
    let mut kept: BTreeMap<String, Vec<Opinion>> =
        serde_json::from_slice(&fs::read(&file).unwrap_or_default()).unwrap_or_default();
    let mut verdicts = Vec::new();
    for game in games {
        let opinions =
            kept.entry(position_command(game)).or_insert_with(|| opinions_of(&stockfish, game));
        for (ply, played) in game.moves().enumerate() {
            let ((before, best), (after, _)) = (&opinions[ply], &opinions[ply + 1]);
            let loss = game.position_after(ply).turn().fold_wb(before - after, after - before);
            let is_best = *best == played.to_string();
            verdicts.push(if is_best { None } else { Judgement::of_loss(loss) });
        }
        fs::write(&file, serde_json::to_vec(&kept).unwrap()).unwrap();
    }
    verdicts
}

fn our_verdicts(games: &[Game]) -> Vec<Option<Judgement>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weak.pgn");
    let pgn: String = games.iter().map(|game| to_pgn(&GameRecord::from_game(game))).collect();
    fs::write(&path, pgn).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_cchess"));
    let run = command.args(["annotate", "--movetime", MOVETIME_MS]).arg(path).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let mut verdicts = Vec::new();
    for game in read_all(Path::new("out.pgn"), &run.stdout) {
        let record = game.record.unwrap();
        let tree = MoveTree::new(record.start, &record.items);
        let moves = tree.line_from(NodeId::ROOT).skip(1);
        verdicts.extend(moves.map(|id| Judgement::of_nags(tree.node(id).nags())));
    }
    verdicts
}

fn main() -> ExitCode {
    let count = env::args().find_map(|word| word.parse().ok()).unwrap_or(USUAL_GAMES);
    let games: Vec<Game> = (0..count).map(weak_game).collect();
    let ours = our_verdicts(&games);
    let theirs = verdicts_of_stockfish(&games);
    assert_eq!(ours.len(), theirs.len());

    let blunder = Some(Judgement::Blunder);
    let (mut real, mut marked, mut agreed, mut claimed, mut sound) = (0, 0, 0, 0, 0);
    for (our, their) in ours.iter().zip(&theirs) {
        real += u32::from(*their == blunder);
        marked += u32::from(*their == blunder && our.is_some());
        agreed += u32::from(*their == blunder && *our == blunder);
        claimed += u32::from(*our == blunder);
        sound += u32::from(*our == blunder && their.is_none());
    }
    let percent = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole);
    println!("{count} games, {} moves, {MOVETIME_MS} ms a move", ours.len());
    println!(
        "Stockfish at depth {STOCKFISH_DEPTH} finds {real} blunders: {:.1}% are marked, {:.1}% as blunders",
        percent(marked, real),
        percent(agreed, real)
    );
    println!(
        "of {claimed} blunder marks, {:.1}% are on moves that it finds sound",
        percent(sound, claimed)
    );
    let holds = percent(marked, real) >= 90.0 && percent(sound, claimed) <= 10.0;
    println!("{}: at least 90% marked, and at most 10% sound", if holds { "ok" } else { "MISSED" });
    ExitCode::from(u8::from(!holds))
}
