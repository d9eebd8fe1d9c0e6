//! These are the files at our end of a transfer.

use std::{
    fmt,
    io::{self, ErrorKind, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::error::TransferError;
use crate::pc::disk::{Claim, Disk, Stream};

pub const MAX_TRANSFER_BYTES: u32 = 1 << 30;
const PARTIAL: &str = "part";
const LONGEST_NAME: usize = 120;
/// Windows takes these for devices, whatever their extension. COM and LPT have a digit more.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];

/// The sender says this of a file. XMODEM says nothing, so there the user names it.
#[derive(Clone, Copy, Debug)]
pub struct OfferedFile<'a> {
    pub name: &'a [u8],
    pub size: Option<u32>,
    /// It counts seconds since 1970.
    pub modified: Option<u32>,
}

#[derive(Clone)]
pub struct DownloadFolder {
    pub disk: Arc<dyn Disk>,
    pub path: PathBuf,
}

impl fmt::Debug for DownloadFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

/// A download is written to `NAME.MARK.part`, and gets its own name only once it is whole. The mark
/// stands for the file's size and time, so that only the same file is ever resumed.
pub struct Download {
    folder: DownloadFolder,
    name: String,
    partial: PathBuf,
    length: u32,
    _claim: Option<Claim>,
}

impl Download {
    pub fn begin(folder: &DownloadFolder, offer: OfferedFile) -> Result<Self, TransferError> {
        if offer.size.is_some_and(|size| size > MAX_TRANSFER_BYTES) {
            return Err(TransferError::TooLarge);
        }
        let name = safe_name(offer.name);
        let facts = [offer.size, offer.modified].map(|fact| fact.unwrap_or(0).to_le_bytes());
        let mut mark = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(facts.as_flattened());
        loop {
            let partial = folder.path.join(format!("{name}.{mark:08x}.{PARTIAL}"));
            mark = mark.wrapping_add(1);
            let cannot_write = |error| TransferError::CannotWrite(partial.clone(), error);
            // Another copy of the program may be fetching the same file. Not every disk can tell.
            let claim = match folder.disk.claim(&partial) {
                Ok(None) => continue,
                claim => claim.ok().flatten(),
            };
            let length = match length_of(&*folder.disk, &partial) {
                Ok(length) if length <= offer.size.unwrap_or(0).into() => length as u32,
                Ok(_) => continue,
                Err(error) if error.kind() == ErrorKind::NotFound => 0,
                Err(error) => return Err(cannot_write(error)),
            };
            folder.disk.append(&partial, &[]).map_err(cannot_write)?;
            return Ok(Self { folder: folder.clone(), name, partial, length, _claim: claim });
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn length(&self) -> u32 {
        self.length
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), TransferError> {
        if self.length as usize + bytes.len() > MAX_TRANSFER_BYTES as usize {
            return Err(TransferError::TooLarge);
        }
        let written = self.folder.disk.append(&self.partial, bytes);
        written.map_err(|error| TransferError::CannotWrite(self.partial.clone(), error))?;
        self.length += bytes.len() as u32;
        Ok(())
    }

    /// Gives the file its name, or `NAME-1.EXT` and so on if that is taken.
    pub fn finish(&self) -> Result<PathBuf, TransferError> {
        let (stem, extension) = self.name.split_at(self.name.rfind('.').unwrap_or(self.name.len()));
        let mut path = self.folder.path.join(&self.name);
        let mut number = 0_u32;
        loop {
            match self.folder.disk.rename(&self.partial, &path) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(TransferError::CannotWrite(path, error)),
            }
            path = self.folder.path.join(format!("{stem}-{number}{extension}"));
        }
    }

    /// Returns the partial file, unless nothing has come, in which case none is left.
    pub fn abandon(self) -> Option<PathBuf> {
        if self.length > 0 {
            return Some(self.partial);
        }
        let _ = self.folder.disk.remove(&self.partial);
        None
    }
}

fn length_of(disk: &dyn Disk, path: &Path) -> io::Result<u64> {
    disk.open(path)?.seek(SeekFrom::End(0))
}

/// Returns a name that stays in its folder on every system, is not hidden, and cannot pass for a
/// partial file or drive a terminal.
fn safe_name(sent: &[u8]) -> String {
    let sent = String::from_utf8_lossy(sent);
    let last = sent.rsplit(['/', '\\']).next().unwrap_or_default();
    let is_safe = |next: char| next.is_alphanumeric() || " !#$%&'()+,-.;=@[]^_{}~".contains(next);
    let safe: String = last.chars().map(|next| if is_safe(next) { next } else { '_' }).collect();
    // The end of a long name is kept, since that has the extension.
    let safe = &safe[safe.ceil_char_boundary(safe.len().saturating_sub(LONGEST_NAME))..];
    let name = safe.trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    if name.is_empty() {
        "download".to_owned()
    } else if DEVICES.contains(&stem.strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or(&stem)) {
        format!("_{name}")
    } else if name.to_ascii_lowercase().ends_with(&format!(".{PARTIAL}")) {
        format!("{name}_")
    } else {
        name.to_owned()
    }
}

pub struct Upload {
    path: PathBuf,
    stream: Box<dyn Stream>,
    size: u32,
    modified: Option<u32>,
}

impl Upload {
    pub fn open(disk: &dyn Disk, path: &Path) -> Result<Self, TransferError> {
        let cannot_read = |error| TransferError::CannotRead(path.to_owned(), error);
        let mut stream = disk.open(path).map_err(cannot_read)?;
        let size = stream.seek(SeekFrom::End(0)).map_err(cannot_read)?;
        if size > MAX_TRANSFER_BYTES.into() {
            return Err(TransferError::TooLarge);
        }
        Ok(Self { path: path.to_owned(), stream, size: size as u32, modified: disk.modified(path) })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The far end is told only this, and nothing of the folder.
    pub(super) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn size(&self) -> u32 {
        self.size
    }

    pub(super) fn modified(&self) -> Option<u32> {
        self.modified
    }

    /// Returns `most` bytes, or as many as there are up to the end.
    pub(super) fn read(&mut self, offset: u32, most: usize) -> Result<Vec<u8>, TransferError> {
        let mut bytes = vec![0; most.min(self.size.saturating_sub(offset) as usize)];
        let placed = self.stream.seek(SeekFrom::Start(offset.into()));
        match placed.and_then(|_| self.stream.read_exact(&mut bytes)) {
            Ok(()) => Ok(bytes),
            Err(error) => Err(TransferError::CannotRead(self.path.clone(), error)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_senders_name_is_only_ever_a_plain_name() {
        let long = format!("{}.pgn", "é".repeat(200));
        for (sent, kept) in [
            ("GAMES.PGN", "GAMES.PGN"),
            ("../../CCHESS.DFT", "CCHESS.DFT"),
            ("/etc/passwd", "passwd"),
            ("C:\\DOS\\..\\AUTOEXEC.BAT", "AUTOEXEC.BAT"),
            ("C:GAME.SAV", "C_GAME.SAV"),
            ("..", "download"),
            ("folder/", "download"),
            (".profile", "profile"),
            ("a\x1B[2J\u{202E}\n.txt. ", "a_[2J__.txt"),
            ("nul.txt", "_nul.txt"),
            ("Com1", "_Com1"),
            ("game.1234abcd.PART", "game.1234abcd.PART_"),
            (&long, &long[long.len() - LONGEST_NAME..]),
        ] {
            assert_eq!(safe_name(sent.as_bytes()), kept);
        }
    }
}
