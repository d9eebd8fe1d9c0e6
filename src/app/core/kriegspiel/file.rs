//! This module reads and writes a game's file, and checks the name of a new one.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use jiff::civil::Date;

use super::command::{KriegspielError, NameError};
use crate::{
    app::core::home::Home,
    kriegspiel::{Envelope, KsgError},
};

pub const EXTENSION: &str = "ksg";
const MAX_NAME_LETTERS: usize = 40;

pub fn is_game(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn last_changed(home: &Home, path: &Path) -> Option<Date> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let entries = home.disk.list(folder.unwrap_or(Path::new("."))).ok()?;
    Some(entries.iter().find(|entry| entry.path.file_name() == path.file_name())?.modified.date())
}

pub fn blame(path: &Path, error: KsgError) -> KriegspielError {
    KriegspielError::BadFile { name: name_of(path), error }
}

#[derive(Clone)]
pub struct GameFile {
    pub path: PathBuf,
    /// The file held these when it was last read or written.
    bytes: Vec<u8>,
}

impl GameFile {
    pub fn read(home: &Home, path: &Path) -> Result<Self, KriegspielError> {
        Ok(Self { path: path.to_owned(), bytes: home.read(path)? })
    }

    /// Makes the empty file that is a new game.
    pub fn create(home: &Home, folder: &Path, typed: &str) -> Result<PathBuf, KriegspielError> {
        let name = format!("{}.{EXTENSION}", plain_name(typed).map_err(KriegspielError::BadName)?);
        let path = folder.join(&name);
        // The file may be sent to a system where letter case tells nothing apart.
        let lower = |path: &Path| path.to_string_lossy().to_lowercase();
        let others = home.disk.list(folder).unwrap_or_default();
        let made = if others.iter().any(|other| lower(&other.path) == lower(&path)) {
            Err(ErrorKind::AlreadyExists.into())
        } else {
            home.disk.create(&path, &[])
        };
        match made {
            Ok(()) => Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Err(KriegspielError::Exists { name })
            }
            Err(error) => Err(home.explain("create", &path, &error).into()),
        }
    }

    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    /// Returns `None` for a new game.
    pub fn envelope(&self) -> Result<Option<Envelope>, KsgError> {
        Envelope::read(&self.bytes)
    }

    pub fn blame(&self, error: KsgError) -> KriegspielError {
        blame(&self.path, error)
    }

    /// Returns the file as it is now, if someone else has changed it.
    pub fn changed(&self, home: &Home) -> Option<Self> {
        Self::read(home, &self.path).ok().filter(|now| now.bytes != self.bytes)
    }

    /// Replaces the file, unless someone else has changed it, as the opponent's reply would.
    pub fn replace(&mut self, home: &Home, bytes: Vec<u8>) -> Result<(), KriegspielError> {
        if home.has(&self.path) && home.read(&self.path)? != self.bytes {
            return Err(KriegspielError::ChangedOutside { name: self.name() });
        }
        home.write(&self.path, &bytes)?;
        self.bytes = bytes;
        Ok(())
    }
}

/// Returns the name without its extension, if it is a plain file name on Unix and on Windows.
fn plain_name(typed: &str) -> Result<&str, NameError> {
    let typed = typed.trim();
    let name = match typed.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case(EXTENSION) => stem,
        _ => typed,
    };
    let first = name.split('.').next().unwrap_or(name).trim().to_ascii_uppercase();
    let is_device = matches!(
        first.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    );
    if name.is_empty() {
        Err(NameError::Empty)
    } else if name.starts_with('.')
        || name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
    {
        Err(NameError::NotPlain)
    } else if is_device {
        Err(NameError::Device(first))
    } else if name.chars().count() > MAX_NAME_LETTERS {
        Err(NameError::TooLong(MAX_NAME_LETTERS))
    } else {
        Ok(name)
    }
}

#[cfg(test)]
mod tests {
    use super::plain_name;

    #[test]
    fn only_plain_file_names_are_taken() {
        for (typed, name) in [(" game (1) ", "game (1)"), ("Bjørn.KSG", "Bjørn"), ("v1.2", "v1.2")]
        {
            assert_eq!(plain_name(typed), Ok(name));
        }
        for bad in
            ["", ".ksg", "..", "../x", "/x", r"a\b", "C:x", "a?", "nul", "com1.x", &"x".repeat(41)]
        {
            assert!(plain_name(bad).is_err(), "{bad}");
        }
    }
}
