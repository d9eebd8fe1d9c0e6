//! This IRC client for one channel looks to the UART like a conference service.

mod error;
mod login;
mod message;
mod notice;
mod queue;
#[cfg(test)]
mod tests;
mod text;
mod typed;

use std::{mem, time::Duration};

use self::{
    error::IrcError,
    login::{Login, Progress},
    message::{Message, send},
    notice::IrcNotice,
    queue::SendQueue,
    text::{Composer, decode, pieces, plain},
    typed::IrcInput,
};
pub use self::{message::same_name, queue::FloodLimit};
use super::{Codec, CodecOutput, Decoded, IrcAddress, LinkEvent, LinkFault};

/// RFC 2812, section 2.3, sets this limit, which counts the CR LF.
const LONGEST_MESSAGE: usize = 512;
/// A server may add this much to our nick, channel and text as it passes a message on:
/// `:`, `!user@`, a host of 63 bytes, ` PRIVMSG `, ` :` and CR LF.
const RELAY_OVERHEAD: usize = 1 + 12 + 63 + 9 + 2 + 2;
const SHORTEST_PIECE: usize = 100;
/// This holds a message with all the tags that IRCv3 allows. A longer line is dropped.
const LONGEST_LINE: usize = 8191 + LONGEST_MESSAGE;

const LOGIN_LIMIT: Duration = Duration::from_secs(45);
/// After this long a silence we ping, and after as long again we give up.
const SILENCE: Duration = Duration::from_secs(60);
/// While we do not read we cannot see a PING, so we show life unasked.
const SIGN_OF_LIFE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
enum Stage {
    LoggingIn { until: Duration },
    Joined,
}

pub struct Irc {
    login: Login,
    stage: Stage,
    line: Vec<u8>,
    composer: Composer,
    queue: SendQueue,
    /// The user has asked to move to this channel, with this key.
    joining: Option<(String, String)>,
    /// The user has asked for this nick.
    asked_nick: Option<String>,
    /// The user has asked who is here, so the answer is shown.
    lists_names: bool,
    heard_at: Duration,
    pinged: bool,
}

impl Irc {
    pub fn new(address: IrcAddress, nick: &str) -> Result<Self, LinkFault> {
        Ok(Self {
            login: Login::new(address, nick)?,
            stage: Stage::LoggingIn { until: LOGIN_LIMIT },
            line: Vec::new(),
            composer: Composer::default(),
            queue: SendQueue::default(),
            joining: None,
            asked_nick: None,
            lists_names: false,
            heard_at: Duration::ZERO,
            pinged: false,
        })
    }

    fn host(&self) -> String {
        self.login.address().server.host.clone()
    }

    fn channel(&self) -> &str {
        &self.login.address().channel
    }

    fn is_us(&self, nick: &str) -> bool {
        same_name(nick, self.login.nick())
    }

    fn enter(&mut self, stage: Stage) {
        log::debug!("irc: {stage:?}");
        self.stage = stage;
    }

    fn handle_message(&mut self, message: &Message, out: &mut CodecOutput) -> Result<(), IrcError> {
        match (message.command(), self.stage) {
            ("PING", _) => send(out, &format!("PONG :{}", plain(message.text()))),
            ("ERROR", _) => return Err(self.dismissal(plain(message.text()))),
            ("NICK", _) if self.is_us(message.sender()) => {
                self.login.set_nick(message.text());
                if self.asked_nick.take().is_some_and(|asked| self.is_us(&asked)) {
                    self.login.keep_nick();
                }
                out.tell(LinkEvent::NamedUs(self.login.nick().to_owned()));
            }
            // A server's greetings are left out, but NickServ may want a password.
            ("NOTICE", Stage::LoggingIn { .. }) if !is_server(message.sender()) => {
                notify(message, out)
            }
            (_, Stage::LoggingIn { .. }) => {
                if self.login.handle_message(message, out)? == Progress::Joined {
                    self.enter(Stage::Joined);
                    out.tell(LinkEvent::NamedUs(self.login.nick().to_owned()));
                    self.tell_topic(None, out);
                    out.tell(LinkEvent::Up);
                }
            }
            (_, Stage::Joined) => self.handle_in_channel(message, out)?,
        }
        Ok(())
    }

