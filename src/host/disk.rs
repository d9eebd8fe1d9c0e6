//! The real disk.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use tempfile::NamedTempFile;

use crate::pc::disk::{Claim, DirEntry, Disk, Stream};

#[derive(Clone, Copy, Debug)]
pub struct RealDisk;

/// A file being written beside its place, so that a crash or a full disk leaves the old one whole.
pub struct Draft(NamedTempFile);

impl Draft {
    pub fn beside(path: &Path) -> io::Result<Self> {
        let folder = folder_of(path);
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        // A temporary file is private; the finished one follows the user's umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        // Only the cause: tempfile would add its own file name, which means nothing to the user.
        let file = builder.prefix(".cchess-").tempfile_in(folder).map_err(|error| error.kind())?;
        if let Ok(old) = fs::metadata(path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self(file))
    }

    /// Syncs the file and renames it into place.
    pub fn finish(self, path: &Path, replace: bool) -> io::Result<()> {
        self.0.as_file().sync_all()?;
        if replace { self.0.persist(path) } else { self.0.persist_noclobber(path) }?;
        // The rename survives a power cut only once its folder is synced. Not every system can.
        let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.as_file_mut().flush()
    }
}

/// The system lifts it if the process dies. Otherwise its file goes with it.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_whole(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    // Write through a symbolic link, and never put a file in a device's place.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return Err(not_a_file());
    }
    let mut draft = Draft::beside(path)?;
    draft.write_all(bytes)?;
    draft.finish(path, replace)
}

fn not_a_file() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file")
}

pub fn local_time(time: SystemTime) -> DateTime {
    TimeZone::system().to_datetime(Timestamp::try_from(time).unwrap_or_default())
}

impl Disk for RealDisk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        // Opening a pipe or a device could block the window for good.
        if !fs::metadata(path)?.is_file() {
            return Err(not_a_file());
        }
        Ok(Box::new(File::open(path)?))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_whole(path, bytes, true)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_whole(path, bytes, false)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(folder_of(path))?;
        OpenOptions::new().create(true).append(true).open(path)?.write_all(bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<DirEntry>> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let path = entry.ok()?.path();
            let facts = fs::metadata(&path).ok()?;
            let modified = local_time(facts.modified().unwrap_or(SystemTime::UNIX_EPOCH));
            Some(DirEntry { path, is_folder: facts.is_dir(), bytes: facts.len(), modified })
        };
        let mut entries: Vec<DirEntry> = fs::read_dir(folder)?.filter_map(describe).collect();
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(entries)
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn claim(&self, path: &Path) -> io::Result<Option<Claim>> {
        // The file itself is replaced at each write, so the lock lives on a hidden neighbour.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let lock = folder_of(path).join(".locks").join(name.as_ref());
        fs::create_dir_all(folder_of(&lock))?;
        let file = OpenOptions::new().create(true).append(true).read(true).open(&lock)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Box::new(Lock { path: lock, _file: file }))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}
