//! An IRC client for one channel, which looks to the UART like a conference service.

mod login;
mod message;
#[cfg(test)]
mod tests;
mod text;

use std::{mem, time::Duration};

use self::{
    message::{Message, same_name},
    text::{Composer, decode, plain},
};
use super::{Codec, Fault, Heard, IrcAddress, LinkEvent, Output};

/// RFC 2812, section 2.3, with the CR LF.
const LONGEST_MESSAGE: usize = 512;
/// What a server may add to our nick, channel and text as it passes a message on:
/// `:`, `!user@`, a host of 63 bytes, ` PRIVMSG `, ` :` and CR LF.
const RELAY_OVERHEAD: usize = 1 + 12 + 63 + 9 + 2 + 2;
const SHORTEST_PIECE: usize = 100;
/// A message with all the tags that IRCv3 allows. A longer line is dropped.
const LONGEST_LINE: usize = 8191 + LONGEST_MESSAGE;

/// The flood control of RFC 1459, section 8.10: a burst of five messages, then one a second.
const MESSAGE_COST: Duration = Duration::from_secs(1);
const CREDIT: Duration = Duration::from_secs(4);

const LOGIN_LIMIT: Duration = Duration::from_secs(45);
/// After this long a silence we ping, and after as long again we give up.
const SILENCE: Duration = Duration::from_secs(60);
/// While we do not read we cannot see a PING, so we show life unasked.
const SIGN_OF_LIFE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
enum Stage {
    LoggingIn { until: Duration },
    Joined,
}

pub struct Irc {
    address: IrcAddress,
    wanted_nick: String,
    nick: String,
    spare_nicks: u8,
    authenticated: bool,
    stage: Stage,
    was_joined: bool,
    line: Vec<u8>,
    composer: Composer,
    /// When the server will have forgiven all that we have sent.
    paid_until: Duration,
    heard_at: Duration,
    pinged: bool,
}

fn send(out: &mut Output, line: &str) {
    out.wire.extend(line.bytes().chain(*b"\r\n"));
}

impl Irc {
    pub fn new(address: IrcAddress, nick: &str) -> Result<Self, Fault> {
        login::check(nick, &address.passwords)?;
        Ok(Self {
            address,
            wanted_nick: nick.to_owned(),
            nick: nick.to_owned(),
            spare_nicks: 0,
            authenticated: false,
            stage: Stage::LoggingIn { until: LOGIN_LIMIT },
            was_joined: false,
            line: Vec::new(),
            composer: Composer::default(),
            paid_until: Duration::ZERO,
            heard_at: Duration::ZERO,
            pinged: false,
        })
    }

    fn handle_message(&mut self, message: &Message, out: &mut Output) -> Result<(), Fault> {
        match (message.command.as_str(), self.stage) {
            ("PING", _) => send(out, &format!("PONG :{}", plain(message.text()))),
            ("ERROR", _) => return Err(self.dismissal(&plain(message.text()))),
            ("NICK", _) if same_name(message.from, &self.nick) => {
                self.nick = plain(message.text());
                out.tell(LinkEvent::NamedUs(self.nick.clone()));
            }
            (_, Stage::LoggingIn { .. }) => self.log_in(message, out)?,
            (_, Stage::Joined) => self.overhear(message, out)?,
        }
        Ok(())
    }

    fn dismissal(&self, said: &str) -> Fault {
        // Some servers, ngIRCd among them, have no other way to refuse a password.
        if matches!(self.stage, Stage::LoggingIn { .. }) && said.to_lowercase().contains("password")
        {
            return self.wrong_password();
        }
        Fault::Passing(format!("{} closed the connection: {said}.", self.address.server.host))
    }

