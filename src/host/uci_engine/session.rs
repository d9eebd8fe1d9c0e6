//! A session is one run of an engine's program, and our side of the dialogue with it.

use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use super::{
    lines::BestLines,
    options::{EngineOptions, EngineSettings},
    process::Process,
    protocol::{Info, find_legal, go_command, position_command, read_remark},
};
use crate::{
    chess::{Game, Move, Position},
    engine::{
        Analysis, AnalysisRequest, BestMove, Control, EngineActivity, EngineFault, Level,
        MoveRequest,
    },
};

/// An engine is told to stop this long after its time is up.
const OVERTIME: Duration = Duration::from_millis(200);
/// The control is looked at this often.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// What an engine has said while nobody was listening is read in this time.
const CATCHING_UP: Duration = Duration::from_secs(1);
/// Only this many characters of what an engine says are quoted.
const LONGEST_QUOTE: usize = 160;

/// An engine that takes longer than this over an answer is taken to hang.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// This holds for `uci`, and for `isready` after new options or a new game.
    pub starting: Duration,
    /// This holds for `stop` and for any other `isready`.
    pub running: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self { starting: Duration::from_secs(30), running: Duration::from_secs(5) }
    }
}

/// The engine owes an answer to a command. The debt outlives a cancelled request, so that the
/// next request goes on with the same wait and does not begin another.
#[derive(Clone, Copy, Debug)]
struct Awaited {
    command: &'static str,
    answer: &'static str,
    activity: EngineActivity,
    deadline: Instant,
}

pub(super) struct UciSession {
    process: Process,
    name: String,
    patience: Patience,
    options: EngineOptions,
    awaited: Option<Awaited>,
    /// The engine was last set up with these settings, and for this game.
    settings: Option<EngineSettings>,
    game_id: Option<u64>,
    /// It has said this since the last command, and it may explain a crash.
    last_remark: Option<String>,
}

impl UciSession {
    /// Greets the engine, and does not wait for its answer.
    pub fn new(process: Process, name: String, patience: Patience) -> Self {
        let mut session = Self {
            process,
            name,
            patience,
            options: EngineOptions::default(),
            awaited: None,
            settings: None,
            game_id: None,
            last_remark: None,
        };
        session.send("uci");
        session.expect("uci", "uciok", EngineActivity::Starting);
        session
    }

    pub fn best_move(
        &mut self,
        game: &Game,
        request: MoveRequest,
        control: &dyn Control,
    ) -> Result<BestMove, EngineFault> {
        let is_chess960 = game.position().is_chess960();
        let settings = EngineSettings { level: request.level, lines: 1, is_chess960 };
        self.prepare(settings, request.game_id, control)?;
        // The time is fixed even with a clock. Only so can a hang be told from a long search.
        let budget = request.level.budget(request.time_left);
        let time = budget.aim.unwrap_or(budget.limit);
        let mut score = None;
        let mv = self.search(game, time, &[], control, &mut |line| {
            if let Some(info) = Info::read(line) {
                score = Some(info.score);
            }
        })?;
        Ok(BestMove { mv, score })
    }