    fn dismissal(&self, said: String) -> IrcError {
        // Some servers, ngIRCd among them, have no other way to refuse a password.
        if matches!(self.stage, Stage::LoggingIn { .. }) && said.to_lowercase().contains("password")
        {
            return IrcError::WrongPassword { host: self.host() };
        }
        IrcError::Closed { host: self.host(), said }
    }

    fn handle_in_channel(
        &mut self,
        message: &Message,
        out: &mut CodecOutput,
    ) -> Result<(), IrcError> {
        let channel = &self.channel().to_owned();
        let here = same_name(message.parameter(0), channel);
        let (from, text) = (plain(message.sender()), plain(message.text()));
        match message.command() {
            "NOTICE" if is_server(&from) => notify(message, out),
            "PRIVMSG" | "NOTICE" => self.relay(message, out),
            "JOIN" if self.is_us(&from) && !here => self.change_channel(message.parameter(0), out),
            "TOPIC" if here => self.show_topic(text, out),
            // RPL_NOTOPIC and RPL_TOPIC
            "331" if same_name(message.parameter(1), channel) => notify(message, out),
            "332" if same_name(message.parameter(1), channel) => self.show_topic(text, out),
            // RPL_NAMREPLY and RPL_ENDOFNAMES
            "353" if same_name(message.parameter(2), channel) => self.tell_names(&text, out),
            "366" => self.lists_names = false,
            "KICK" if here && self.is_us(message.parameter(1)) => {
                return Err(IrcError::Kicked { by: from, channel: channel.into(), said: text });
            }
            "PART" if here && self.is_us(&from) => {
                return Err(IrcError::Parted { channel: channel.into() });
            }
            "JOIN" if here && !self.is_us(&from) => out.tell(LinkEvent::Joined(from)),
            "KICK" if here => out.tell(LinkEvent::Left(plain(message.parameter(1)))),
            "PART" if here => out.tell(LinkEvent::Left(from)),
            "QUIT" => out.tell(LinkEvent::Left(from)),
            "NICK" => out.tell(LinkEvent::Renamed { from, to: text }),
            // ERR_CANNOTSENDTOCHAN, and the errors that some servers give in its place
            _ if message.is_error()
                && message.command() != "482"
                && same_name(message.parameter(1), channel) =>
            {
                IrcNotice::NotHeard { channel, reason: &text }.tell(out);
            }
            _ if message.is_error() && message.command() != "422" => {
                IrcNotice::Said { sender: &plain(message.parameter(1)), text: &text }.tell(out);
            }
            _ => {}
        }
        Ok(())
    }

    /// Only what is plainly said to the channel can be one of the manual's commands. All else gets
    /// a mark before it.
    fn relay(&mut self, message: &Message, out: &mut CodecOutput) {
        let (from, target, text) =
            (plain(message.sender()), message.parameter(0), message.parameter(1));
        let place = match message.command() {
            _ if is_server(&from) || self.is_us(&from) => return,
            _ if message.is_in_batch() => "(earlier) ",
            "NOTICE" => "(notice) ",
            _ if same_name(target, self.channel()) => "",
            _ if self.is_us(target) => "(private) ",
            _ => return,
        };
        let text = match (text.strip_prefix("\x01ACTION "), text.strip_prefix('\x01')) {
            (Some(action), _) => format!("* {}", plain(action)),
            (None, Some(request)) if place == "(private) " => {
                return self.answer_ctcp(&from, &plain(request));
            }
            (None, Some(_)) => return,
            (None, None) => plain(text),
        };
        if !(message.is_in_batch() && text.contains("CHESS:")) {
            out.heard.push(Decoded::Bytes(format!("{from}> {place}{text}\r\n").into_bytes()));
        }
    }

