//! A server takes about one line in two seconds. So lines wait here, where the recipients take
//! turns, and where all that waits for one person can be joined into one line.

use std::{collections::VecDeque, fmt::Display, time::Duration};

use crate::{
    conference::{Retry, SealKey, defuse},
    link::{FloodLimit, same_name},
    play::Wire,
};

/// Sentences are joined up to this many bytes, which a server passes on whole.
const LONGEST_LINE: usize = 350;
/// More lines than this for one recipient push the oldest out.
const MAX_LINES: usize = 6;
/// With this many recipients waiting, someone who has no game gets no answer.
const BUSY: usize = 10;
/// A line takes about this long, and so does each one before it.
const LINE_TIME: Duration = Duration::from_secs(2);

struct Waiting {
    /// `None` is the channel.
    nick: Option<String>,
    lines: VecDeque<Outgoing>,
}

#[derive(PartialEq, Eq)]
enum Outgoing {
    Sentences(String),
    Sealed(String),
}

#[derive(Default)]
pub(super) struct RefereeOutbox {
    recipients: VecDeque<Waiting>,
    limit: FloodLimit,
}

impl RefereeOutbox {
    pub fn tell(&mut self, nick: &str, saying: &impl Display) {
        self.push_sentences(Some(nick), saying);
    }

    /// Tells someone who has no game, unless that would hold up the games.
    pub fn answer(&mut self, nick: &str, saying: &impl Display) {
        if self.has_time_for(nick) {
            self.tell(nick, saying);
        }
    }

    pub fn announce(&mut self, saying: &impl Display) {
        self.push_sentences(None, saying);
    }

    /// Announces something that must not push the calls of a game out.
    pub fn mention(&mut self, saying: &impl Display) {
        if self.position(None).is_none_or(|index| self.recipients[index].lines.len() == 1) {
            self.announce(saying);
        }
    }

    pub fn send_sealed(&mut self, nick: &str, line: &str) {
        let (lines, line) = (self.lines_for(Some(nick)), Outgoing::Sealed(line.to_owned()));
        if !lines.contains(&line) {
            lines.push_back(line);
        }
    }

    pub fn has_time_for(&self, stranger: &str) -> bool {
        self.recipients.len() < BUSY && self.is_idle_for(stranger)
    }

    pub fn is_idle_for(&self, nick: &str) -> bool {
        self.position(Some(nick)).is_none()
    }

    /// Returns the next line, as a user would type it, if the flood limit allows one.
    pub fn poll(&mut self, now: Duration) -> Option<String> {
        if self.deadline()? > now {
            return None;
        }
        let mut waiting = self.recipients.pop_front()?;
        let (Outgoing::Sentences(text) | Outgoing::Sealed(text)) = waiting.lines.pop_front()?;
        let line = match &waiting.nick {
            Some(nick) => format!("/msg {nick} {text}"),
            None => text,
        };
        self.limit.charge(now, "PRIVMSG :".len() + line.len());
        if !waiting.lines.is_empty() {
            self.recipients.push_back(waiting);
        }
        Some(line)
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.recipients.front().map(|_| self.limit.allows_at())
    }

    fn push_sentences(&mut self, nick: Option<&str>, saying: &impl Display) {
        let lines = self.lines_for(nick);
        for text in textwrap::wrap(&defuse(&saying.to_string()), LONGEST_LINE) {
            match lines.back_mut() {
                Some(Outgoing::Sentences(last)) if last.len() + text.len() < LONGEST_LINE => {
                    last.extend([" ", &text]);
                }
                _ => lines.push_back(Outgoing::Sentences(text.into_owned())),
            }
        }
    }

    fn position(&self, nick: Option<&str>) -> Option<usize> {
        self.recipients.iter().position(|waiting| match (&waiting.nick, nick) {
            (Some(one), Some(other)) => same_name(one, other),
            (one, other) => one.is_none() && other.is_none(),
        })
    }

    fn lines_for(&mut self, nick: Option<&str>) -> &mut VecDeque<Outgoing> {
        let index = self.position(nick).unwrap_or_else(|| {
            let nick = nick.map(str::to_owned);
            self.recipients.push_back(Waiting { nick, lines: VecDeque::new() });
            self.recipients.len() - 1
        });
        let lines = &mut self.recipients[index].lines;
        lines.drain(..lines.len().saturating_sub(MAX_LINES));
        lines
    }
}

/// This is the way to one copy of the program.
pub(super) struct PrivateWire<'a> {
    pub outbox: &'a mut RefereeOutbox,
    pub nick: &'a str,
    pub now: Duration,
    pub is_open: bool,
}

impl Wire for PrivateWire<'_> {
    fn send(&mut self, line: &str) {
        self.outbox.send_sealed(self.nick, line);
    }

    fn call_key(&self) -> SealKey {
        SealKey::default()
    }

    fn is_open(&self) -> bool {
        self.is_open
    }

    fn tried(&self, retry: &mut Retry) {
        let turns = LINE_TIME * self.outbox.recipients.len() as u32;
        retry.tried(self.now, self.now.max(self.outbox.limit.allows_at()) + turns, 2 * LINE_TIME);
    }
}
