//! The outbox knows whether anything may be sent, how it is written, and when it will have left.

use std::time::Duration;

use crate::{
    conference::{
        Charset, Echo, HandshakePacket, LineKind, MAX_SEALED, Message, Packet, Retry, SealKey,
        Speaker, defuse,
    },
    play::{
        output::Outputs,
        remote::{LinkChange, Profile},
        wire::Engagement,
    },
};

/// With this much waiting to leave, we add nothing that will be asked for again.
const MAX_BACKLOG: Duration = Duration::from_secs(15);
/// On IRC a line and its answer may each wait behind another, for the sake of the flood limit.
const QUEUE_TIME: Duration = Duration::from_secs(5);
const MAX_CURRENT: usize = 256;
/// Some services show only this much of an ID.
const SHORTEST_SHOWN: usize = 8;

/// This says who may be listening on a conference line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Audience {
    /// It may be one peer who knows only the manual, so we say as little as we can.
    Unknown,
    Room,
    /// It is a room that carries private lines.
    Channel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    Down,
    Up,
}

/// The far end is taken to be one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FarEnd {
    Conference,
    /// The call is a new one, so whatever we send may land in a password prompt.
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
    audience: Audience,
    engagement: Engagement,
    /// These speakers have shown that they know the room's lines.
    current: Vec<String>,
    /// The room shows us like this, perhaps with a handle.
    shown_as: Option<Speaker>,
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
            audience: Audience::Unknown,
            engagement: Engagement::None,
            current: Vec::new(),
            shown_as: None,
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

    pub fn is_engaged(&self) -> bool {
        self.engagement != Engagement::None
    }

    pub fn engagement(&self) -> Engagement {
        self.engagement
    }

    pub fn set_engagement(&mut self, engagement: Engagement) {
        self.engagement = engagement;
    }

    pub fn is_up(&self) -> bool {
        self.link == Link::Up
    }

    pub fn is_at_logon(&self) -> bool {
        self.far_end == FarEnd::Logon
    }

    /// Says whether anything may be sent that no one has just asked for.
    pub fn is_open(&self) -> bool {
        self.is_up() && !self.is_at_logon()
    }

    pub fn link_changed(&mut self, change: LinkChange) {
        if change != LinkChange::Up {
            self.set_audience(Audience::Unknown);
            self.current.clear();
        }
        match change {
            LinkChange::Up => {
                self.set_link(Link::Up);
                self.echo = Echo::default();
            }
            LinkChange::Down => self.set_link(Link::Down),
            LinkChange::NewCall if self.is_direct() => self.set_far_end(FarEnd::Conference),
            LinkChange::NewCall => self.set_far_end(FarEnd::Logon),
        }
    }

    /// The opponent has been heard, or the user has said that the logon is done.
    pub fn leave_logon(&mut self) {
        self.set_far_end(FarEnd::Conference);
    }

    /// Says whether the room's lines may be sent.
    pub fn is_room(&self) -> bool {
        self.audience != Audience::Unknown && !self.is_direct() && !self.classic
    }

    pub fn is_channel(&self) -> bool {
        self.audience == Audience::Channel && self.is_room()
    }

    pub fn enter_room(&mut self) {
        if self.audience == Audience::Unknown {
            self.set_audience(Audience::Room);
        }
    }

    pub fn enter_channel(&mut self) {
        self.set_audience(Audience::Channel);
    }

    /// Says whether this speaker is known to run a version that has the room's lines.
    pub fn is_current(&self, name: &str) -> bool {
        self.current.iter().any(|known| Speaker::same_name(known, name))
    }

    pub fn note_current(&mut self, name: &str) {
        self.enter_room();
        self.forget(name);
        self.current.truncate(MAX_CURRENT - 1);
        self.current.insert(0, name.to_owned());
    }

    pub fn forget(&mut self, name: &str) {
        self.current.retain(|known| !Speaker::same_name(known, name));
    }

    pub fn reads_private_lines(&self, name: &str) -> bool {
        self.is_channel() && self.is_current(name)
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn note_shown_as(&mut self, speaker: &Speaker) {
        if speaker.answers_to(&self.id) {
            self.shown_as = Some(speaker.clone());
        }
    }

    /// Says whether someone who gives this name means us.
    pub fn is_our_name(&self, name: &str) -> bool {
        let shortened: String = self.id.chars().take(SHORTEST_SHOWN).collect();
        let is_shown = self
            .shown_as
            .as_ref()
            .is_some_and(|shown| shown.answers_to(&self.id) && shown.answers_to(name));
        is_shown
            || Speaker::same_name(&self.id, name)
            || (!self.is_channel() && Speaker::same_name(shortened.trim_end(), name))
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

    /// Returns our ID as the line and the talk pane show it.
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

    pub fn call(&mut self, call: HandshakePacket) {
        self.send_sealed(&call.seal(&self.call_key()));
    }

    pub fn call_to(&mut self, name: &str, call: HandshakePacket) {
        self.send_to(name, &call.seal(&self.call_key()));
    }

    pub fn packet(&mut self, packet: &Packet, key: &SealKey) {
        self.send_sealed(&packet.seal(key));
    }

    pub fn packet_to(&mut self, name: &str, packet: &Packet, key: &SealKey) {
        self.send_to(name, &packet.seal(key));
    }

    /// Sends a line that will be asked for again if it is lost, unless too much is waiting.
    pub fn send_sealed(&mut self, line: &str) {
        if self.has_room() {
            self.send_line(line);
        }
    }

    /// Sends a line that only this speaker needs, in private if they can read it there.
    pub fn send_to(&mut self, name: &str, line: &str) {
        if self.reads_private_lines(name) {
            self.send_in_private(name, line);
        } else {
            self.send_sealed(line);
        }
    }

    /// Only a channel has private lines. A name that is no nick gets none.
    pub fn send_in_private(&mut self, name: &str, line: &str) {
        if name.contains([' ', ',']) {
            self.send_sealed(line);
        } else {
            self.send_sealed(&format!("/msg {name} {line}"));
        }
    }

    /// Sets the time of the next try, after one has been sent.
    pub fn tried(&self, retry: &mut Retry) {
        let queued = if self.is_channel() { QUEUE_TIME } else { Duration::ZERO };
        retry.tried(self.now, self.after_sending(0), self.wire_time(MAX_SEALED) + queued);
    }

    /// Returns when that many more characters will have left.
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

    pub fn call_key(&self) -> SealKey {
        if self.is_direct() {
            SealKey::of_sender(&self.harmless(&self.id))
        } else {
            SealKey::default()
        }
    }

    fn set_link(&mut self, link: Link) {
        log::debug!("peer: the link {:?} -> {link:?}", self.link);
        self.link = link;
    }

    fn set_audience(&mut self, audience: Audience) {
        if self.audience != audience {
            log::debug!("peer: the audience {:?} -> {audience:?}", self.audience);
            self.audience = audience;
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
