//! A studied game is saved to a destination. That rewrites a whole file, so it belongs in a job.

use std::path::{Path, PathBuf};

use super::{FileSpan, SaveError, Saved};
use crate::{
    app::core::home::{FileError, Home},
    formats::GameRecord,
};

#[derive(Clone, Debug)]
pub enum Destination {
    /// The game takes the place of its own old text.
    InPlace(FileSpan),
    EndOf(PathBuf),
}

/// This says where the game is now.
#[derive(Debug)]
pub enum Written {
    InPlace(Saved),
    AtEnd(FileSpan),
}

#[derive(Debug)]
pub enum SaveFailure {
    Disk(FileError),
    Refused { name: String, error: SaveError },
}

impl Destination {
    pub fn path(&self) -> &Path {
        match self {
            Self::InPlace(span) => span.path(),
            Self::EndOf(path) => path,
        }
    }

    pub fn write(&self, record: &GameRecord, home: &Home) -> Result<Written, SaveFailure> {
        let written = match self {
            Self::InPlace(span) => span.replace(&*home.disk, record).map(Written::InPlace),
            Self::EndOf(path) => FileSpan::append(&*home.disk, path, record).map(Written::AtEnd),
        };
        written.map_err(|error| match error {
            SaveError::Io(error) => SaveFailure::Disk(home.explain("save in", self.path(), &error)),
            error => SaveFailure::Refused { name: home.name_of(self.path()), error },
        })
    }
}
