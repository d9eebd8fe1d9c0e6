//! The thread that thinks, so that commands can be read meanwhile.

use std::{
    fmt::Write as _,
    sync::atomic::{AtomicU64, Ordering},
    thread,
    time::{Duration, Instant},
};

use shakmaty::Position as _;

use super::{
    command::{Go, Setting},
    say,
};
use crate::{
    chess::{Game, Move},
    engine::{
        Book, Budget, Control, Level, perft,
        search::{Finding, Limits, Searcher},
    },
};

pub enum Task {
    NewGame,
    Set(Setting),
    Position(Result<Box<Game>, String>),
    Go(Go),
    Perft(u32),
}

/// Tasks are numbered from 1 as they are read. Each mark is the last number that an order applies to.
#[derive(Default)]
pub struct Marks {
    pub stopped: AtomicU64,
    /// No `stop` need be waited for: another `go` has come, or the input has ended.
    pub superseded: AtomicU64,
}

struct Watch<'a> {
    marks: &'a Marks,
    number: u64,
    began: Instant,
    endless: bool,
}

impl Control for Watch<'_> {
    fn should_stop(&self) -> bool {
        let applies = |mark: &AtomicU64| mark.load(Ordering::Acquire) >= self.number;
        applies(&self.marks.stopped) || (self.endless && applies(&self.marks.superseded))
    }

    fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

pub struct Worker {
    game: Result<Box<Game>, String>,
    searcher: Option<Searcher>,
    megabytes: usize,
    level: Level,
    book: Book,
}

impl Worker {
    pub fn new() -> Self {
        Self {
            game: Ok(Box::default()),
            searcher: None,
            megabytes: Searcher::DEFAULT_MEGABYTES,
            level: Level::FULL,
            book: Book::default(),
        }
    }

    pub fn run(&mut self, task: Task, number: u64, marks: &Marks) {
        let watch = Watch { marks, number, began: Instant::now(), endless: false };
        match task {
            Task::NewGame => self.forget(),
            Task::Set(Setting::Hash(megabytes)) => {
                self.megabytes = megabytes;
                self.forget();
            }
            Task::Set(Setting::Level(level)) => self.level = level,
            Task::Set(Setting::OwnBook(on)) => {
                self.book = if on { Book::built_in() } else { Book::default() };
            }
            Task::Position(game) => self.game = game,
            Task::Perft(depth) => match self.count(depth, &watch) {
                Ok(total) => say(format_args!("\nNodes searched: {total}")),
                Err(why) => say(format_args!("info string {why}")),
            },
            Task::Go(go) => {
                let watch = Watch { endless: go.infinite, ..watch };
                let answer = self.choose(go, &watch).unwrap_or_else(|why| {
                    say(format_args!("info string {why}"));
                    "0000".to_owned()
                });
                while watch.endless && !watch.should_stop() {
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

    fn count(&self, depth: u32, watch: &Watch) -> Result<u64, String> {
        let game = self.game.as_ref().map_err(|why| refused(why))?;
        let chess = game.position().rules().map_err(|why| why.to_string())?;
        let Some(rest) = depth.checked_sub(1) else { return Ok(1) };
        let count_after = |mv| {
            let mut child = chess.clone();
            child.play_unchecked(mv);
            let count = perft(&child, rest, watch).ok_or("perft was stopped")?;
            say(format_args!("{}: {count}", Move::from(mv)));
            Ok(count)
        };
        chess.legal_moves().into_iter().map(count_after).sum()
    }

    /// What follows `bestmove`.
    fn choose(&mut self, go: Go, watch: &Watch) -> Result<String, String> {
        let game = self.game.as_ref().map_err(|why| refused(why))?;
        let seed = fastrand::u64(..);
        let analyses = go.infinite || !go.limits.among.is_empty();
        if let Some(mv) = self.book.choose(game, seed).filter(|_| !analyses) {
            return Ok(mv.to_string());
        }

        let clock = go.clocks.get(game.position().turn()).map(Budget::from);
        let budget = match go.limits.budget.into_iter().chain(clock).reduce(Budget::min) {
            _ if go.infinite => None,
            None if go.limits == Limits::default() => Some(self.level.budget(None)),
            budget => budget,
        };
        let Limits { depth, handicap, .. } = self.level.limits(seed);
        let limits = Limits { depth: depth.min(go.limits.depth), budget, handicap, ..go.limits };

        let searcher = self.searcher.get_or_insert_with(|| Searcher::new(self.megabytes));
        let mut reported = 0;
        let found = searcher.search(game, &limits, watch, &mut |found| {
            reported = found.nodes;
            report(found);
        });
        let found = found.map_err(|fault| fault.to_string())?;
        if found.nodes != reported {
            report(&found);
        }
        Ok(found.best.to_string())
    }
}

pub fn refused(why: &str) -> String {
    format!("the position is refused: {why}")
}

fn report(found: &Finding) {
    let Finding { best, score, depth, deepest, nodes, elapsed, permille_full, .. } = found;
    let rate = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let mut line = format!(
        "info depth {depth} seldepth {deepest} score {score} nodes {nodes} nps {rate} \
         hashfull {permille_full} time {} pv {best}",
        elapsed.as_millis()
    );
    for mv in &found.sequel {
        write!(line, " {mv}").ok();
    }
    say(line);
}
