//! The engine plays itself, and the games are kept for the tuner.

use std::{
    fs::{self, OpenOptions},
    io::Write as _,
};

use cchess::internals::{
    chess::{Game, Move},
    engine::{
        Unhurried,
        search::{Handicap, Limits, Searcher},
    },
};

/// Each line of the file is one game: its result, and then each move with its score.
const GAMES_FILE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/self-play.txt");
const NODES_A_MOVE: u64 = 1_500;
/// The first moves are whimsical, so that the games differ.
pub const WHIMSICAL_PLIES: usize = 10;
const WHIM: u16 = 200;
/// A lead of this many centipawns counts as a win.
const DECISIVE: i32 = 1_000;
/// After this many plies in a row with a level score, the game counts as drawn.
const DEAD_PLIES: usize = 16;
const LEVEL: i32 = 4;

pub struct PlayedGame {
    /// Each move comes with the score of its search, in centipawns for White.
    pub moves: Vec<(Move, i32)>,
    /// These are White's points.
    pub result: f32,
}

impl PlayedGame {
    fn to_line(&self) -> String {
        let moves: Vec<_> = self.moves.iter().map(|(mv, score)| format!("{mv}:{score}")).collect();
        format!("{} {}\n", self.result, moves.join(" "))
    }

    fn from_line(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let result = words.next()?.parse().ok()?;
        let mut moves = Vec::new();
        for word in words {
            let (mv, score) = word.split_once(':')?;
            moves.push((mv.parse().ok()?, score.parse().ok()?));
        }
        Some(Self { moves, result })
    }
}

/// Adds that many games to the file.
pub fn play(games: usize) -> Result<(), String> {
    let cannot_write = |error| format!("cannot write {GAMES_FILE}: {error}");
    let mut file =
        OpenOptions::new().create(true).append(true).open(GAMES_FILE).map_err(cannot_write)?;
    let mut seeds = fastrand::Rng::new();
    for _ in 0..games {
        let line = play_one(&mut seeds)?.to_line();
        // One write for each game lets several copies share the file.
        file.write_all(line.as_bytes()).map_err(cannot_write)?;
    }
    Ok(())
}

/// Returns the newest games of the file, oldest first.
pub fn newest(games: usize) -> Result<Vec<PlayedGame>, String> {
    let text = fs::read_to_string(GAMES_FILE)
        .map_err(|error| format!("cannot read {GAMES_FILE}, which `selfplay` writes: {error}"))?;
    let older = text.lines().count().saturating_sub(games);
    let read = |(index, line): (usize, &str)| {
        PlayedGame::from_line(line).ok_or(format!("{GAMES_FILE}:{}: this is not a game", index + 1))
    };
    text.lines().enumerate().skip(older).map(read).collect()
}

fn play_one(seeds: &mut fastrand::Rng) -> Result<PlayedGame, String> {
    let mut searcher = Searcher::compact();
    let mut game = Game::default();
    let mut moves = Vec::new();
    let mut level_for = 0;
    let result = loop {
        if let Some(outcome) = game.position().outcome().or_else(|| game.claimable_draw()) {
            break outcome.winner.map_or(0.5, |winner| winner.fold_wb(1.0, 0.0));
        }
        let whim = if moves.len() < WHIMSICAL_PLIES { WHIM } else { 0 };
        let handicap = Handicap { whim, seed: seeds.u64(..), ..Handicap::default() };
        let limits = Limits { nodes: NODES_A_MOVE, handicap, ..Limits::default() };
        let found = searcher.search(&game, &limits, &Unhurried, &mut |_| ());
        let best = found.map_err(|fault| fault.to_string())?.analysis.best;
        let score = best.score.for_white(game.position().turn()).centipawns();
        if score.abs() > DECISIVE {
            break f32::from(score > 0);
        }
        level_for = if score.abs() <= LEVEL { level_for + 1 } else { 0 };
        if level_for >= DEAD_PLIES {
            break 0.5;
        }
        game.play(best.mv).map_err(|why| why.to_string())?;
        moves.push((best.mv, score));
    };
    Ok(PlayedGame { moves, result })
}
