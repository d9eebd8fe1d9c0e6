//! The archive tells the user these things.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::formats::sav::{SavError, SavedGame};

#[derive(Debug)]
pub enum ArchiveNotice {
    /// It is given once, until saving works again.
    SaveFailed(DiskFailure),
    SavingAgain,
    /// Moves that their game no longer has are in this file.
    MovesKept(PathBuf),
    /// The disk has a newer state of the game with this ID, so ours must be dropped from memory.
    Overtaken(String),
    /// A file was passed over, and is left as it is.
    Unreadable(PathBuf, ReadError),
    /// The program is ending, and this game could not be written.
    NotSaved(Box<SavedGame>),
}

#[derive(Debug)]
pub struct DiskFailure {
    pub path: PathBuf,
    pub error: io::Error,
}

impl DiskFailure {
    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self { path: path.to_owned(), error }
    }
}

#[derive(Debug)]
pub enum ReadError {
    Disk(io::Error),
    Format(SavError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenError {
    /// Another copy of the program has the game open.
    Elsewhere,
    Missing,
}
