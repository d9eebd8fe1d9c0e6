//! This is the disk as the application sees it. The host supplies the real one, and tests a fake.

use std::{
    any::Any,
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

/// At most this much is read of a file that is not streamed.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

pub trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// This holds a claim until it is dropped, or the process ends in any way.
pub type Claim = Box<dyn Any + Send>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirEntry {
    pub path: PathBuf,
    pub is_folder: bool,
    pub bytes: u64,
    /// This is in local time.
    pub modified: jiff::civil::DateTime,
}

pub trait Disk: Send + Sync {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>>;

    /// Replaces the file whole or not at all, and creates its folder if need be. A read-only
    /// file is refused.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Fails as `write` would for a file that is there but must not be replaced.
    fn check_replaceable(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Writes as `write` does, but fails with `AlreadyExists` rather than replace a file.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Moves a file, but fails with `AlreadyExists` rather than replace another.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.create(to, &self.read(from)?)?;
        self.remove(from)
    }

    /// Says when a file was last changed, in seconds since 1970, if the disk knows.
    fn modified(&self, _path: &Path) -> Option<u32> {
        None
    }

    /// Returns the entries sorted by name.
    fn list(&self, folder: &Path) -> io::Result<Vec<DirEntry>>;

    fn is_folder(&self, path: &Path) -> bool;

    /// Claims a file against other copies of the program; `None` if one of them holds it.
    fn claim(&self, path: &Path) -> io::Result<Option<Claim>>;

    /// Returns the one name of a file that can be reached by several, such as through a link.
    fn real_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Returns the folder that `~` stands for.
    fn user_folder(&self) -> Option<PathBuf> {
        None
    }

    /// Removes the half-written files that a killed copy of the program has left in a folder.
    fn clear_drafts(&self, _folder: &Path) {}

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let limit = format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, limit));
        }
        Ok(bytes)
    }
}