    fn overhear(&mut self, message: &Message, out: &mut Output) -> Result<(), Fault> {
        let channel = &self.address.channel;
        let here = same_name(message.parameter(0), channel);
        let us = |nick| same_name(nick, &self.nick);
        let (from, text) = (plain(message.from), plain(message.text()));
        match message.command.as_str() {
            "PRIVMSG" | "NOTICE" => self.relay(message, out),
            "KICK" if here && us(message.parameter(1)) => {
                return Err(Fault::Lasting(format!(
                    "{from} kicked us out of {channel} ({text}). Ask them, or choose another channel."
                )));
            }
            "PART" if here && us(&from) => {
                return Err(Fault::Passing(format!("The server took us out of {channel}.")));
            }
            "JOIN" if here && !us(&from) => out.tell(LinkEvent::Joined(from)),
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
        let from_server = message.from.is_empty() || message.from.contains('.');
        let place = match message.command.as_str() {
            _ if from_server || same_name(message.from, &self.nick) => return,
            "NOTICE" => "(notice) ",
            _ if same_name(target, &self.address.channel) => "",
            _ if same_name(target, &self.nick) => "(private) ",
            _ => return,
        };
        let text = match text.strip_prefix("\x01ACTION ") {
            Some(action) => format!("* {}", plain(action)),
            None if text.starts_with('\x01') => return,
            None => plain(text),
        };
        let line = format!("{}> {place}{text}\r\n", plain(message.from));
        out.heard.push(Heard::Bytes(line.into_bytes()));
    }

    /// Sends what the flood limit allows, and says when it will allow the rest.
    fn speak(&mut self, now: Duration, out: &mut Output) -> Option<Duration> {
        while self.paid_until <= now + CREDIT {
            let text = self.composer.ready.pop_front()?;
            send(out, &format!("PRIVMSG {} :{text}", self.address.channel));
            self.paid_until = self.paid_until.max(now) + MESSAGE_COST;
        }
        self.composer.ready.front().map(|_| self.paid_until - CREDIT)
    }

    fn watch(&mut self, now: Duration, reading: bool, out: &mut Output) -> Result<Duration, Fault> {
        let host = &self.address.server.host;
        if !reading {
            if now >= self.heard_at + SIGN_OF_LIFE {
                send(out, &format!("PONG :{host}"));
                (self.heard_at, self.pinged) = (now, false);
            }
            return Ok(self.heard_at + SIGN_OF_LIFE);
        }
        if now >= self.heard_at + SILENCE {
            if mem::replace(&mut self.pinged, true) {
                return Err(Fault::Passing(format!(
                    "{host} no longer answers. Check the network."
                )));
            }
            send(out, "PING :cchess");
            self.heard_at = now;
        }
        Ok(self.heard_at + SILENCE)
    }
}

impl Codec for Irc {
    fn handle_connect(&mut self, now: Duration, out: &mut Output) {
        self.stage = Stage::LoggingIn { until: now + LOGIN_LIMIT };
        self.nick.clone_from(&self.wanted_nick);
        self.spare_nicks = 0;
        self.line.clear();
        self.composer.drop_unfinished();
        self.register(out);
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
        let taken = RELAY_OVERHEAD + self.nick.len() + self.address.channel.len();
        let longest = LONGEST_MESSAGE.saturating_sub(taken).max(SHORTEST_PIECE);
        bytes.iter().for_each(|&byte| self.composer.push(byte, longest));
    }

    fn handle_time(
        &mut self,
        now: Duration,
        reading: bool,
        out: &mut Output,
    ) -> Result<Option<Duration>, Fault> {
        match self.stage {
            Stage::LoggingIn { until } if now < until => Ok(Some(until)),
            Stage::LoggingIn { .. } => Err(Fault::Passing(format!(
                "{} does not answer as an IRC server. Check the port: usually 6667 for irc:// and \
                 6697 for ircs://.",
                self.address.server
            ))),
            Stage::Joined => {
                let check = self.watch(now, reading, out)?;
                Ok(Some(self.speak(now, out).map_or(check, |next| next.min(check))))
            }
        }
    }

    fn is_clear(&self) -> bool {
        matches!(self.stage, Stage::Joined) && self.composer.ready.is_empty()
    }

    /// A server may hold our last lines back for a while, and drop them if we close first.
    fn handle_close(&mut self, out: &mut Output) -> Duration {
        send(out, "QUIT :CCHESS");
        Duration::from_secs(if matches!(self.stage, Stage::Joined) { 3 } else { 0 })
    }
}
