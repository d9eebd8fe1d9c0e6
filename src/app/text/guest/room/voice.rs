//! This module writes our lines to the room, and keeps long answers from holding up a move.

use std::{collections::VecDeque, time::Duration};

use crate::{
    conference::{Echo, defuse},
    play::RemoteContext,
};

/// An IRC server takes a line in this time, and a few in advance.
const IRC_LINE_TIME: Duration = Duration::from_secs(2);
/// A line of a long answer waits until no more than this is ahead of it.
const SHORT_BACKLOG: Duration = Duration::from_secs(4);
/// With this much waiting to leave, nobody is answered who can ask again.
const LONG_BACKLOG: Duration = Duration::from_secs(12);
/// A chat may cut or wrap a longer line, with the names before it.
const CHAT_COLUMNS: usize = 56;
const IRC_COLUMNS: usize = 300;

#[derive(Debug)]
pub struct Voice {
    is_irc: bool,
    echo: Echo,
    /// These lines of an answer have yet to be sent.
    answer: VecDeque<String>,
    /// By then all that we have sent will have left.
    gone_at: Duration,
}

impl Voice {
    pub fn new(is_irc: bool) -> Self {
        Self { is_irc, echo: Echo::default(), answer: VecDeque::new(), gone_at: Duration::ZERO }
    }

    pub fn echo(&self) -> &Echo {
        &self.echo
    }

    pub fn is_backed_up(&self, now: Duration) -> bool {
        self.gone_at > now + LONG_BACKLOG
    }

    /// Says this to one person, where everyone hears it.
    pub fn tell(&mut self, cx: &mut RemoteContext, name: &str, text: &str) {
        for row in self.rows(text) {
            self.send(cx, &format!("{}{row}", self.address(name)));
        }
    }

    /// Answers one person, in private if the service has that. What was left of an earlier answer is
    /// dropped.
    pub fn answer(&mut self, name: &str, texts: &[String]) {
        let address = if self.is_irc { format!("/msg {name} ") } else { self.address(name) };
        let rows = texts.iter().flat_map(|text| self.rows(text));
        self.answer = rows.map(|row| format!("{address}{row}")).collect();
    }

    /// Sends one line as it is, and returns it as it went.
    pub fn send(&mut self, cx: &mut RemoteContext, text: &str) -> String {
        let line = defuse(&cx.profile.charset.fit(text));
        self.send_sealed(cx, line.clone());
        line
    }

    /// Sends a line that may hold a command.
    pub fn send_sealed(&mut self, cx: &mut RemoteContext, line: String) {
        let wire_time = cx.profile.character_time * (line.len() as u32 + 1);
        let time = if self.is_irc { wire_time.max(IRC_LINE_TIME) } else { wire_time };
        self.gone_at = self.gone_at.max(cx.now) + time;
        if !self.is_irc {
            self.echo.note_sent(&line, self.gone_at);
        }
        cx.out.send_line(line);
    }

    pub fn advance(&mut self, cx: &mut RemoteContext) {
        while self.deadline().is_some_and(|due| due <= cx.now)
            && let Some(line) = self.answer.pop_front()
        {
            self.send(cx, &line);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        if self.answer.is_empty() { None } else { Some(self.gone_at.saturating_sub(SHORT_BACKLOG)) }
    }

    /// Where a chat returns our bare line, `bob: ` would read as said by bob.
    fn address(&self, name: &str) -> String {
        if self.is_irc { format!("{name}: ") } else { format!("{name}, ") }
    }

    fn rows(&self, text: &str) -> Vec<String> {
        let columns = if self.is_irc { IRC_COLUMNS } else { CHAT_COLUMNS };
        textwrap::wrap(text, columns).into_iter().map(String::from).collect()
    }
}
