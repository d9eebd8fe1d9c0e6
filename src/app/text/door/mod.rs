//! `cchess door` serves one call of a BBS member. Bytes come in, time is advanced, and bytes go
//! out.

mod drop_file;
mod lists;
mod open_game;
mod session;
mod store;

use std::time::Duration;

use jiff::civil::DateTime;

pub use self::{
    drop_file::{Caller, DropFileError, read_drop_file},
    session::STRONGEST_LEVEL,
};
use self::{
    session::{DoorSession, Next},
    store::{Member, Store},
};
use super::{
    reply::Reply,
    terminal::{CallerTerminal, Style, Wire},
};
use crate::{
    app::core::home::{FileError, Home},
    engine::{Level, SharedEngine},
    pc::{disk::Claim, job::Job},
};

const LONGEST_SILENCE: Duration = Duration::from_secs(10 * 60);
const WARNING_AHEAD: Duration = Duration::from_secs(60);
/// An open correspondence game is read again this often.
const NEWS_PERIOD: Duration = Duration::from_secs(2);
/// Another node holds the lock only while it writes.
const LOCK_RETRY: Duration = Duration::from_millis(20);

pub struct DoorConfig {
    pub caller: Caller,
    pub home: Home,
    pub calendar: fn() -> DateTime,
    pub engine: SharedEngine,
    pub level: Level,
    pub seed: u64,
}

pub struct Door {
    terminal: CallerTerminal,
    session: DoorSession,
    /// It keeps the member off the other nodes.
    _admission: Option<Claim>,
    stage: Stage,
    /// This waits for the lock.
    pending: Option<Pending>,
    retry_at: Duration,
    news_at: Duration,
    warn_at: Option<Duration>,
    time_up_at: Duration,
    last_line_at: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Stage {
    Open,
    /// The caller has hung up, and what they typed before that is still carried out.
    Draining,
    /// An error is for the sysop.
    Closed(Result<(), FileError>),
}

enum Pending {
    Welcome,
    Line(String),
}

impl Door {
    /// Times count from this moment.
    pub fn new(config: DoorConfig) -> Self {
        let DoorConfig { caller, home, calendar, engine, level, seed } = config;
        let (member, store) = (Member::named(&caller.alias), Store::new(&home, calendar));
        let admission = store.admit(&member);
        let style = if caller.has_ansi { Style::Ansi } else { Style::Plain };
        let mut door = Self {
            terminal: CallerTerminal::new(Wire::Bbs, style),
            session: DoorSession::new(member, store, engine, level, seed),
            _admission: None,
            stage: Stage::Open,
            pending: Some(Pending::Welcome),
            retry_at: Duration::ZERO,
            news_at: NEWS_PERIOD,
            warn_at: Some(caller.time_left.saturating_sub(WARNING_AHEAD)),
            time_up_at: caller.time_left,
            last_line_at: Duration::ZERO,
        };
        match admission {
            Ok(Some(claim)) => door._admission = Some(claim),
            Ok(None) => door.close("You are in this door on another node.", Ok(())),
            Err(error) => door.fail(&error),
        }
        door
    }

    pub fn receive(&mut self, now: Duration, bytes: &[u8]) {
        self.terminal.receive(now, bytes);
    }

    pub fn hang_up(&mut self) {
        if self.stage == Stage::Open {
            self.enter(Stage::Draining);
        }
    }

    /// Does all that is due, and returns the bytes for the caller.
    pub fn advance(&mut self, now: Duration) -> Vec<u8> {
        let mut bytes = self.terminal.poll_bytes(now, Duration::ZERO);
        if self.exit().is_none()
            && let Err(error) = self.run(now)
        {
            self.fail(&error);
        }
        if self.exit().is_some() {
            self.terminal.refresh(None, "");
            bytes.extend(self.terminal.take_unsent());
        }
        bytes.extend(self.terminal.poll_bytes(now, Duration::ZERO));
        bytes
    }

