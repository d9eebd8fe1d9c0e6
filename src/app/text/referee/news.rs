//! This is what the referee tells whoever runs it.

use std::{fmt, path::PathBuf};

use crate::app::core::home::FileError;

#[derive(Debug, thiserror::Error)]
pub enum RefereeFault {
    #[error("{0}")]
    File(FileError),
    #[error("another referee is using {}", .0.display())]
    AlreadyRunning(PathBuf),
    #[error("{0} is damaged, so its game is left out.")]
    Damaged(String),
    #[error("{0} is from a later version of the program, so its game is left out.")]
    LaterVersion(String),
    #[error("{0} is not named after its game's ID, so it is taken for a copy and left out.")]
    Misnamed(String),
    /// The link has put this into words.
    #[error("{0}")]
    Link(String),
}

impl From<FileError> for RefereeFault {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

/// Whoever runs the referee is told these. They hold nothing that a player may not know.
#[derive(Debug)]
pub enum RefereeNews {
    Ready { nick: String, games: usize },
    Link(String),
    Fault(RefereeFault),
}

impl fmt::Display for RefereeNews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ready { nick, games } => {
                write!(f, "The referee is in the channel as {nick}. Games to resume: {games}.")
            }
            Self::Link(text) => f.write_str(text),
            Self::Fault(fault) => fault.fmt(f),
        }
    }
}
