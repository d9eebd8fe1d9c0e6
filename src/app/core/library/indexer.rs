//! This module lists the games of a file or folder, a batch at a time.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
    vec,
};

use super::{CatalogEntry, FileSpan, Location, file_name};
use crate::{
    formats::{Chunk, Fault, Format, GameParser, Problem, ReadOptions, Splitter},
    pc::disk::{Disk, Stream},
};

/// A batch is a few hundredths of a second of work, so the first can be read before any is shown.
const BATCH_BYTES: u64 = 512 << 10;
const MAX_BATCH_GAMES: usize = 2000;
/// Opening a file costs about as much as reading this much of it.
const BYTES_AN_OPENING: u64 = 5 << 10;

type OpenFile = (Arc<Path>, Splitter<Box<dyn Stream>>);

pub struct Indexer {
    disk: Arc<dyn Disk>,
    files: vec::IntoIter<PathBuf>,
    /// A file that only happens to lie in a folder need not hold games.
    in_folder: bool,
    open: Option<OpenFile>,
}

impl Indexer {
    /// Fails only for a folder that cannot be listed.
    pub fn new(path: &Path, disk: &Arc<dyn Disk>) -> io::Result<Self> {
        let in_folder = disk.is_folder(path);
        let mut files = vec![path.to_owned()];
        if in_folder {
            let entries = disk.list(path)?.into_iter().filter(|entry| !entry.is_folder);
            files = entries.map(|entry| entry.path).collect();
            files.retain(|file| !file_name(file).starts_with('.'));
        }
        Ok(Self { disk: Arc::clone(disk), files: files.into_iter(), in_folder, open: None })
    }

    pub fn is_done(&self) -> bool {
        self.open.is_none() && self.files.len() == 0
    }

    pub fn next_batch(&mut self) -> Vec<CatalogEntry> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while !self.is_done() && bytes < BATCH_BYTES && batch.len() < MAX_BATCH_GAMES {
            let Some((path, splitter)) = &mut self.open else {
                bytes += BYTES_AN_OPENING;
                batch.extend(self.open_next());
                continue;
            };
            let before = splitter.progress();
            match splitter.next() {
                Some(chunk) => {
                    bytes += splitter.progress() - before;
                    batch.extend(list(path, splitter.parser(), chunk));
                }
                None => self.open = None,
            }
        }
        batch
    }

    /// Returns an entry only for a file that cannot be opened.
    fn open_next(&mut self) -> Option<CatalogEntry> {
        let path: Arc<Path> = self.files.next()?.into();
        let stream = self.disk.open(&path).map_err(Problem::from);
        match stream.and_then(|stream| Splitter::new(stream, &path, ReadOptions::default())) {
            Ok(splitter) => self.open = Some((path, splitter)),
            Err(_) if self.in_folder && Format::of_path(&path).is_none() => {}
            Err(problem) => return Some(unreadable(&path, &Fault::new(1, problem))),
        }
        None
    }
}

/// A note on the text between games gets no entry.
fn list(path: &Arc<Path>, parser: GameParser, chunk: Chunk) -> Option<CatalogEntry> {
    let span = match &chunk {
        Chunk::Game(text) => Some(FileSpan::new(path, parser, text)),
        Chunk::Remark(_) => None,
    };
    let game = parser.parse(chunk);
    match span {
        Some(span) if game.record.is_some() => Some(CatalogEntry::new(&game, Location::File(span))),
        _ => Some(unreadable(path, game.first_fault()?)),
    }
}

fn unreadable(path: &Arc<Path>, fault: &Fault) -> CatalogEntry {
    let location = Location::Unreadable { path: Arc::clone(path), fault: Box::new(fault.clone()) };
    CatalogEntry::new(&fault.clone().into(), location)
}
