//! Our end of the line: whether anything may be sent, how it is written, and when it will have left.

use std::time::Duration;

use crate::{
    conference::{Call, Charset, Echo, Key, LineKind, MAX_SEALED, Message, Packet, Retry, defuse},
    play::{
        output::Outputs,
        remote::{LinkChange, Profile},
    },
};

/// With this much waiting to leave, we add nothing that will be asked for again.
const MAX_BACKLOG: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    Down,
    Up,
}

/// What the far end is taken to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FarEnd {
    Conference,
    /// The carrier was lost, so whatever we send may land in a password prompt.
    Logon,
}

#[derive(Debug)]
pub(super) struct Outbox {
    now: Duration,
    id: String,
    classic: bool,
    kind: LineKind,
    charset: Charset,
    character_time: Duration,
    link: Link,
    far_end: FarEnd,
    /// This is what Resend sends.
    last_message: Option<Message>,
    echo: Echo,
    lines: Vec<String>,
    /// By then all that we have sent will have left.
    gone_at: Duration,
}

impl Outbox {
    pub fn new(profile: &Profile) -> Self {
        Self {
            now: Duration::ZERO,
            id: profile.id.clone(),
            classic: profile.classic,
            kind: profile.kind,
            charset: profile.charset,
            character_time: profile.character_time,
            link: Link::Down,
            far_end: FarEnd::Conference,
            last_message: None,
            echo: Echo::default(),
            lines: Vec::new(),
            gone_at: Duration::ZERO,
        }
    }

    pub fn set_profile(&mut self, profile: &Profile) {
        self.id.clone_from(&profile.id);
        self.kind = profile.kind;
        self.charset = profile.charset;
        self.character_time = profile.character_time;
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn is_due(&self, deadline: Option<Duration>) -> bool {
        deadline.is_some_and(|deadline| deadline <= self.now)
    }

    pub fn is_classic(&self) -> bool {
        self.classic
    }

    pub fn is_direct(&self) -> bool {
        self.kind == LineKind::Direct
    }

    pub fn is_up(&self) -> bool {
        self.link == Link::Up
    }

    pub fn is_at_logon(&self) -> bool {
        self.far_end == FarEnd::Logon
    }

    /// Whether anything may be sent that no one has just asked for.
    pub fn is_open(&self) -> bool {
        self.is_up() && !self.is_at_logon()
    }

    pub fn link_changed(&mut self, change: LinkChange) {
        log::debug!("peer: the link was {:?}, and now {change:?}", self.link);
        match change {
            LinkChange::Up => {
                self.link = Link::Up;
                self.echo = Echo::default();
            }
            LinkChange::Down => self.link = Link::Down,
            LinkChange::CarrierLost if self.is_direct() => self.set_far_end(FarEnd::Conference),
            LinkChange::CarrierLost => self.set_far_end(FarEnd::Logon),
        }
    }

    /// The opponent has been heard, or the user has said that the logon is done.
    pub fn leave_logon(&mut self) {
        self.set_far_end(FarEnd::Conference);
    }

    pub fn echo(&self) -> &Echo {
        &self.echo
    }

    pub fn echo_mut(&mut self) -> &mut Echo {
        &mut self.echo
    }

    pub fn last_message(&self) -> Option<&Message> {
        self.last_message.as_ref()
    }

    pub fn set_last_message(&mut self, message: Option<Message>) {
        self.last_message = message;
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
        self.lines.push(line);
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

    pub fn flush(&mut self, out: &mut Outputs) {
        for line in self.lines.drain(..) {
            out.send_line(line);
        }
    }

    fn has_room(&self) -> bool {
        self.gone_at < self.now + MAX_BACKLOG
    }

    fn set_far_end(&mut self, far_end: FarEnd) {
        if self.far_end != far_end {
            log::debug!("peer: the far end {:?} -> {far_end:?}", self.far_end);
            self.far_end = far_end;
        }
    }
}