    /// Answers only while nothing else waits, so that requests cannot crowd out our own lines.
    fn answer_ctcp(&mut self, from: &str, request: &str) {
        let answer = match request.split(' ').next() {
            Some("PING") if request.len() <= SHORTEST_PIECE => request,
            Some("VERSION") => concat!("VERSION CCHESS ", env!("CARGO_PKG_VERSION")),
            _ => return,
        };
        if self.queue.is_empty() {
            self.queue.push(format!("NOTICE {from} :\x01{answer}\x01"));
        }
    }

    fn tell_topic(&self, topic: Option<String>, out: &mut CodecOutput) {
        out.tell(LinkEvent::Channel { name: self.channel().to_owned(), topic });
    }

    fn show_topic(&self, topic: String, out: &mut CodecOutput) {
        if topic.is_empty() {
            return self.tell_topic(None, out);
        }
        IrcNotice::Topic { channel: self.channel(), topic: &topic }.tell(out);
        self.tell_topic(Some(topic), out);
    }

    fn tell_names(&self, names: &str, out: &mut CodecOutput) {
        if self.lists_names {
            IrcNotice::Names { channel: self.channel(), names }.tell(out);
        }
        let nicks =
            names.split_whitespace().map(|name| name.trim_start_matches(['~', '&', '@', '%', '+']));
        out.tell(LinkEvent::Present(
            nicks.filter(|nick| !self.is_us(nick)).map(str::to_owned).collect(),
        ));
    }

    /// We leave the old channel only once the new one has let us in.
    fn change_channel(&mut self, channel: &str, out: &mut CodecOutput) {
        let Some((_, key)) = self.joining.take_if(|(wanted, _)| same_name(wanted, channel)) else {
            return;
        };
        self.queue.push(format!("PART {}", self.channel()));
        self.login.set_channel(channel, &key);
        IrcNotice::Joined(self.channel()).tell(out);
        self.tell_topic(None, out);
    }

    fn obey(&mut self, line: &str, out: &mut CodecOutput) {
        let channel = self.channel().to_owned();
        match IrcInput::parse(line) {
            IrcInput::Say(text) => self.queue_text(&channel, text, ["", ""]),
            IrcInput::Me(text) => self.queue_text(&channel, text, ["\x01ACTION ", "\x01"]),
            IrcInput::Private { to, text } => self.queue_text(to, text, ["", ""]),
            IrcInput::Names => {
                self.lists_names = true;
                self.queue.push(format!("NAMES {channel}"));
            }
            IrcInput::Nick(nick) => {
                self.asked_nick = Some(nick.to_owned());
                self.queue_command(&format!("NICK {nick}"));
            }
            IrcInput::Topic("") => self.queue.push(format!("TOPIC {channel}")),
            IrcInput::Topic(topic) => self.queue_command(&format!("TOPIC {channel} :{topic}")),
            IrcInput::Join { channel, key } => {
                let mark = if channel.starts_with(['#', '&']) { "" } else { "#" };
                self.joining = Some((format!("{mark}{channel}"), key.to_owned()));
                self.queue_command(format!("JOIN {mark}{channel} {key}").trim_end());
            }
            IrcInput::Unknown => IrcNotice::UnknownCommand.tell(out),
        }
    }

    fn queue_command(&mut self, command: &str) {
        self.queue.push(command[..command.floor_char_boundary(LONGEST_MESSAGE - 2)].to_owned());
    }

    fn queue_text(&mut self, target: &str, text: &str, [before, after]: [&str; 2]) {
        let taken =
            RELAY_OVERHEAD + self.login.nick().len() + target.len() + before.len() + after.len();
        for piece in pieces(text, LONGEST_MESSAGE.saturating_sub(taken).max(SHORTEST_PIECE)) {
            self.queue_command(&format!("PRIVMSG {target} :{before}{piece}{after}"));
        }
    }

