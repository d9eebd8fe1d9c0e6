//! The home is the folder where settings, saves and logs live.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    formats,
    pc::disk::Disk,
    settings::{self, Stored},
    transfer::DownloadFolder,
};

/// Something is wrong with a file, which each of these names as [`Home::name_of`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    Disk {
        doing: &'static str,
        name: String,
        cause: Cause,
    },
    Damaged {
        name: &'static str,
        fault: settings::SettingsError,
    },
    /// The file is damaged, and saving would lose what the user wrote in it.
    NotReplaced {
        name: &'static str,
        fault: settings::SettingsError,
    },
    BadGame {
        name: String,
        fault: formats::Fault,
    },
    BadSave {
        name: String,
        error: formats::sav::SavError,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Missing,
    NoFolder,
    DiskFull,
    Denied,
    TooLarge,
    /// These are the system's own words.
    Other(String),
}

#[derive(Clone)]
pub struct Home {
    pub disk: Arc<dyn Disk>,
    pub folder: PathBuf,
}

impl Home {
    pub fn downloads(&self) -> DownloadFolder {
        DownloadFolder { disk: self.disk.clone(), path: self.folder.join("downloads") }
    }

    /// A name with a folder in it is taken as it is, by the rule of the manual's appendix B. But notices
    /// name files such as `games/ID-1.SAV`, so a file that only the home has is found there.
    pub fn resolve(&self, name: &str) -> PathBuf {
        let path = self.typed_path(name);
        let in_home = self.folder.join(&path);
        let is_bare = path.components().count() <= 1;
        let is_only_in_home =
            || !path.starts_with(".") && !self.has(&path) && self.disk.open(&in_home).is_ok();
        if is_bare || is_only_in_home() { in_home } else { path }
    }

    /// Reads a path as people type it: perhaps in quotes, and with `~` for the user's own folder.
    pub fn typed_path(&self, text: &str) -> PathBuf {
        // Terminals and file managers put quotes round a path that they hand over.
        let path = Path::new(text.trim().trim_matches(['"', '\'']));
        match (path.strip_prefix("~"), self.disk.user_folder()) {
            (Ok(rest), Some(folder)) => folder.join(rest),
            _ => path.to_owned(),
        }
    }

    /// Does the reverse of `resolve`, for messages.
    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.folder).unwrap_or(path).display().to_string()
    }

    /// Makes an error that names the file. `doing` is a verb, such as "read".
    pub fn explain(&self, doing: &'static str, path: &Path, error: &io::Error) -> FileError {
        let cause = match error.kind() {
            ErrorKind::NotFound => Cause::Missing,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Cause::DiskFull,
            ErrorKind::PermissionDenied if error.get_ref().is_none() => Cause::Denied,
            ErrorKind::FileTooLarge if error.get_ref().is_none() => Cause::TooLarge,
            _ => Cause::Other(error.to_string()),
        };
        FileError::Disk { doing, name: self.name_of(path), cause }
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.disk.read(path).map_err(|error| self.explain("read", path, &error))
    }

    /// Reads a text in whichever encoding it was saved.
    pub fn read_text(&self, path: &Path) -> Result<String, FileError> {
        self.read(path).map(|bytes| formats::text::decode(&bytes))
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.disk.write(path, bytes).map_err(|error| self.explain("write", path, &error))
    }

    /// Writes under a name that the user has typed. A slip in it must not make a folder.
    pub fn write_named(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.check_folder_of(path)?;
        self.write(path, bytes)
    }

    pub fn check_folder_of(&self, path: &Path) -> Result<(), FileError> {
        let folder = path.parent().unwrap_or(path);
        if folder == self.folder || folder == Path::new("") || self.disk.is_folder(folder) {
            return Ok(());
        }
        Err(FileError::Disk { doing: "write", name: self.name_of(path), cause: Cause::NoFolder })
    }

    /// Fails for a read-only file or a folder, so that nobody is asked whether to replace one.
    pub fn check_replaceable(&self, path: &Path) -> Result<(), FileError> {
        self.disk.check_replaceable(path).map_err(|error| self.explain("write", path, &error))
    }

    /// Writes `STEM-1.EXTENSION`, or takes the first number that is free.
    pub fn write_new(
        &self,
        stem: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, FileError> {
        let mut number = 0_u32;
        loop {
            number += 1;
            let path = self.folder.join(format!("{stem}-{number}.{extension}"));
            match self.disk.create(&path, bytes) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(self.explain("write", &path, &error)),
            }
        }
    }

    /// A missing file gives the defaults.
    pub fn load<T: Stored>(&self) -> Result<T, FileError> {
        T::parse(&self.stored_text::<T>()?)
            .map_err(|fault| FileError::Damaged { name: T::FILE, fault })
    }

    /// Keeps the file's comments and unknown keys, and leaves a damaged one as it is.
    pub fn store<T: Stored>(&self, value: &T) -> Result<(), FileError> {
        let text = value.rewrite(&self.stored_text::<T>()?);
        let text = text.map_err(|fault| FileError::NotReplaced { name: T::FILE, fault })?;
        self.write(&self.folder.join(T::FILE), text.as_bytes())
    }

    pub fn has(&self, path: &Path) -> bool {
        !self.disk.open(path).is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    fn stored_text<T: Stored>(&self) -> Result<String, FileError> {
        let path = self.folder.join(T::FILE);
        if self.has(&path) { self.read_text(&path) } else { Ok(String::new()) }
    }
}
