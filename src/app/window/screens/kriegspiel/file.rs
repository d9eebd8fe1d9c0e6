//! This module reads and writes a game's file, and checks the name of a new one.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::{
    app::core::home::Home,
    kriegspiel::{Envelope, KsgError},
};

const EXTENSION: &str = "ksg";
const MAX_NAME_LETTERS: usize = 40;

pub fn is_game(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

#[derive(Clone)]
pub struct GameFile {
    pub path: PathBuf,
    /// The file held these when it was last read or written.
    bytes: Vec<u8>,
}

impl GameFile {
    pub fn read(home: &Home, path: &Path) -> Result<Self, String> {
        Ok(Self { path: path.to_owned(), bytes: home.read(path)? })
    }

    /// Makes the empty file that is a new game.
    pub fn create(home: &Home, folder: &Path, typed: &str) -> Result<PathBuf, String> {
        let name = format!("{}.{EXTENSION}", plain_name(typed)?);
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
                Err(format!("{name} exists already. Choose another name."))
            }
            Err(error) => Err(home.explain("create", &path, &error).into()),
        }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Returns the path that tells the player which file to send.
    pub fn location(&self) -> String {
        self.path.strip_prefix(".").unwrap_or(&self.path).display().to_string()
    }

    /// Returns `None` for a new game.
    pub fn envelope(&self) -> Result<Option<Envelope>, KsgError> {
        Envelope::read(&self.bytes)
    }

    pub fn blame(&self, error: KsgError) -> String {
        format!("{} {error}", self.name())
    }

    /// Replaces the file, unless someone else has changed it, as the opponent's reply would.
    pub fn replace(&mut self, home: &Home, bytes: Vec<u8>) -> Result<(), String> {
        if home.has(&self.path) && home.read(&self.path)? != self.bytes {
            let name = self.name();
            return Err(format!("{name} was changed from outside. Leave, and open it again."));
        }
        home.write(&self.path, &bytes)?;
        self.bytes = bytes;
        Ok(())
    }
}

/// Returns the name without its extension, if it is a plain file name on Unix and on Windows.
fn plain_name(typed: &str) -> Result<&str, String> {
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
        Err("Type a name for the game.".into())
    } else if name.starts_with('.')
        || name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
    {
        Err(r#"Use a plain file name: no dot in front, and none of / \ : * ? " < > |"#.into())
    } else if is_device {
        Err(format!("{first} is a device on Windows. Choose another name."))
    } else if name.chars().count() > MAX_NAME_LETTERS {
        Err(format!("Use a name of at most {MAX_NAME_LETTERS} letters."))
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
