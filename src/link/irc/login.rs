//! From connecting to being in the channel: registration, SASL, and all the ways to be refused.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    Irc, Stage,
    message::{Message, same_name},
    send,
    text::plain,
};
use crate::link::{Fault, LinkEvent, Output, Passwords};

/// The IRCv3 SASL specification sends credentials in pieces of this length.
const SASL_PIECE: usize = 400;
const LONGEST_NICK: usize = 50;
const LONGEST_PASSWORD: usize = 300;
const SPARE_NICKS: u8 = 9;

/// Refuses what would not stay within its own field of a message.
pub(super) fn check(nick: &str, passwords: &Passwords) -> Result<(), Fault> {
    let odd = |c: char| c.is_whitespace() || c.is_control() || ",:!@#&*?".contains(c);
    if nick.is_empty() || nick.len() > LONGEST_NICK || nick.contains(odd) {
        return Err(bad_nick(nick, "IRC does not allow it"));
    }
    let Passwords { server, channel, sasl, account } = passwords;
    let unfit = |text: &&String| text.len() > LONGEST_PASSWORD || text.contains(char::is_control);
    if [server, channel, sasl, account].iter().any(unfit) || channel.contains([' ', ',']) {
        return Err(Fault::Lasting(format!(
            "An IRC password is one line of {LONGEST_PASSWORD} bytes at most, and a channel key \
             has no blanks or commas. Give it again."
        )));
    }
    Ok(())
}

fn bad_nick(nick: &str, why: &str) -> Fault {
    Fault::Lasting(format!(
        "The ID \"{}\" cannot be a nick: {why}. Choose another ID (--id): a letter, then up to \
         eight letters or digits.",
        plain(nick)
    ))
}

impl Irc {
    pub(super) fn register(&mut self, out: &mut Output) {
        let Passwords { server, sasl, .. } = &self.address.passwords;
        self.authenticated = sasl.is_empty();
        if !self.authenticated {
            send(out, "CAP REQ :sasl");
        }
        if !server.is_empty() {
            send(out, &format!("PASS :{server}"));
        }
        send(out, &format!("NICK {}", self.nick));
        send(out, "USER cchess 0 * :CCHESS");
    }

    pub(super) fn log_in(&mut self, message: &Message, out: &mut Output) -> Result<(), Fault> {
        let ours = |index| same_name(message.parameter(index), &self.address.channel);
        match message.command.as_str() {
            "CAP" if message.parameter(1) == "ACK" => send(out, "AUTHENTICATE PLAIN"),
            "CAP" if message.parameter(1) == "NAK" => return Err(self.no_sasl()),
            "AUTHENTICATE" if !self.authenticated => self.authenticate(out),
            // RPL_SASLSUCCESS
            "903" => {
                self.authenticated = true;
                send(out, "CAP END");
            }
            // RPL_WELCOME
            "001" if !self.authenticated => return Err(self.no_sasl()),
            "001" => self.join(message.parameter(0), out),
            "JOIN" if same_name(message.from, &self.nick) && ours(0) => self.joined(out),
            // RPL_ENDOFNAMES
            "366" if ours(1) => self.joined(out),
            // ERR_LINKCHANNEL: the server puts us in another channel instead.
            "470" if ours(1) => {
                self.address.channel = plain(message.parameter(2));
                let notice = format!("The server sends us on to {}.", self.address.channel);
                out.tell(LinkEvent::Notice(notice));
            }
            // ERR_NICKNAMEINUSE, ERR_NICKCOLLISION, ERR_UNAVAILRESOURCE
            "433" | "436" | "437" if !ours(1) => self.change_nick(out)?,
            _ => return self.refusal(message).map_or(Ok(()), Err),
        }
        Ok(())
    }

    fn authenticate(&self, out: &mut Output) {
        let Passwords { sasl, account, .. } = &self.address.passwords;
        let account = if account.is_empty() { &self.wanted_nick } else { account };
        let encoded = STANDARD.encode(format!("\0{account}\0{sasl}"));
        for piece in encoded.as_bytes().chunks(SASL_PIECE) {
            send(out, &format!("AUTHENTICATE {}", String::from_utf8_lossy(piece)));
        }
        if encoded.len().is_multiple_of(SASL_PIECE) {
            send(out, "AUTHENTICATE +");
        }
    }

    fn join(&mut self, welcomed_as: &str, out: &mut Output) {
        if !welcomed_as.is_empty() {
            self.nick = plain(welcomed_as);
        }
        let (channel, key) = (&self.address.channel, &self.address.passwords.channel);
        send(out, format!("JOIN {channel} {key}").trim_end());
    }

    fn joined(&mut self, out: &mut Output) {
        self.stage = Stage::Joined;
        self.was_joined = true;
        out.tell(LinkEvent::NamedUs(self.nick.clone()));
        out.tell(LinkEvent::Up);
    }

    /// After a lost connection our own ghost may hold the nick for minutes, so we take a spare.
    fn change_nick(&mut self, out: &mut Output) -> Result<(), Fault> {
        if !self.was_joined || self.spare_nicks == SPARE_NICKS {
            return Err(Fault::Passing(format!(
                "The nick {} is already in use on {}. Choose another ID (--id).",
                self.wanted_nick, self.address.server.host
            )));
        }
        self.spare_nicks += 1;
        let stem: String = self.wanted_nick.chars().take(7).collect();
        self.nick = format!("{stem}_{}", self.spare_nicks);
        send(out, &format!("NICK {}", self.nick));
        Ok(())
    }

    fn no_sasl(&self) -> Fault {
        Fault::Lasting(format!(
            "{} offers no SASL login. Leave the SASL password out (CCHESS_IRC_SASL_PASSWORD).",
            self.address.server.host
        ))
    }

    fn refusal(&self, message: &Message) -> Option<Fault> {
        let (host, channel) = (&self.address.server.host, &self.address.channel);
        let said = plain(message.text());
        let reason = match message.command.as_str() {
            // ERR_ERRONEUSNICKNAME
            "432" => return Some(bad_nick(&self.nick, &said)),
            // ERR_PASSWDMISMATCH
            "464" => return Some(self.wrong_password()),
            // ERR_YOUREBANNEDCREEP
            "465" => format!("{host} refuses us ({said}). Choose another network."),
            // ERR_NICKLOCKED, ERR_SASLFAIL, ERR_SASLTOOLONG, ERR_SASLABORTED
            "902" | "904" | "905" | "906" => format!(
                "{host} refuses the SASL login ({said}). Check the account and its password \
                 (CCHESS_IRC_SASL_USER, CCHESS_IRC_SASL_PASSWORD)."
            ),
            // ERR_BADCHANNELKEY
            "475" => format!(
                "Cannot join {channel}: its key is missing or wrong. Give it in the start dialog \
                 or in CCHESS_IRC_KEY."
            ),
            _ if message.is_error() && same_name(message.parameter(1), channel) => {
                format!(
                    "Cannot join {channel}: {said}. Ask its operator, or choose another channel."
                )
            }
            _ => return None,
        };
        Some(Fault::Lasting(reason))
    }

    pub(super) fn wrong_password(&self) -> Fault {
        Fault::Lasting(format!(
            "The server password for {} is missing or wrong. Give it in the start dialog or in \
             CCHESS_IRC_PASSWORD.",
            self.address.server.host
        ))
    }
}
