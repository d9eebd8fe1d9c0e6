//! One copy's view of a shared disk, which may lack locks and on which the copy may die.

use std::{
    io::{self, ErrorKind},
    path::Path,
    sync::{Arc, Mutex},
};

use cchess::internals::pc::{
    disk::{Claim, DirEntry, Disk, Stream},
    ram_disk::RamDisk,
};

pub struct FaultyDisk {
    shared: Arc<RamDisk>,
    has_locks: bool,
    changes_left: Mutex<usize>,
}

impl FaultyDisk {
    pub fn new(shared: &Arc<RamDisk>, has_locks: bool) -> Arc<Self> {
        Arc::new(Self { shared: shared.clone(), has_locks, changes_left: Mutex::new(usize::MAX) })
    }

    /// Nothing that the copy does after that many changes reaches the disk.
    pub fn die_after(&self, changes: usize) {
        *self.changes_left.lock().unwrap() = changes;
    }

    fn change(&self) -> io::Result<&RamDisk> {
        let mut left = self.changes_left.lock().unwrap();
        *left = left.checked_sub(1).ok_or(ErrorKind::Other)?;
        Ok(&self.shared)
    }
}

impl Disk for FaultyDisk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        self.shared.open(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.change()?.write(path, bytes)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.change()?.create(path, bytes)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.change()?.append(path, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.change()?.remove(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<DirEntry>> {
        self.shared.list(folder)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.shared.is_folder(path)
    }

    fn claim(&self, path: &Path) -> io::Result<Option<Claim>> {
        if self.has_locks { self.shared.claim(path) } else { Err(ErrorKind::Unsupported.into()) }
    }
}
