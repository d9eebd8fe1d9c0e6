//! The search has a thread of its own, so that commands can be read meanwhile.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    thread,
    time::{Duration, Instant},
};

use shakmaty::Position as _;

use super::{
    command::{Go, UciOption},
    complain,
    error::{PositionError, UciError},
    say,
};
use crate::{
    chess::{Game, Move},
    engine::{
        Book, Budget, Control, Level, perft,
        search::{Limits, SearchResult, Searcher},
    },
};

pub enum QueuedCommand {
    NewGame,
    Set(UciOption),
    Position(Result<Box<Game>, PositionError>),
    Go(Go),
    Perft(u32),
}

/// Commands are numbered from 1 as they are queued. Each request holds the last number that it
/// applies to.
#[derive(Default)]
pub struct StopRequests {
    stopped: AtomicU64,
    /// No `stop` need be waited for: another `go` has come, or the input has ended.
    superseded: AtomicU64,
}

impl StopRequests {
    pub fn stop_up_to(&self, number: u64) {
        self.stopped.fetch_max(number, Ordering::Release);
    }

    pub fn supersede_up_to(&self, number: u64) {
        self.superseded.fetch_max(number, Ordering::Release);
    }
}

struct CommandControl<'a> {
    stops: &'a StopRequests,
    number: u64,
    began: Instant,
    infinite: bool,
}

impl Control for CommandControl<'_> {
    fn should_stop(&self) -> bool {
        let applies = |request: &AtomicU64| request.load(Ordering::Acquire) >= self.number;
        applies(&self.stops.stopped) || (self.infinite && applies(&self.stops.superseded))
    }

    fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

pub struct SearchThread {
    game: Result<Box<Game>, PositionError>,
    searcher: Option<Searcher>,
    megabytes: usize,
    level: Level,
    multi_pv: usize,
    book: Book,
}

impl SearchThread {
    pub fn new() -> Self {
        Self {
            game: Ok(Box::default()),
            searcher: None,
            megabytes: Searcher::DEFAULT_MEGABYTES,
            level: Level::FULL,
            multi_pv: 1,
            book: Book::default(),
        }
    }

    pub fn run(&mut self, command: QueuedCommand, number: u64, stops: &StopRequests) {
        let control = CommandControl { stops, number, began: Instant::now(), infinite: false };
        match command {
            QueuedCommand::NewGame => self.forget(),
            QueuedCommand::Set(UciOption::Hash(megabytes)) => {
                self.megabytes = megabytes;
                self.forget();
            }
            QueuedCommand::Set(UciOption::Level(level)) => self.level = level,
            QueuedCommand::Set(UciOption::MultiPv(lines)) => self.multi_pv = lines,
            QueuedCommand::Set(UciOption::OwnBook(on)) => {
                self.book = if on { Book::built_in() } else { Book::default() };
            }
            QueuedCommand::Position(game) => self.game = game,
            QueuedCommand::Perft(depth) => match self.divide(depth, &control) {
                Ok(total) => say(format_args!("\nNodes searched: {total}")),
                Err(why) => complain(&why),
            },
            QueuedCommand::Go(go) => {
                let control = CommandControl { infinite: go.infinite, ..control };
                let answer = match self.best_move(go, &control) {
                    Ok(mv) => mv.to_string(),
                    Err(why) => {
                        complain(&why);
                        "0000".to_owned()
                    }
                };
                while control.infinite && !control.should_stop() {
                    thread::park();
                }
                say(format_args!("bestmove {answer}"));
            }
        }
    }

    fn forget(&mut self) {
        // The old table goes first, so that there are never two.
        self.searcher = None;
        self.searcher = Some(Searcher::new(self.megabytes));
    }

    /// Prints the count after each legal move, and returns the total.
    fn divide(&self, depth: u32, control: &CommandControl) -> Result<u64, UciError> {
        let game = self.game.as_ref().map_err(Clone::clone)?;
        let chess = game.position().rules().map_err(PositionError::from)?;
        let Some(rest) = depth.checked_sub(1) else { return Ok(1) };
        let mut total = 0;
        for mv in chess.legal_moves() {
            let mut child = chess.clone();
            child.play_unchecked(mv);
            let count = perft(&child, rest, control).ok_or(UciError::PerftStopped)?;
            say(format_args!("{}: {count}", Move::from(mv)));
            total += count;
        }
        Ok(total)
    }

    fn best_move(&mut self, go: Go, control: &CommandControl) -> Result<Move, UciError> {
        let game = self.game.as_ref().map_err(Clone::clone)?;
        let seed = fastrand::u64(..);
        let analyses = go.infinite || !go.limits.search_moves.is_empty();
        if !analyses && let Some(mv) = self.book.choose(game, seed) {
            return Ok(mv);
        }

        let clock = go.time_left.get(game.position().turn()).map(Budget::from);
        let budget = match go.limits.budget.into_iter().chain(clock).reduce(Budget::min) {
            _ if go.infinite => None,
            None if go.limits == Limits::default() => Some(self.level.budget(None)),
            budget => budget,
        };
        let Limits { depth, handicap, .. } = self.level.limits(seed);
        let limits = Limits {
            depth: depth.min(go.limits.depth),
            budget,
            multi_pv: self.multi_pv,
            handicap,
            ..go.limits
        };

        let searcher = self.searcher.get_or_insert_with(|| Searcher::new(self.megabytes));
        let mut reported = 0;
        let found = searcher.search(game, &limits, control, &mut |found| {
            reported = found.nodes;
            report(found, &limits);
        })?;
        if found.nodes != reported {
            report(&found, &limits);
        }
        Ok(found.analysis.best.mv)
    }
}

/// Prints an `info` line for each principal variation.
fn report(found: &SearchResult, limits: &Limits) {
    let SearchResult { analysis, selective_depth, nodes, elapsed, hash_full } = found;
    let rate = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    for (line, number) in analysis.lines().zip(1..) {
        let numbered =
            if limits.multi_pv > 1 { format!(" multipv {number}") } else { String::new() };
        let moves: Vec<String> = line.moves().map(|mv| mv.to_string()).collect();
        say(format_args!(
            "info depth {} seldepth {selective_depth}{numbered} score {} nodes {nodes} nps {rate} \
             hashfull {hash_full} time {} pv {}",
            analysis.depth,
            line.score,
            elapsed.as_millis(),
            moves.join(" ")
        ));
    }
}
