//! The login leads from connecting to being in the channel, by registration and SASL, or is
//! refused.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    error::{IrcError, LONGEST_PASSWORD},
    message::{Message, same_name, send},
    notice::IrcNotice,
    text::plain,
};
use crate::link::{CodecOutput, IrcAddress, Passwords};

/// The IRCv3 SASL specification sends credentials in pieces of this length.
const SASL_PIECE: usize = 400;
const LONGEST_NICK: usize = 50;
const SPARE_NICKS: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    LoggingIn,
    Joined,
}

/// The login knows who we are on the server, and which channel is ours.
pub(super) struct Login {
    address: IrcAddress,
    wanted_nick: String,
    nick: String,
    spare_nicks_tried: u8,
    awaits_sasl: bool,
    has_ever_joined: bool,
}

impl Login {
    /// Refuses what would not stay within its own field of a message.
    pub fn new(address: IrcAddress, nick: &str) -> Result<Self, IrcError> {
        let is_odd = |c: char| c.is_whitespace() || c.is_control() || ",:!@#&*?".contains(c);
        if nick.is_empty() || nick.len() > LONGEST_NICK || nick.contains(is_odd) {
            return Err(IrcError::BadNick {
                nick: plain(nick),
                why: "IRC does not allow it".into(),
            });
        }
        let Passwords { server, channel, sasl, account } = &address.passwords;
        let is_unfit =
            |text: &&String| text.len() > LONGEST_PASSWORD || text.contains(char::is_control);
        if [server, channel, sasl, account].iter().any(is_unfit) || channel.contains([' ', ',']) {
            return Err(IrcError::BadPassword);
        }
        Ok(Self {
            address,
            wanted_nick: nick.to_owned(),
            nick: nick.to_owned(),
            spare_nicks_tried: 0,
            awaits_sasl: false,
            has_ever_joined: false,
        })
    }

    pub fn address(&self) -> &IrcAddress {
        &self.address
    }

    pub fn nick(&self) -> &str {
        &self.nick
    }

    /// The user has moved to another channel, which a reconnect is to join too.
    pub fn set_channel(&mut self, channel: &str, key: &str) {
        self.address.channel = plain(channel);
        key.clone_into(&mut self.address.passwords.channel);
    }

    /// The user has chosen another nick, which a reconnect is to ask for too.
    pub fn keep_nick(&mut self) {
        self.wanted_nick.clone_from(&self.nick);
    }

    pub fn set_nick(&mut self, nick: &str) {
        self.nick = plain(nick);
    }

    /// Begins the login on a new connection.
    pub fn register(&mut self, out: &mut CodecOutput) {
        self.nick.clone_from(&self.wanted_nick);
        self.spare_nicks_tried = 0;
        let Passwords { server, sasl, .. } = &self.address.passwords;
        self.awaits_sasl = !sasl.is_empty();
        // With these a server marks the history that it replays, so that old moves do not act.
        send(out, "CAP REQ :batch server-time");
        if self.awaits_sasl {
            send(out, "CAP REQ :sasl");
        }
        if !server.is_empty() {
            send(out, &format!("PASS :{server}"));
        }
        send(out, &format!("NICK {}", self.nick));
        send(out, "USER cchess 0 * :CCHESS");
        if !self.awaits_sasl {
            send(out, "CAP END");
        }
    }

    pub fn handle_message(
        &mut self,
        message: &Message,
        out: &mut CodecOutput,
    ) -> Result<Progress, IrcError> {
        let names_channel = |index| same_name(message.parameter(index), &self.address.channel);
        match message.command() {
            "CAP" if !self.awaits_sasl || !message.text().contains("sasl") => {}
            "CAP" if message.parameter(1) == "ACK" => send(out, "AUTHENTICATE PLAIN"),
            "CAP" if message.parameter(1) == "NAK" => return Err(self.no_sasl()),
            "AUTHENTICATE" if self.awaits_sasl => self.authenticate(out),
            // RPL_SASLSUCCESS
            "903" => {
                self.awaits_sasl = false;
                send(out, "CAP END");
            }
            // RPL_WELCOME
            "001" if self.awaits_sasl => return Err(self.no_sasl()),
            "001" => self.join(message.parameter(0), out),
            "JOIN" if same_name(message.sender(), &self.nick) && names_channel(0) => {
                return Ok(self.joined());
            }
            // RPL_ENDOFNAMES
            "366" if names_channel(1) => return Ok(self.joined()),
            // ERR_LINKCHANNEL: the server puts us in another channel instead.
            "470" if names_channel(1) => {
                self.address.channel = plain(message.parameter(2));
                IrcNotice::Forwarded(&self.address.channel).tell(out);
            }
            // ERR_NICKNAMEINUSE, ERR_NICKCOLLISION, ERR_UNAVAILRESOURCE
            "433" | "436" | "437" if !names_channel(1) => self.try_spare_nick(out)?,
            _ => self.check_for_refusal(message)?,
        }
        Ok(Progress::LoggingIn)
    }

    fn authenticate(&self, out: &mut CodecOutput) {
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

    fn join(&mut self, welcomed_as: &str, out: &mut CodecOutput) {
        if !welcomed_as.is_empty() {
            self.set_nick(welcomed_as);
        }
        let (channel, key) = (&self.address.channel, &self.address.passwords.channel);
        send(out, format!("JOIN {channel} {key}").trim_end());
    }

    fn joined(&mut self) -> Progress {
        self.has_ever_joined = true;
        Progress::Joined
    }

    /// After a lost connection our own ghost may hold the nick for minutes, so we take a spare.
    fn try_spare_nick(&mut self, out: &mut CodecOutput) -> Result<(), IrcError> {
        if !self.has_ever_joined || self.spare_nicks_tried == SPARE_NICKS {
            let host = self.address.server.host.clone();
            return Err(IrcError::NickInUse { nick: self.wanted_nick.clone(), host });
        }
        self.spare_nicks_tried += 1;
        let stem: String = self.wanted_nick.chars().take(7).collect();
        self.nick = format!("{stem}_{}", self.spare_nicks_tried);
        send(out, &format!("NICK {}", self.nick));
        Ok(())
    }

    fn no_sasl(&self) -> IrcError {
        IrcError::NoSasl { host: self.address.server.host.clone() }
    }

    fn check_for_refusal(&self, message: &Message) -> Result<(), IrcError> {
        let (host, channel) = (self.address.server.host.clone(), self.address.channel.clone());
        let said = plain(message.text());
        Err(match message.command() {
            // ERR_ERRONEUSNICKNAME
            "432" => IrcError::BadNick { nick: self.nick.clone(), why: said },
            // ERR_PASSWDMISMATCH
            "464" => IrcError::WrongPassword { host },
            // ERR_YOUREBANNEDCREEP
            "465" => IrcError::Banned { host, said },
            // ERR_NICKLOCKED, ERR_SASLFAIL, ERR_SASLTOOLONG, ERR_SASLABORTED
            "902" | "904" | "905" | "906" => IrcError::SaslRefused { host, said },
            // ERR_CHANNELISFULL, and solanum's ERR_THROTTLE
            "471" | "480" if self.has_ever_joined => IrcError::Crowded { channel, said },
            // ERR_NEEDREGGEDNICK
            "477" => IrcError::NeedsAccount { channel, said },
            // ERR_BADCHANNELKEY
            "475" => IrcError::WrongKey { channel },
            _ if message.is_error() && same_name(message.parameter(1), &channel) => {
                IrcError::CannotJoin { channel, said }
            }
            _ => return Ok(()),
        })
    }
}
