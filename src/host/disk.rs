//! This is the real disk.

use std::{
    collections::BTreeSet,
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::SystemTime,
};

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use tempfile::NamedTempFile;

use crate::pc::disk::{Claim, DirEntry, Disk, Stream};

const DRAFT_PREFIX: &str = ".cchess-";
/// This many random letters and digits follow the prefix.
const DRAFT_LETTERS: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct RealDisk;

/// A draft is written beside its place, so that a crash or a full disk leaves the old file whole.
/// It is locked while it is written, so a draft without a lock was left by a killed process.
pub struct Draft(NamedTempFile);

impl Draft {
    pub fn beside(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if let Some(old) = &old {
            check_writable(path, old)?;
        }
        let folder = folder_of(path);
        fs::create_dir_all(folder)?;
        clear_drafts_once(folder);
        let mut builder = tempfile::Builder::new();
        builder.prefix(DRAFT_PREFIX).rand_bytes(DRAFT_LETTERS);
        // A temporary file is private; the finished one follows the user's umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = loop {
            // Only the cause: tempfile would add its own file name, which means nothing to the user.
            let file = builder.tempfile_in(folder).map_err(|error| error.kind())?;
            // Another copy may have cleared it away before it was locked.
            if file.as_file().lock().is_err() || is_still_at(file.as_file(), file.path()) {
                break file;
            }
        };
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self(file))
    }

    /// On Unix only the user can read the file, from its first byte on.
    pub fn private_beside(path: &Path) -> io::Result<Self> {
        let folder = folder_of(path);
        fs::create_dir_all(folder)?;
        let file = NamedTempFile::with_prefix_in(".cchess-", folder);
        Ok(Self(file.map_err(|error| error.kind())?))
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

/// A rename asks only the folder's permission, so the file's own is asked for here.
fn check_writable(path: &Path, facts: &fs::Metadata) -> io::Result<()> {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    if facts.permissions().readonly()
        || (facts.is_file() && OpenOptions::new().append(true).open(path).is_err_and(is_denied))
    {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

/// Once in a run is enough, and a folder may hold very many files.
fn clear_drafts_once(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_draft(&entry)
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_draft(entry: &fs::DirEntry) -> bool {
    let name = entry.file_name();
    let Some(letters) = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX)) else {
        return false;
    };
    letters.len() == DRAFT_LETTERS
        && letters.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && entry.file_type().is_ok_and(|kind| kind.is_file())
}

/// A lock on a file that has been removed since it was opened keeps nobody off.
#[cfg(unix)]
fn is_still_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    match (file.metadata(), fs::metadata(path)) {
        (Ok(open), Ok(named)) => open.ino() == named.ino(),
        (_, Err(error)) => error.kind() != io::ErrorKind::NotFound,
        (Err(_), Ok(_)) => true,
    }
}

#[cfg(not(unix))]
fn is_still_at(_file: &File, path: &Path) -> bool {
    path.try_exists().unwrap_or(true)
}

/// Makes a write beyond `ulimit -f` fail, as on a full disk. Otherwise its signal ends the program.
#[cfg(unix)]
pub fn survive_size_limit() {
    use std::sync::{Arc, atomic::AtomicBool};
    // Unlike an ignored signal, a handler is not passed on to the programs that we start.
    let _ =
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::new(AtomicBool::new(false)));
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_whole(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    // Write through a symbolic link, and never put a file in a device's place.
    let path = &RealDisk.real_path(path);
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return Err(not_a_file());
    }
    if !replace && path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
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

    fn check_replaceable(&self, path: &Path) -> io::Result<()> {
        match fs::metadata(path) {
            Ok(facts) if facts.is_file() => check_writable(path, &facts),
            Ok(_) => Err(not_a_file()),
            Err(_) => Ok(()),
        }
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

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        OpenOptions::new().append(true).open(from)?.sync_all()?;
        let mut file = tempfile::TempPath::try_from_path(from)?;
        // It must outlast a failure.
        file.disable_cleanup(true);
        Ok(file.persist_noclobber(to)?)
    }

    fn modified(&self, path: &Path) -> Option<u32> {
        let modified = fs::metadata(path).ok()?.modified().ok()?;
        modified.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs().try_into().ok()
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
        loop {
            let file = OpenOptions::new().create(true).append(true).read(true).open(&lock)?;
            match file.try_lock() {
                Ok(()) if is_still_at(&file, &lock) => {
                    return Ok(Some(Box::new(Lock { path: lock, _file: file })));
                }
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }

    fn user_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn clear_drafts(&self, folder: &Path) {
        clear_drafts_once(folder);
    }
}
