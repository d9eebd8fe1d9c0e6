//! An IRC client for one channel, which looks to the UART like a conference service.

mod error;
mod login;
mod message;
#[cfg(test)]
mod tests;
mod text;

use std::{mem, time::Duration};

use self::{
    error::IrcError,
    login::{Login, Progress},
    message::{Message, same_name, send},
    text::{Composer, decode, plain},
};
use super::{Codec, Fault, Heard, IrcAddress, LinkEvent, Output};

/// RFC 2812, section 2.3, sets this limit, which counts the CR LF.
const LONGEST_MESSAGE: usize = 512;
/// A server may add this much to our nick, channel and text as it passes a message on:
/// `:`, `!user@`, a host of 63 bytes, ` PRIVMSG `, ` :` and CR LF.
const RELAY_OVERHEAD: usize = 1 + 12 + 63 + 9 + 2 + 2;
const SHORTEST_PIECE: usize = 100;
/// This holds a message with all the tags that IRCv3 allows. A longer line is dropped.
const LONGEST_LINE: usize = 8191 + LONGEST_MESSAGE;

/// As flood control after RFC 1459, section 8.10, we send a burst of five messages, then one a second.
const MESSAGE_COST: Duration = Duration::from_secs(1);
const CREDIT: Duration = Duration::from_secs(4);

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
    /// By then the server will have forgiven all that we have sent.
    paid_until: Duration,
    heard_at: Duration,
    pinged: bool,
}

impl Irc {
    pub fn new(address: IrcAddress, nick: &str) -> Result<Self, Fault> {
        Ok(Self {
            login: Login::new(address, nick)?,
            stage: Stage::LoggingIn { until: LOGIN_LIMIT },
            line: Vec::new(),
            composer: Composer::default(),
            paid_until: Duration::ZERO,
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

    fn handle_message(&mut self, message: &Message, out: &mut Output) -> Result<(), IrcError> {
        match (message.command(), self.stage) {
            ("PING", _) => send(out, &format!("PONG :{}", plain(message.text()))),
            ("ERROR", _) => return Err(self.dismissal(plain(message.text()))),
            ("NICK", _) if self.is_us(message.sender()) => {
                self.login.set_nick(message.text());
                out.tell(LinkEvent::NamedUs(self.login.nick().to_owned()));
            }
            (_, Stage::LoggingIn { .. }) => {
                if self.login.handle_message(message, out)? == Progress::Joined {
                    self.enter(Stage::Joined);
                    out.tell(LinkEvent::NamedUs(self.login.nick().to_owned()));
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

    fn handle_in_channel(&mut self, message: &Message, out: &mut Output) -> Result<(), IrcError> {
        let channel = self.channel();
        let here = same_name(message.parameter(0), channel);
        let (from, text) = (plain(message.sender()), plain(message.text()));
        match message.command() {
            "PRIVMSG" | "NOTICE" => self.relay(message, out),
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
            _ if message.is_error() && same_name(message.parameter(1), channel) => {
                out.tell(LinkEvent::Notice(format!(
                    "{channel} did not get our line: {text}. Ask its operator for a voice, or \
                     choose another channel."
                )));
            }
            _ => {}
        }
        Ok(())
    }

    /// Only what is plainly said to the channel can be a command; all else gets a mark before it.
    fn relay(&self, message: &Message, out: &mut Output) {
        let (target, text) = (message.parameter(0), message.parameter(1));
        let from_server = message.sender().is_empty() || message.sender().contains('.');
        let place = match message.command() {
            _ if from_server || self.is_us(message.sender()) => return,
            "NOTICE" => "(notice) ",
            _ if same_name(target, self.channel()) => "",
            _ if self.is_us(target) => "(private) ",
            _ => return,
        };
        let text = match text.strip_prefix("\x01ACTION ") {
            Some(action) => format!("* {}", plain(action)),
            None if text.starts_with('\x01') => return,
            None => plain(text),
        };
        let line = format!("{}> {place}{text}\r\n", plain(message.sender()));
        out.heard.push(Heard::Bytes(line.into_bytes()));
    }

    /// Sends what the flood limit allows, and says when it will allow the rest.
    fn send_due(&mut self, now: Duration, out: &mut Output) -> Option<Duration> {
        while self.paid_until <= now + CREDIT {
            let text = self.composer.pop()?;
            send(out, &format!("PRIVMSG {} :{text}", self.channel()));
            self.paid_until = self.paid_until.max(now) + MESSAGE_COST;
        }
        if self.composer.is_empty() { None } else { Some(self.paid_until - CREDIT) }
    }

    /// Pings a silent server, and says when to look again.
    fn keep_alive(
        &mut self,
        now: Duration,
        reading: bool,
        out: &mut Output,
    ) -> Result<Duration, Fault> {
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
    fn handle_connect(&mut self, now: Duration, out: &mut Output) {
        self.enter(Stage::LoggingIn { until: now + LOGIN_LIMIT });
        self.line.clear();
        self.composer.drop_unfinished();
        self.login.register(out);
    }

    fn handle_wire(&mut self, bytes: &[u8], now: Duration, out: &mut Output) -> Result<(), Fault> {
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

    fn handle_uart(&mut self, bytes: &[u8], _: &mut Output) {
        let taken = RELAY_OVERHEAD + self.login.nick().len() + self.channel().len();
        let longest = LONGEST_MESSAGE.saturating_sub(taken).max(SHORTEST_PIECE);
        for &byte in bytes {
            self.composer.push(byte, longest);
        }
    }

    fn handle_time(
        &mut self,
        now: Duration,
        reading: bool,
        out: &mut Output,
    ) -> Result<Option<Duration>, Fault> {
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
        matches!(self.stage, Stage::Joined) && self.composer.is_empty()
    }

    /// A server may hold our last lines back for a while, and drop them if we close first.
    fn handle_close(&mut self, out: &mut Output) -> Duration {
        send(out, "QUIT :CCHESS");
        Duration::from_secs(if matches!(self.stage, Stage::Joined) { 3 } else { 0 })
    }
}
