//! These errors say what can go wrong with an IRC server. Each text names the cause and the cure.

use crate::link::{Endpoint, LinkFault};

pub(super) const LONGEST_PASSWORD: usize = 300;

#[derive(Debug, thiserror::Error)]
pub(super) enum IrcError {
    #[error(
        "The ID \"{nick}\" cannot be a nick: {why}. Choose another ID (--id): a letter, then up to \
         eight letters or digits."
    )]
    BadNick { nick: String, why: String },
    #[error(
        "An IRC password is one line of {LONGEST_PASSWORD} bytes at most, and a channel key has no \
         blanks or commas. Give it again."
    )]
    BadPassword,
    #[error("The nick {nick} is already in use on {host}. Choose another ID (--id).")]
    NickInUse { nick: String, host: String },
    #[error(
        "The server password for {host} is missing or wrong. Give it in the start dialog or in \
         CCHESS_IRC_PASSWORD."
    )]
    WrongPassword { host: String },
    #[error("{host} offers no SASL login. Leave the SASL password out (CCHESS_IRC_SASL_PASSWORD).")]
    NoSasl { host: String },
    #[error(
        "{host} refuses the SASL login ({said}). Check the account and its password \
         (CCHESS_IRC_SASL_USER, CCHESS_IRC_SASL_PASSWORD)."
    )]
    SaslRefused { host: String, said: String },
    #[error("{host} refuses us ({said}). Choose another network.")]
    Banned { host: String, said: String },
    #[error(
        "Cannot join {channel}: its key is missing or wrong. Give it in the start dialog or in \
         CCHESS_IRC_KEY."
    )]
    WrongKey { channel: String },
    #[error("Cannot join {channel}: {said}. Ask its operator, or choose another channel.")]
    CannotJoin { channel: String, said: String },
    #[error("Cannot join {channel} just now: {said}.")]
    Crowded { channel: String, said: String },
    #[error(
        "Cannot join {channel}: {said}. Log in to your account, in the start dialog or with \
         CCHESS_IRC_SASL_PASSWORD."
    )]
    NeedsAccount { channel: String, said: String },
    #[error("{by} kicked us out of {channel} ({said}). Ask them, or choose another channel.")]
    Kicked { by: String, channel: String, said: String },
    #[error("The server took us out of {channel}.")]
    Parted { channel: String },
    #[error("{host} closed the connection: {said}.")]
    Closed { host: String, said: String },
    #[error("{host} no longer answers. Check the network.")]
    Silent { host: String },
    #[error(
        "{0} does not answer as an IRC server. Check the port: usually 6667 for irc:// and 6697 \
         for ircs://."
    )]
    NotIrc(Endpoint),
}

impl From<IrcError> for LinkFault {
    fn from(error: IrcError) -> Self {
        match error {
            IrcError::NickInUse { .. }
            | IrcError::Crowded { .. }
            | IrcError::Parted { .. }
            | IrcError::Closed { .. }
            | IrcError::Silent { .. }
            | IrcError::NotIrc(_) => Self::Passing(error.to_string()),
            _ => Self::Lasting(error.to_string()),
        }
    }
}