    pub fn poll_job(&mut self) -> Option<Job> {
        self.session.poll_job()
    }

    /// Returns when to advance next, if nothing comes sooner.
    pub fn deadline(&self) -> Duration {
        let mut all = vec![self.news_at, self.time_up_at, self.last_line_at + LONGEST_SILENCE];
        all.extend(self.warn_at);
        all.extend(self.terminal.next_bytes_at());
        if self.pending.is_some() {
            all.push(self.retry_at);
        } else if !self.session.is_computer_thinking() {
            all.extend(self.terminal.next_key_at());
        }
        all.into_iter().fold(Duration::MAX, Duration::min)
    }

    /// Returns how the call has ended, once it has.
    pub fn exit(&self) -> Option<&Result<(), FileError>> {
        match &self.stage {
            Stage::Closed(result) => Some(result),
            Stage::Open | Stage::Draining => None,
        }
    }

    fn run(&mut self, now: Duration) -> Result<(), FileError> {
        if now >= self.time_up_at {
            self.close("Your time is up. Your games are kept.", Ok(()));
            return Ok(());
        } else if now >= self.last_line_at + LONGEST_SILENCE {
            self.close("You have been idle too long. Your games are kept.", Ok(()));
            return Ok(());
        }
        if now >= self.news_at {
            self.news_at = now + NEWS_PERIOD;
            self.session.look_for_news(now)?;
        }
        while self.exit().is_none() && self.take_next(now)? {}
        if self.exit().is_some() {
            return Ok(());
        }
        if self.warn_at.is_some_and(|due| due <= now) {
            self.warn_at = None;
            self.terminal.tell([Reply::line("Your time runs out within a minute.")]);
        }
        self.refresh(now);
        let has_work = self.pending.is_some() || self.session.is_computer_thinking();
        if self.stage == Stage::Draining && !has_work && !self.terminal.has_waiting_keys() {
            self.close("Goodbye.", Ok(()));
        }
        Ok(())
    }

    /// Carries out the next line, and says whether there was one that could be. Keys that are typed
    /// ahead wait for the computer's move.
    fn take_next(&mut self, now: Duration) -> Result<bool, FileError> {
        self.session.advance(now)?;
        if !matches!(self.pending, Some(Pending::Welcome)) {
            self.refresh(now);
        }
        if self.pending.is_none() && !self.session.is_computer_thinking() {
            self.pending = self.terminal.poll_line(now).map(Pending::Line);
        }
        let Some(pending) = self.pending.take() else { return Ok(false) };
        let Some(_lock) = self.session.store().lock()? else {
            (self.pending, self.retry_at) = (Some(pending), now + LOCK_RETRY);
            return Ok(false);
        };
        self.last_line_at = now;
        match pending {
            Pending::Welcome => self.session.welcome(now)?,
            Pending::Line(line) if self.terminal.obey(&line, self.session.view(now).is_some()) => {}
            Pending::Line(line) => {
                if self.session.hear(now, &line)? == Next::Leave {
                    self.close("Goodbye. Your games are kept.", Ok(()));
                }
            }
        }
        Ok(true)
    }

    fn refresh(&mut self, now: Duration) {
        self.terminal.tell(self.session.take_replies());
        self.terminal.refresh(self.session.view(now).as_ref(), "> ");
    }

    /// The caller is told no path.
    fn fail(&mut self, error: &FileError) {
        let words = "The door cannot use its files, and has stopped. Please tell the sysop.";
        self.close(words, Err(error.clone()));
    }

    fn close(&mut self, farewell: &str, result: Result<(), FileError>) {
        self.terminal.tell([Reply::line(farewell)]);
        self.enter(Stage::Closed(result));
    }

    fn enter(&mut self, stage: Stage) {
        log::debug!("door: {:?} -> {stage:?}", self.stage);
        self.stage = stage;
    }
}
