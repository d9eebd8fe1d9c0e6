//! The script interpreter keeps the order and the time, and the machine does the rest.

mod arrivals;
mod error;
mod parse;

use std::{collections::VecDeque, time::Duration};

use arrivals::{Arrivals, Search};
pub use error::{ScriptError, ScriptFault};
pub use parse::Statement;

use crate::{
    app::core::{Core, TerminalCommand, connection::Connection},
    settings::macros::{self, MacroPart},
};

const FIRST_TIMEOUT: Duration = Duration::from_secs(30);
/// A prompt has no line end; this much silence, beyond a few characters' time, stands for one.
const LINE_PAUSE: Duration = Duration::from_millis(200);

#[derive(Debug)]
enum Hold {
    Until(Duration),
    For {
        text: String,
        since: Duration,
    },
    /// The next statement, or the end, waits for a file transfer.
    Transfer,
}

#[derive(Debug)]
pub struct Script {
    lines: VecDeque<String>,
    /// No more lines will come.
    ended: bool,
    line_number: usize,
    timeout: Duration,
    hold: Option<Hold>,
    /// This is the rest of a `send`.
    unsent: VecDeque<MacroPart>,
    arrivals: Arrivals,
    deadline: Option<Duration>,
}

impl Default for Script {
    fn default() -> Self {
        Self {
            lines: VecDeque::new(),
            ended: false,
            line_number: 0,
            timeout: FIRST_TIMEOUT,
            hold: None,
            unsent: VecDeque::new(),
            arrivals: Arrivals::new(),
            deadline: None,
        }
    }
}

impl Script {
    pub fn whole(text: &str) -> Self {
        Self { lines: text.lines().map(str::to_owned).collect(), ended: true, ..Self::default() }
    }

    /// `None` is the end.
    pub fn feed(&mut self, line: Option<String>) {
        self.ended |= line.is_none();
        self.lines.extend(line);
    }

    pub fn wants_line(&self) -> bool {
        !self.ended && self.lines.is_empty()
    }

    pub fn is_finished(&self) -> bool {
        self.ended && self.lines.is_empty() && self.hold.is_none() && self.unsent.is_empty()
    }

    pub fn hear(&mut self, now: Duration, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.arrivals.extend(now, bytes);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    /// Lays a fault at the present line.
    pub fn blame(&self, fault: ScriptFault) -> ScriptError {
        ScriptError { line: self.line_number, fault }
    }

    /// Returns the next statement that is due and is the machine's to carry out.
    pub fn next(&mut self, core: &mut Core) -> Result<Option<Statement>, ScriptFault> {
        let now = core.view().now;
        while !self.is_held(now, core.view().connection)? {
            match self.unsent.pop_front() {
                Some(MacroPart::Pause(pause)) => {
                    let drained = now + core.view().connection.port().time_to_drain();
                    self.hold = Some(Hold::Until(drained + pause));
                }
                Some(MacroPart::Text(text)) => {
                    core.handle(TerminalCommand::Send(text)).map_err(ScriptFault::Command)?
                }
                None => {
                    if self.needs_line() && core.view().connection.transfers().active().is_some() {
                        self.hold = Some(Hold::Transfer);
                        continue;
                    }
                    let Some(text) = self.lines.pop_front() else { break };
                    self.line_number += 1;
                    match parse::parse(&text)? {
                        None => {}
                        Some(Statement::Send(text)) => self.unsent = macros::expand(&text).into(),
                        Some(Statement::Wait(text)) => {
                            self.hold = Some(Hold::For { text, since: now })
                        }
                        Some(Statement::Sleep(length)) => {
                            self.hold = Some(Hold::Until(now + length))
                        }
                        Some(Statement::Timeout(limit)) => self.timeout = limit,
                        statement => return Ok(statement),
                    }
                }
            }
        }
        Ok(None)
    }

    fn needs_line(&self) -> bool {
        match self.lines.front().map(|line| parse::parse(line)) {
            Some(Ok(Some(statement))) => statement.needs_line(),
            Some(_) => false,
            None => self.ended,
        }
    }

    fn is_held(&mut self, now: Duration, line: &Connection) -> Result<bool, ScriptFault> {
        self.deadline = match &self.hold {
            None => None,
            Some(Hold::Transfer) if line.transfers().active().is_some() => {
                self.deadline = None;
                return Ok(true);
            }
            Some(Hold::Transfer) if line.transfers().has_failed() => {
                return Err(ScriptFault::TransferFailed);
            }
            Some(Hold::Transfer) => None,
            Some(Hold::Until(end)) => Some(*end).filter(|end| now < *end),
            Some(Hold::For { text, since }) => {
                let pause = LINE_PAUSE + line.framing().character_time() * 3;
                let limit = *since + self.timeout;
                match self.arrivals.take(now, &line.charset().encode(text), pause) {
                    Search::Found => None,
                    _ if now >= limit => {
                        return Err(ScriptFault::TimedOut {
                            after: self.timeout,
                            text: text.clone(),
                        });
                    }
                    Search::Settling(until) => Some(until.min(limit)),
                    Search::Missing => Some(limit),
                }
            }
        };
        if self.deadline.is_none() {
            self.hold = None;
        }
        Ok(self.deadline.is_some())
    }
}
