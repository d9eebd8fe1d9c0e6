//! A location says where a listed game is, how it is loaded from there, and how it is saved back.

use std::{
    io::{self, ErrorKind, Read, Seek, SeekFrom},
    ops::Range,
    path::Path,
    sync::Arc,
};

use crate::{
    formats::{
        self, Chunk, Fault, Format, GameParser, GameRecord, GameText, ParsedGame, Problem,
        ReadOptions, RewriteError, Splitter,
    },
    pc::disk::Disk,
};

/// A file is put together in memory, so that it is written whole or not at all.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

#[derive(Clone, Debug)]
pub enum Location {
    File(FileSpan),
    /// The game was just played or pasted, or comes from the archive.
    Memory(Arc<GameRecord>),
    /// This stands in the place of a game that cannot be read at all.
    Unreadable {
        path: Arc<Path>,
        fault: Box<Fault>,
    },
}

#[derive(Clone, Debug)]
pub struct FileSpan {
    path: Arc<Path>,
    parser: GameParser,
    bytes: Range<u64>,
    line: u64,
    /// This shows whether the file still has the same game there.
    fingerprint: u64,
}

#[derive(Debug)]
pub enum SaveError {
    Io(io::Error),
    /// Another program has changed the file since it was listed.
    Changed,
    NotPgn,
    TooLarge,
    Rewrite(RewriteError),
}

/// A game has been saved here, and what follows it in the file has moved.
#[derive(Clone, Debug)]
pub struct Saved {
    pub span: FileSpan,
    bytes_gained: i64,
    lines_gained: i64,
}

impl Saved {
    /// Corrects the span of another game, which may be in another file.
    pub fn shift(&self, other: &mut FileSpan) {
        if other.path == self.span.path && other.bytes.start > self.span.bytes.start {
            let moved = |offset: u64| offset.saturating_add_signed(self.bytes_gained);
            other.bytes = moved(other.bytes.start)..moved(other.bytes.end);
            other.line = other.line.saturating_add_signed(self.lines_gained);
        }
    }
}

impl Location {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(FileSpan { path, .. }) | Self::Unreadable { path, .. } => Some(path),
            Self::Memory(_) => None,
        }
    }

    /// Returns the span, if the game is in a file that can hold all of a study.
    pub fn in_pgn(&self) -> Option<&FileSpan> {
        match self {
            Self::File(span) if span.parser.format() == Format::Pgn => Some(span),
            _ => None,
        }
    }

    /// From now on the game is loaded with the one small change that makes it legal.
    pub fn accept_repair(&mut self) {
        if let Self::File(span) = self {
            span.parser = span.parser.with_repair();
        }
    }

    pub fn load(&self, disk: &dyn Disk) -> ParsedGame {
        match self {
            Self::File(span) => match span.read(disk) {
                Ok(bytes) if span.holds(&bytes) => span.parser.parse_span(&bytes, span.line),
                _ => Fault::new(span.line, Problem::Changed).into(),
            },
            Self::Memory(record) => GameRecord::clone(record).into(),
            Self::Unreadable { fault, .. } => Fault::clone(fault).into(),
        }
    }
}

impl FileSpan {
    pub fn new(path: &Arc<Path>, parser: GameParser, text: &GameText) -> Self {
        let (bytes, fingerprint) = (text.span.clone(), text.fingerprint());
        Self { path: Arc::clone(path), parser, bytes, line: text.line, fingerprint }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the game in the place of the old one. Every other byte of the file stays as it is.
    pub fn replace(&self, disk: &dyn Disk, record: &GameRecord) -> Result<Saved, SaveError> {
        let mut file = read_whole(disk, &self.path)?;
        let range = self.bytes.start as usize..self.bytes.end as usize;
        let old =
            file.get(range.clone()).filter(|old| self.holds(old)).ok_or(SaveError::Changed)?;
        let new = formats::rewrite(self.parser, old, record).map_err(SaveError::Rewrite)?;
        let lines = |bytes| self.parser.encoding().decode(bytes).matches('\n').count() as i64;
        let saved = Saved {
            span: Self {
                bytes: self.bytes.start..self.bytes.start + new.len() as u64,
                fingerprint: self.parser.fingerprint_of_span(&new),
                ..self.clone()
            },
            bytes_gained: new.len() as i64 - old.len() as i64,
            lines_gained: lines(&new) - lines(old),
        };
        file.splice(range, new);
        disk.write(&self.path, &file).map_err(SaveError::Io)?;
        Ok(saved)
    }

    /// Adds the game to the end of a PGN file, which is made if there is none.
    pub fn append(disk: &dyn Disk, path: &Path, record: &GameRecord) -> Result<Self, SaveError> {
        let mut file = match read_whole(disk, path) {
            Err(SaveError::Io(error)) if error.kind() == ErrorKind::NotFound => Vec::new(),
            other => other?,
        };
        let mut options = ReadOptions::default();
        if file.is_empty() && Format::of_path(path).is_none() {
            options.format = Some(Format::Pgn);
        }
        let parser = Splitter::new(&file[..], path, options).map(|splitter| splitter.parser());
        let parser =
            parser.ok().filter(|it| it.format() == Format::Pgn).ok_or(SaveError::NotPgn)?;
        let addition = formats::appendix(parser, &file, record).map_err(SaveError::Rewrite)?;
        file.extend(addition);
        let splitter = Splitter::new(&file[..], path, options).map_err(|_| SaveError::NotPgn)?;
        let Some(Chunk::Game(text)) = splitter.last() else { return Err(SaveError::NotPgn) };
        disk.write(path, &file).map_err(SaveError::Io)?;
        Ok(Self::new(&path.into(), parser, &text))
    }

    fn holds(&self, bytes: &[u8]) -> bool {
        self.parser.fingerprint_of_span(bytes) == self.fingerprint
    }

    fn read(&self, disk: &dyn Disk) -> io::Result<Vec<u8>> {
        let mut file = disk.open(&self.path)?;
        let mut bytes = vec![0; (self.bytes.end - self.bytes.start) as usize];
        file.seek(SeekFrom::Start(self.bytes.start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn read_whole(disk: &dyn Disk, path: &Path) -> Result<Vec<u8>, SaveError> {
    let mut file = disk.open(path).map_err(SaveError::Io)?;
    let length = file.seek(SeekFrom::End(0)).map_err(SaveError::Io)?;
    if length > MAX_FILE_BYTES {
        return Err(SaveError::TooLarge);
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map_err(SaveError::Io)?;
    Ok(bytes)
}
