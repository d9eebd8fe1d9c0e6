//! The IRC client tells the user these things.

use std::fmt;

use super::typed::HELP;
use crate::link::{CodecOutput, LinkEvent};

#[derive(Clone, Copy, Debug)]
pub(super) enum IrcNotice<'a> {
    /// A server or a service has said this, or has refused something that concerns the sender.
    Said {
        sender: &'a str,
        text: &'a str,
    },
    NotHeard {
        channel: &'a str,
        reason: &'a str,
    },
    Topic {
        channel: &'a str,
        topic: &'a str,
    },
    Names {
        channel: &'a str,
        names: &'a str,
    },
    Joined(&'a str),
    Forwarded(&'a str),
    UnknownCommand,
}

impl IrcNotice<'_> {
    pub fn tell(self, out: &mut CodecOutput) {
        out.tell(LinkEvent::Notice(self.to_string()));
    }
}

impl fmt::Display for IrcNotice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Said { sender: "", text } => write!(f, "The server: {text}"),
            Self::Said { sender, text } => write!(f, "{sender}: {text}"),
            Self::NotHeard { channel, reason } => write!(
                f,
                "{channel} did not get our line: {reason}. Ask its operator for a voice, or \
                 choose another channel."
            ),
            Self::Topic { channel, topic } => write!(f, "The topic of {channel}: {topic}"),
            Self::Names { channel, names } => write!(f, "In {channel}: {names}"),
            Self::Joined(channel) => write!(f, "You are now in {channel}."),
            Self::Forwarded(channel) => write!(f, "The server sends us on to {channel}."),
            Self::UnknownCommand => f.write_str(HELP),
        }
    }
}
