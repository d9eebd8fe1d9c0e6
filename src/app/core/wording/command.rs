//! This says why a command was not carried out.

use std::fmt;

use super::{archive, transfer};
use crate::app::core::command::CommandError;

impl fmt::Display for CommandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => write!(f, "{refusal}."),
            Self::Unplayable(fault) => write!(f, "Cannot start: {fault}."),
            Self::NotResumed(error) => f.write_str(&archive::resume_error(error)),
            Self::Kriegspiel(error) => error.fmt(f),
            Self::NotSent(error) => error.fmt(f),
            Self::NoLineForTalk => f.write_str("Not sent: no line is open."),
            Self::NoHintNow => {
                f.write_str("Hints are given on your turn, in a game on this machine.")
            }
            Self::Premove(error) => error.fmt(f),
            Self::FairPlay => f.write_str(
                "Fair play: hints, analysis and engines are off while you have a game on a server.",
            ),
            Self::AtStake(stake) => write!(f, "{stake} Finish the game first, or hang up."),
            Self::Unsaved => f.write_str(
                "A game could not be saved. Make room on the disk, or save it elsewhere.",
            ),
            Self::XmodemTakesOneFile => f.write_str("XMODEM sends one file. ZMODEM sends several."),
            Self::TooLargeToSend => f.write_str(&transfer::too_large()),
            Self::File(error) => error.fmt(f),
        }
    }
}
