//! This disk is in memory, for the demo cable's second machine and for tests.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, ErrorKind},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use super::disk::{Claim, DirEntry, Disk, Stream};

#[derive(Debug, Default)]
pub struct RamDisk(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    files: BTreeMap<PathBuf, Vec<u8>>,
    claims: BTreeMap<PathBuf, Weak<()>>,
    full: bool,
}

impl RamDisk {
    /// While it is full, every write fails.
    pub fn set_full(&self, full: bool) {
        self.contents().full = full;
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, path: &Path, change: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let mut contents = self.contents();
        if contents.full {
            return Err(ErrorKind::StorageFull.into());
        }
        change(contents.files.entry(path.to_owned()).or_default());
        Ok(())
    }
}

impl Disk for RamDisk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        let bytes = self.contents().files.get(path).cloned().ok_or(ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.change(path, |file| *file = bytes.to_vec())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.contents().files.contains_key(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.write(path, bytes)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.change(path, |file| file.extend(bytes))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.contents().files.remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<DirEntry>> {
        let describe = |(file, bytes): (&PathBuf, &Vec<u8>)| {
            let path = folder.join(file.strip_prefix(folder).ok()?.components().next()?);
            let modified = jiff::civil::DateTime::default();
            Some(DirEntry { is_folder: path != *file, path, bytes: bytes.len() as u64, modified })
        };
        let mut entries: Vec<DirEntry> =
            self.contents().files.iter().filter_map(describe).collect();
        entries.dedup_by(|a, b| a.path == b.path);
        Ok(entries)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.contents().files.keys().any(|file| file != path && file.starts_with(path))
    }

    fn claim(&self, path: &Path) -> io::Result<Option<Claim>> {
        let claims = &mut self.contents().claims;
        claims.retain(|_, holder| holder.strong_count() > 0);
        if claims.contains_key(path) {
            return Ok(None);
        }
        let holder = Arc::new(());
        claims.insert(path.to_owned(), Arc::downgrade(&holder));
        Ok(Some(Box::new(holder)))
    }
}
