//! The table's way out: to the line, the screen and the disk.

use std::{collections::VecDeque, time::Duration};

use super::{Cue, Output, Snapshot};
use crate::conference::{
    Call, Charset, Echo, Key, LineKind, MAX_SEALED, Message, Packet, Retry, defuse,
};

/// With this much waiting to leave, we add nothing that will be asked for again.
const MAX_BACKLOG: Duration = Duration::from_secs(15);
/// An explanation is not given again this soon.
const EXPLAINED_FOR: Duration = Duration::from_secs(60);
/// Nor are more than this many given in that time.
const MAX_EXPLAINED: usize = 16;

#[derive(Debug)]
pub(super) struct Io {
    pub now: Duration,
    pub id: String,
    pub classic: bool,
    pub kind: LineKind,
    pub charset: Charset,
    pub character_time: Duration,
    pub up: bool,
    /// The carrier was lost, so whatever we send may land in a password prompt.
    pub held: bool,
    /// Set while a game that is not on the screen is being served.
    pub quiet: bool,
    /// What Resend sends.
    pub last_message: Option<Message>,
    pub echo: Echo,
    pub outputs: VecDeque<Output>,
    /// When all that we have sent will have left.
    gone_at: Duration,
    explained: VecDeque<(String, Duration)>,
}

impl Io {
    pub fn new(id: String, classic: bool) -> Self {
        Self {
            now: Duration::ZERO,
            id,
            classic,
            kind: LineKind::Direct,
            charset: Charset::Cp437,
            character_time: Duration::ZERO,
            up: false,
            held: false,
            quiet: false,
            last_message: None,
            echo: Echo::default(),
            outputs: VecDeque::new(),
            gone_at: Duration::ZERO,
            explained: VecDeque::new(),
        }
    }

    pub fn is_direct(&self) -> bool {
        self.kind == LineKind::Direct
    }

    /// Whether anything may be sent that no one has just asked for.
    pub fn is_open(&self) -> bool {
        self.up && !self.held
    }

    /// Our ID as the line and the talk pane show it.
    pub fn prefix(&self) -> String {
        format!("({}) ", self.harmless(&self.id))
    }

    pub fn harmless(&self, text: &str) -> String {
        defuse(&self.charset.fit(text))
    }

    pub fn send_line(&mut self, text: &str) {
        let line = if self.is_direct() { self.prefix() + text } else { text.to_owned() };
        self.gone_at = self.after_sending(line.len() + 1);
        self.echo.note_sent(&line, self.gone_at);
        self.outputs.push_back(Output::Send(line));
    }

    pub fn send(&mut self, message: Message) {
        self.send_line(&message.to_string());
        self.last_message = Some(message);
    }

    /// Answers a line, unless such lines come faster than the answers can leave.
    pub fn reply(&mut self, message: Message) {
        if self.has_room() {
            self.send(message);
        }
    }

    pub fn call(&mut self, call: Call) {
        let key = if self.is_direct() {
            Key::of_sender(&self.harmless(&self.id))
        } else {
            Key::default()
        };
        if self.has_room() {
            self.send_line(&call.seal(&key));
        }
    }

    pub fn packet(&mut self, packet: &Packet, key: &Key) {
        if self.has_room() {
            self.send_line(&packet.seal(key));
        }
    }

    /// Sets the time of the next try, after one has been sent.
    pub fn tried(&self, retry: &mut Retry) {
        retry.tried(self.now, self.after_sending(0), self.wire_time(MAX_SEALED));
    }

    /// When that many more characters will have left.
    pub fn after_sending(&self, characters: usize) -> Duration {
        self.gone_at.max(self.now) + self.wire_time(characters)
    }

    pub fn wire_time(&self, characters: usize) -> Duration {
        self.character_time * characters as u32
    }

    pub fn is_due(&self, deadline: Option<Duration>) -> bool {
        deadline.is_some_and(|deadline| deadline <= self.now)
    }

    pub fn save(&mut self, snapshot: Snapshot) {
        self.outputs.push_back(Output::Save(Box::new(snapshot)));
    }

    pub fn talk(&mut self, text: String) {
        self.outputs.push_back(Output::Talk(text));
    }

    pub fn notice(&mut self, text: impl Into<String>) {
        if !self.quiet {
            self.outputs.push_back(Output::Notice(text.into()));
        }
    }

    /// A notice whose cause may come again and again.
    pub fn explain(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.explained.retain(|(_, until)| *until > self.now);
        let known = self.explained.iter().any(|(explained, _)| *explained == text);
        if !known && !self.quiet && self.explained.len() < MAX_EXPLAINED {
            self.explained.push_back((text.clone(), self.now + EXPLAINED_FOR));
            self.notice(text);
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        if !self.quiet {
            self.outputs.push_back(Output::Cue(cue));
        }
    }

    /// A notice with the error tone.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice(text);
        self.cue(Cue::Error);
    }

    fn has_room(&self) -> bool {
        self.gone_at < self.now + MAX_BACKLOG
    }
}
