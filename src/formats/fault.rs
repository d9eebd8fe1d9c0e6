//! A fault is a problem with its place in the file, and each game has a list of them.

use std::fmt;

use super::{Problem, Severity};

/// More faults than this in one game would bury the first, which is the one that matters.
const MAX_PER_GAME: usize = 20;
const MAX_QUOTED_CHARS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Lines are counted from 1.
    pub line: u64,
    pub severity: Severity,
    pub problem: Problem,
    is_last_listed: bool,
}

impl Fault {
    pub fn new(line: u64, problem: Problem) -> Self {
        Self { line, severity: problem.severity(), problem, is_last_listed: false }
    }

    /// Returns the one changed move that would make the whole game legal, as `19...Nxd5`.
    pub fn repair(&self) -> Option<&str> {
        match &self.problem {
            Problem::BadMove(bad) if let [only] = &bad.repairs[..] => Some(&only.new),
            _ => None,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.is_last_listed { " (no more is listed for this game)" } else { "" };
        write!(f, "{}{more}", self.problem)
    }
}

impl std::error::Error for Fault {}

/// This collects the faults of one game's text. A slice of that text gives each its place.
pub(super) struct Faults<'a> {
    text: &'a str,
    first_line: u64,
    list: Vec<Fault>,
}

impl<'a> Faults<'a> {
    pub fn new(text: &'a str, first_line: u64) -> Self {
        Self { text, first_line, list: Vec::new() }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn add(&mut self, place: &str, problem: Problem) {
        let severity = problem.severity();
        let is_first_so_severe = self.list.iter().all(|other| other.severity != severity);
        if self.list.len() < MAX_PER_GAME || is_first_so_severe {
            let before = &self.text.as_bytes()[..offset(place, self.text)];
            let line = self.first_line + memchr::memchr_iter(b'\n', before).count() as u64;
            let is_last_listed = self.list.len() + 1 == MAX_PER_GAME;
            self.list.push(Fault { line, severity, problem, is_last_listed });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn finish(mut self) -> Vec<Fault> {
        self.list.sort_by_key(|fault| fault.line);
        self.list
    }
}

/// Returns where `slice` begins in `text`, of which it is a part.
pub(super) fn offset(slice: &str, text: &str) -> usize {
    slice.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}

/// Returns the start of some input, made safe to show on one line of a terminal.
pub(super) fn excerpt(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = chars.by_ref().take(MAX_QUOTED_CHARS).collect();
    if chars.next().is_some() {
        shown += "...";
    }
    shown
}
