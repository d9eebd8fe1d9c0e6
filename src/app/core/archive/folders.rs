//! A game's file is `unfinished/ID.SAV` while it can go on, and `games/ID.SAV` after that.

use std::{
    cmp::Reverse,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{
    game::{ArchiveStage, ArchivedGame, ID},
    notice::{DiskFailure, ReadError},
};
use crate::{app::core::home::Home, formats::sav::SavedGame, pc::disk::Claim};

const STORED_STAGES: [ArchiveStage; 2] = [ArchiveStage::Unfinished, ArchiveStage::Finished];

pub struct Folders {
    home: Home,
}

/// This is a state as we wrote it. A file that still has these bytes need not be played through.
pub struct Written {
    bytes: Vec<u8>,
    saved: SavedGame,
}

/// An occupant is what stands under one of a game's two names.
pub enum Occupant {
    Game(Box<ArchivedGame>),
    /// It may be damaged, or from a later version.
    Unreadable(Vec<u8>),
}

impl Folders {
    /// Clears the drafts that a killed copy has left.
    pub fn new(home: Home) -> Self {
        let folders = Self { home };
        folders.home.disk.clear_drafts(&folders.home.folder);
        for stage in STORED_STAGES {
            folders.home.disk.clear_drafts(&folders.folder(stage));
        }
        folders
    }

    pub fn path(&self, stage: ArchiveStage, id: &str) -> PathBuf {
        self.folder(stage).join(format!("{id}.SAV"))
    }

    /// Returns the saves in a stage's folder, whatever their names, the latest first.
    pub fn list(&self, stage: ArchiveStage) -> Vec<PathBuf> {
        let mut files = self.home.disk.list(&self.folder(stage)).unwrap_or_default();
        files.retain(|file| file.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sav")));
        files.sort_by_key(|file| Reverse(file.modified));
        files.into_iter().map(|file| file.path).collect()
    }

    /// A save that names no game goes by its file's name.
    pub fn read(&self, path: &Path, stage: ArchiveStage) -> Result<ArchivedGame, ReadError> {
        let bytes = self.home.disk.read(path).map_err(ReadError::Disk)?;
        let saved = SavedGame::read(&bytes).map_err(ReadError::Format)?;
        let id = match saved.fields.get(ID) {
            Some(id) if is_safe_name(id) => id.clone(),
            _ => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        };
        Ok(ArchivedGame { id, stage, saved })
    }

    /// There are two if a copy died between writing the one and removing the other.
    pub fn occupants(
        &self,
        id: &str,
        known: Option<&Written>,
    ) -> Result<Vec<Occupant>, DiskFailure> {
        let mut occupants = Vec::new();
        for stage in STORED_STAGES {
            let Some(bytes) = self.bytes_at(&self.path(stage, id))? else { continue };
            let saved = match known {
                Some(known) if known.bytes == bytes => Ok(known.saved.clone()),
                _ => SavedGame::read(&bytes),
            };
            occupants.push(match saved {
                Ok(saved) if saved.fields.get(ID).is_none_or(|named| named == id) => {
                    Occupant::Game(Box::new(ArchivedGame { id: id.to_owned(), stage, saved }))
                }
                _ => Occupant::Unreadable(bytes),
            });
        }
        Ok(occupants)
    }

    /// Makes this the only state under the game's names.
    pub fn write(&self, game: &ArchivedGame) -> Result<Written, DiskFailure> {
        let bytes = game.saved.write();
        if game.stage != ArchiveStage::Blank {
            let path = self.path(game.stage, &game.id);
            self.home.disk.write(&path, &bytes).map_err(DiskFailure::at(&path))?;
        }
        for stage in STORED_STAGES {
            if stage != game.stage {
                // A file that stays is older, so it is passed over.
                let _ = self.home.disk.remove(&self.path(stage, &game.id));
            }
        }
        Ok(Written { bytes, saved: game.saved.clone() })
    }

    /// Stores it among the finished games as `ID-1`, or under the first number that is free.
    pub fn set_aside(&self, id: &str, occupant: &Occupant) -> Result<PathBuf, DiskFailure> {
        let mut number = 0_u32;
        loop {
            number += 1;
            let new_id = format!("{id}-{number}");
            let path = self.path(ArchiveStage::Finished, &new_id);
            let bytes = match occupant {
                Occupant::Game(game) => {
                    let mut saved = game.saved.clone();
                    saved.fields.insert(ID.to_owned(), new_id);
                    saved.write()
                }
                Occupant::Unreadable(bytes) => bytes.clone(),
            };
            match self.home.disk.create(&path, &bytes) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                    return Err(DiskFailure { path, error });
                }
                Err(_) if self.home.disk.read(&path).is_ok_and(|old| old == bytes) => {
                    return Ok(path);
                }
                Err(_) => {}
            }
        }
    }

    /// Gives `None` if another copy of the program holds the game.
    pub fn claim(&self, id: &str) -> io::Result<Option<Claim>> {
        self.home.disk.claim(&self.path(ArchiveStage::Unfinished, id))
    }

    fn folder(&self, stage: ArchiveStage) -> PathBuf {
        self.home.folder.join(if stage == ArchiveStage::Finished { "games" } else { "unfinished" })
    }

    fn bytes_at(&self, path: &Path) -> Result<Option<Vec<u8>>, DiskFailure> {
        match self.home.disk.read(path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) => Err(DiskFailure { path: path.to_owned(), error }),
        }
    }
}

impl Occupant {
    pub fn game(&self) -> Option<&ArchivedGame> {
        match self {
            Self::Game(game) => Some(game),
            Self::Unreadable(_) => None,
        }
    }
}

fn is_safe_name(id: &str) -> bool {
    let is_safe = |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    !id.is_empty() && id.chars().all(is_safe)
}
