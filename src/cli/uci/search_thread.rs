//! The search has a thread of its own, so that commands can be read meanwhile.

use std::{thread, time::Duration};

use shakmaty::Position as _;

use super::{
    command::{Go, SearchMode, UciOption},
    complain,
    control::{CommandControl, Interruptions},
    error::{PositionError, UciError},
    helpers::with_helpers,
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

pub struct SearchThread {
    game: Result<Box<Game>, PositionError>,
    searcher: Option<Searcher>,
    megabytes: usize,
    level: Level,
    multi_pv: usize,
    book: Book,
    threads: usize,
    /// The other program wants to know which reply is expected, so that it can have us ponder.
    may_ponder: bool,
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
            threads: 1,
            may_ponder: false,
        }
    }

    pub fn run(&mut self, command: QueuedCommand, number: u64, interruptions: &Interruptions) {
        let control = |mode| CommandControl::new(interruptions, number, mode);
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
            QueuedCommand::Set(UciOption::Ponder(on)) => self.may_ponder = on,
            QueuedCommand::Set(UciOption::Threads(count)) => self.threads = count,
            QueuedCommand::Position(game) => self.game = game,
            QueuedCommand::Perft(depth) => match self.divide(depth, &control(SearchMode::Ordinary))
            {
                Ok(total) => say(format_args!("\nNodes searched: {total}")),
                Err(why) => complain(&why),
            },
            QueuedCommand::Go(go) => {
                let control = control(go.mode);
                let answer = match self.best_move(go, &control) {
                    Ok((mv, Some(reply))) if self.may_ponder => format!("{mv} ponder {reply}"),
                    Ok((mv, _)) => mv.to_string(),
                    Err(why) => {
                        complain(&why);
                        "0000".to_owned()
                    }
                };
                while control.is_open_ended() && !control.should_stop() {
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

    /// Returns the move, and the reply that is expected.
    fn best_move(
        &mut self,
        go: Go,
        control: &CommandControl,
    ) -> Result<(Move, Option<Move>), UciError> {
        let game = self.game.as_ref().map_err(Clone::clone)?;
        let seed = fastrand::u64(..);
        let is_infinite = go.mode == SearchMode::Infinite;
        let analyses = is_infinite || !go.limits.search_moves.is_empty();
        if !analyses && let Some(mv) = self.book.choose(game, seed) {
            return Ok((mv, None));
        }

        let clock = go.time_left.get(game.position().turn()).map(Budget::from);
        let budget = match go.limits.budget.into_iter().chain(clock).reduce(Budget::min) {
            _ if is_infinite => None,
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

        // A lower level must not grow stronger with the threads, and a count of nodes is asked for
        // in order to get the same search each time.
        let wants_help = self.level == Level::FULL && limits.nodes == Limits::default().nodes;
        let helpers = if wants_help { self.threads.saturating_sub(1) } else { 0 };
        let searcher = self.searcher.get_or_insert_with(|| Searcher::new(self.megabytes));
        let (main, helpers) = searcher.share_out(game, &limits, helpers)?;
        let mut reported = 0;
        let mut report_progress = |found: &SearchResult| {
            if found.nodes != reported {
                report(found, &limits, control.running_time());
            }
            reported = found.nodes;
        };
        let found = with_helpers(helpers, || main.run(control, &mut report_progress));
        report_progress(&found);
        let best = found.analysis.best;
        Ok((best.mv, best.continuation.first().copied()))
    }
}

/// Prints an `info` line for each principal variation.
fn report(found: &SearchResult, limits: &Limits, elapsed: Duration) {
    let SearchResult { analysis, selective_depth, nodes, hash_full } = found;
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