    /// Sends what the flood limit allows, and says when it will allow the rest.
    fn send_due(&mut self, now: Duration, out: &mut CodecOutput) -> Option<Duration> {
        while let Some(message) = self.queue.pop(now) {
            send(out, &message);
        }
        self.queue.deadline()
    }

    /// Pings a silent server, and says when to look again.
    fn keep_alive(
        &mut self,
        now: Duration,
        reading: bool,
        out: &mut CodecOutput,
    ) -> Result<Duration, LinkFault> {
        let host = self.host();
        if !reading {
            if now >= self.heard_at + SIGN_OF_LIFE {
                send(out, &format!("PONG :{host}"));
                (self.heard_at, self.pinged) = (now, false);
            }
            return Ok(self.heard_at + SIGN_OF_LIFE);
        }
        if now >= self.heard_at + SILENCE {
            if mem::replace(&mut self.pinged, true) {
                return Err(IrcError::Silent { host }.into());
            }
            send(out, "PING :cchess");
            self.heard_at = now;
        }
        Ok(self.heard_at + SILENCE)
    }
}

impl Codec for Irc {
    fn handle_connect(&mut self, now: Duration, out: &mut CodecOutput) {
        self.enter(Stage::LoggingIn { until: now + LOGIN_LIMIT });
        self.line.clear();
        self.composer.drop_unfinished();
        self.login.register(out);
    }

    fn handle_wire(
        &mut self,
        bytes: &[u8],
        now: Duration,
        out: &mut CodecOutput,
    ) -> Result<(), LinkFault> {
        (self.heard_at, self.pinged) = (now, false);
        for &byte in bytes {
            if byte == b'\n' {
                let line = mem::take(&mut self.line);
                if line.len() <= LONGEST_LINE
                    && let Some(message) = Message::parse(&decode(&line))
                {
                    self.handle_message(&message, out)?;
                }
            } else if self.line.len() <= LONGEST_LINE {
                self.line.push(byte);
            }
        }
        Ok(())
    }

    fn handle_uart(&mut self, bytes: &[u8], out: &mut CodecOutput) {
        for &byte in bytes {
            if let Some(line) = self.composer.push(byte) {
                self.obey(&line, out);
            }
        }
    }

    fn handle_time(
        &mut self,
        now: Duration,
        reading: bool,
        out: &mut CodecOutput,
    ) -> Result<Option<Duration>, LinkFault> {
        match self.stage {
            Stage::LoggingIn { until } if now < until => Ok(Some(until)),
            Stage::LoggingIn { .. } => {
                Err(IrcError::NotIrc(self.login.address().server.clone()).into())
            }
            Stage::Joined => {
                let check = self.keep_alive(now, reading, out)?;
                Ok(Some(self.send_due(now, out).map_or(check, |next| next.min(check))))
            }
        }
    }

    fn is_clear(&self) -> bool {
        matches!(self.stage, Stage::Joined) && self.queue.has_room()
    }

    /// A server may hold our last lines back for a while, and drop them if we close first.
    fn handle_close(&mut self, out: &mut CodecOutput) -> Duration {
        if matches!(self.stage, Stage::Joined) {
            for message in self.queue.take_last_words() {
                send(out, &message);
            }
        }
        send(out, "QUIT :CCHESS");
        Duration::from_secs(if matches!(self.stage, Stage::Joined) { 3 } else { 0 })
    }
}

fn is_server(sender: &str) -> bool {
    sender.is_empty() || sender.contains('.')
}

fn notify(message: &Message, out: &mut CodecOutput) {
    IrcNotice::Said { sender: &plain(message.sender()), text: &plain(message.text()) }.tell(out);
}
