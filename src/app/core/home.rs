//! The folder where settings, saves and logs live.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{formats, pc::disk::Disk, settings::Stored};

#[derive(Clone)]
pub struct Home {
    pub disk: Arc<dyn Disk>,
    pub folder: PathBuf,
}

impl Home {
    /// The manual's rule, appendix B: a name with a folder in it is taken as it is. But notices
    /// name files such as `games/ID-1.SAV`, so a file that only the home has is found there.
    pub fn resolve(&self, name: &str) -> PathBuf {
        let path = self.typed_path(name);
        let in_home = self.folder.join(&path);
        let is_bare = path.components().count() <= 1;
        let is_only_in_home =
            || !path.starts_with(".") && !self.has(&path) && self.disk.open(&in_home).is_ok();
        if is_bare || is_only_in_home() { in_home } else { path }
    }

    /// A path as people type it: perhaps in quotes, and with `~` for the user's own folder.
    pub fn typed_path(&self, text: &str) -> PathBuf {
        // Terminals and file managers put quotes round a path that they hand over.
        let path = Path::new(text.trim().trim_matches(['"', '\'']));
        match (path.strip_prefix("~"), self.disk.user_folder()) {
            (Ok(rest), Some(folder)) => folder.join(rest),
            _ => path.to_owned(),
        }
    }

    /// The reverse of `resolve`, for messages.
    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.folder).unwrap_or(path).display().to_string()
    }

    /// Names the file and the cause.
    pub fn explain(&self, doing: &str, path: &Path, error: &io::Error) -> String {
        let cause = match error.kind() {
            ErrorKind::NotFound => "there is no such file".to_owned(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
            ErrorKind::PermissionDenied if error.get_ref().is_none() => {
                "permission is denied".to_owned()
            }
            ErrorKind::FileTooLarge if error.get_ref().is_none() => {
                "the system allows no file that large".to_owned()
            }
            _ => error.to_string(),
        };
        format!("Cannot {doing} {}: {cause}.", self.name_of(path))
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        self.disk.read(path).map_err(|error| self.explain("read", path, &error))
    }

    /// In whichever encoding it was saved.
    pub fn read_text(&self, path: &Path) -> Result<String, String> {
        self.read(path).map(|bytes| decode(&bytes))
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        self.disk.write(path, bytes).map_err(|error| self.explain("write", path, &error))
    }

    /// Writes `STEM-1.EXTENSION`, or takes the first number that is free.
    pub fn write_new(&self, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, String> {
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

    /// A missing file is the defaults.
    pub fn load<T: Stored>(&self) -> Result<T, String> {
        T::parse(&self.stored_text::<T>()?).map_err(|fault| format!("{}:{fault}", T::FILE))
    }

    /// Keeps the file's comments and unknown keys, and leaves a damaged one as it is.
    pub fn store<T: Stored>(&self, value: &T) -> Result<(), String> {
        let text = value.rewrite(&self.stored_text::<T>()?);
        let text = text.map_err(|fault| format!("Not saved. {}:{fault}", T::FILE))?;
        self.write(&self.folder.join(T::FILE), text.as_bytes())
    }

    pub fn has(&self, path: &Path) -> bool {
        !self.disk.open(path).is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    fn stored_text<T: Stored>(&self) -> Result<String, String> {
        let path = self.folder.join(T::FILE);
        if self.has(&path) { self.read_text(&path) } else { Ok(String::new()) }
    }
}

fn decode(bytes: &[u8]) -> String {
    formats::text::decode(bytes)
}