    pub fn analyse(
        &mut self,
        game: &Game,
        request: &AnalysisRequest,
        control: &dyn Control,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineFault> {
        let is_chess960 = game.position().is_chess960();
        let settings = EngineSettings { level: Level::FULL, lines: request.lines, is_chess960 };
        // All analysis counts as one game, so that the engine keeps what it has learnt.
        self.prepare(settings, 0, control)?;
        let mut lines = BestLines::new(game.position().rules()?, request.lines);
        self.search(game, request.time, &request.search_moves, control, &mut |line| {
            if let Some(info) = Info::read(line)
                && lines.update(&info)
                && let Some(analysis) = lines.analysis()
            {
                report(&analysis);
            }
        })?;
        lines.analysis().ok_or_else(|| EngineFault::NoAnalysis { engine: self.name.clone() })
    }

    fn prepare(
        &mut self,
        settings: EngineSettings,
        game_id: u64,
        control: &dyn Control,
    ) -> Result<(), EngineFault> {
        self.await_answer(control, &mut |_| ())?;
        if settings.is_chess960 && !self.options.has_chess960() {
            return Err(EngineFault::NoChess960 { engine: self.name.clone() });
        }
        let mut commands = Vec::new();
        if self.settings != Some(settings) {
            commands.extend(self.options.commands_for(settings));
        }
        if self.game_id != Some(game_id) {
            commands.push("ucinewgame".to_owned());
        }
        (self.settings, self.game_id) = (Some(settings), Some(game_id));
        for command in &commands {
            self.send(command);
        }
        // Waiting for `readyok` also passes over anything that it has said since its last move.
        self.send("isready");
        let activity =
            if commands.is_empty() { EngineActivity::Searching } else { EngineActivity::Starting };
        self.expect("isready", "readyok", activity);
        self.await_answer(control, &mut |_| ())?;
        control.announce(EngineActivity::Searching);
        Ok(())
    }

    /// Has the engine search, and gives `listener` each line that comes before its move.
    fn search(
        &mut self,
        game: &Game,
        time: Duration,
        search_moves: &[Move],
        control: &dyn Control,
        listener: &mut dyn FnMut(&str),
    ) -> Result<Move, EngineFault> {
        self.send(&position_command(game));
        self.send(&go_command(game.position(), time, search_moves));
        let began = Instant::now();
        while !control.should_stop() && began.elapsed() <= time.saturating_add(OVERTIME) {
            let Some(line) = self.next_line()? else { continue };
            if begins_with(&line, "bestmove") {
                return self.read_best_move(&line, game.position());
            }
            listener(&line);
        }
        self.send("stop");
        self.expect("go", "bestmove", EngineActivity::Searching);
        let line = self.await_answer(control, listener)?;
        self.read_best_move(&line, game.position())
    }

    fn send(&mut self, command: &str) {
        self.last_remark = None;
        self.process.send(command);
    }

    fn expect(&mut self, command: &'static str, answer: &'static str, activity: EngineActivity) {
        log::debug!("engine {}: awaiting {answer}", self.name);
        let patience = match activity {
            EngineActivity::Starting => self.patience.starting,
            EngineActivity::Searching => self.patience.running,
        };
        let deadline = Instant::now() + patience;
        self.awaited = Some(Awaited { command, answer, activity, deadline });
    }

    /// Returns the line with the answer that the engine owes. It is empty if none is owed.
    fn await_answer(
        &mut self,
        control: &dyn Control,
        listener: &mut dyn FnMut(&str),
    ) -> Result<String, EngineFault> {
        let Some(awaited) = self.awaited else { return Ok(String::new()) };
        control.announce(awaited.activity);
        let deadline = awaited.deadline.max(Instant::now() + CATCHING_UP);
        while Instant::now() < deadline {
            if control.is_cancelled() {
                return Err(EngineFault::Cancelled);
            }
            let Some(line) = self.next_line()? else { continue };
            if begins_with(&line, awaited.answer) {
                log::debug!("engine {}: has sent {}", self.name, awaited.answer);
                self.awaited = None;
                return Ok(line);
            }
            self.options.read(&line);
            listener(&line);
        }
        Err(EngineFault::Hung { engine: self.name.clone(), command: awaited.command })
    }

    /// Waits a moment for a line.
    fn next_line(&mut self) -> Result<Option<String>, EngineFault> {
        match self.process.receive(POLL_INTERVAL) {
            Ok(line) => {
                if let Some(remark) = read_remark(&line) {
                    self.last_remark = Some(remark.to_owned());
                }
                Ok(Some(line))
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(self.crash()),
        }
    }

    fn crash(&mut self) -> EngineFault {
        let last_words = self.process.last_error_line().or(self.last_remark.take());
        let how = match self.process.await_exit() {
            Some(status) => status.to_string(),
            None => "it closed its output".to_owned(),
        };
        let last_words = last_words.as_deref().map(quote);
        EngineFault::Crashed { engine: self.name.clone(), how, last_words }
    }

    fn read_best_move(&self, line: &str, position: &Position) -> Result<Move, EngineFault> {
        let text = line.split_whitespace().nth(1).unwrap_or_default();
        let chess = position.rules()?;
        match text.parse().ok().and_then(|mv| find_legal(chess, position.complete(mv))) {
            Some(legal) => Ok(legal.into()),
            None => Err(EngineFault::IllegalMove { engine: self.name.clone(), mv: quote(text) }),
        }
    }
}

fn begins_with(line: &str, word: &str) -> bool {
    line.split_whitespace().next() == Some(word)
}

/// Makes an engine's words short, and safe to show on a screen or a terminal.
fn quote(text: &str) -> String {
    let is_text = |letter: &char| !letter.is_control() && *letter != char::REPLACEMENT_CHARACTER;
    text.replace('\t', " ").chars().filter(is_text).take(LONGEST_QUOTE).collect()
}
