//! This module finds out whether a call has reached a service or another CCHESS.
//!
//! Both put an ID before a command. But a service greets its callers and ends its lines with CR LF,
//! while CCHESS begins with a command and ends it with CR alone.

use std::time::Duration;

use crate::conference::{self, Line, LineKind, Speaker};

/// If no LF follows a CR this soon, none will.
const LINE_FEED_WAIT: Duration = Duration::from_millis(500);
/// A word of this many letters is no line noise.
const SHORTEST_WORD: usize = 4;

#[derive(Debug)]
pub enum FarEnd {
    Unknown,
    /// The first command is held back until it is known how to read it.
    AfterCommand {
        line: Line,
        until: Duration,
    },
    Known(LineKind),
}

impl FarEnd {
    /// It is taken for a service until it shows otherwise.
    pub fn kind(&self) -> LineKind {
        match self {
            Self::Known(kind) => *kind,
            Self::Unknown | Self::AfterCommand { .. } => LineKind::Conference,
        }
    }

    /// Takes a byte and the line that it ends, and returns the line that may now be read.
    pub fn handle_received(&mut self, now: Duration, byte: u8, line: Option<Line>) -> Option<Line> {
        match self {
            Self::Known(_) => line,
            Self::AfterCommand { .. } if matches!(byte, b'\n' | 0) => {
                self.decide(LineKind::Conference)
            }
            Self::AfterCommand { .. } => self.decide(LineKind::Direct),
            Self::Unknown => {
                let line = line?;
                let is_command = conference::holds_command(&line.text);
                if is_command && byte == b'\r' {
                    *self = Self::AfterCommand { line, until: now + LINE_FEED_WAIT };
                    return None;
                }
                if is_command || is_greeting(&line.text) {
                    self.decide(LineKind::Conference);
                }
                Some(line)
            }
        }
    }

    /// Returns the line that was held back, once no LF can be expected.
    pub fn advance(&mut self, now: Duration) -> Option<Line> {
        if self.deadline()? <= now { self.decide(LineKind::Direct) } else { None }
    }

    pub fn deadline(&self) -> Option<Duration> {
        match self {
            Self::AfterCommand { until, .. } => Some(*until),
            Self::Unknown | Self::Known(_) => None,
        }
    }

    fn decide(&mut self, kind: LineKind) -> Option<Line> {
        log::debug!("far end: {kind:?}");
        match std::mem::replace(self, Self::Known(kind)) {
            Self::AfterCommand { line, .. } => Some(line),
            Self::Unknown | Self::Known(_) => None,
        }
    }
}

fn is_greeting(text: &str) -> bool {
    let mut words = text.split(|next: char| !next.is_ascii_alphabetic());
    Speaker::split(text).is_none() && words.any(|word| word.len() >= SHORTEST_WORD)
}
