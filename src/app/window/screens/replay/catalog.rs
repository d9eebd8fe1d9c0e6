//! The catalog knows where each game of a file or folder lies, and enough to list and find it.

use std::{
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
    vec,
};

use crate::{
    app::core::home::Home,
    formats::{
        Chunk, Fault, Format, GameParser, GameRecord, ParsedGame, Problem, ReadOptions, Splitter,
    },
    pc::disk::Stream,
};

/// A batch is a few hundredths of a second of work, so the first can be read before any is shown.
const BATCH_BYTES: u64 = 512 << 10;
const BATCH_PIECES: usize = 2000;

#[derive(Clone)]
pub struct Listed {
    pub label: Box<str>,
    /// This holds all that can be searched for, folded.
    pub words: Box<str>,
    pub place: Place,
}

#[derive(Clone)]
pub struct Place {
    pub path: Arc<Path>,
    /// `Err` for what stands in the place of a game that cannot be read at all.
    text: Result<(GameParser, Range<u64>), Problem>,
    line: u64,
}

impl Place {
    pub fn is_game(&self) -> bool {
        self.text.is_ok()
    }

    pub fn accept_repair(&mut self) {
        if let Ok((parser, _)) = &mut self.text {
            *parser = parser.with_repair();
        }
    }

    pub fn load(&self, home: &Home) -> ParsedGame {
        let read = |span: &Range<u64>| -> io::Result<Vec<u8>> {
            let mut file = home.disk.open(&self.path)?;
            let mut bytes = vec![0; (span.end - span.start) as usize];
            file.seek(SeekFrom::Start(span.start))?;
            file.read_exact(&mut bytes).map(|()| bytes)
        };
        let problem = match &self.text {
            Ok((parser, span)) => match read(span) {
                Ok(bytes) => return parser.parse_span(&bytes, self.line),
                Err(_) => Problem::Changed,
            },
            Err(problem) => problem.clone(),
        };
        Fault::new(self.line, problem).into()
    }
}

/// Drops capitals and accents, so that `sorensen` finds `Sørensen`.
pub fn fold(text: &str) -> String {
    deunicode::deunicode(text).to_ascii_lowercase()
}

type OpenFile = (Arc<Path>, Splitter<Box<dyn Stream>>);

pub struct Indexer {
    home: Home,
    files: vec::IntoIter<PathBuf>,
    /// The files are just those that lie in a folder.
    in_folder: bool,
    open: Option<OpenFile>,
}

impl Indexer {
    pub fn new(path: &Path, home: &Home) -> Result<Self, String> {
        let in_folder = home.disk.is_folder(path);
        let mut files = vec![path.to_owned()];
        if in_folder {
            let all = home.disk.list(path).map_err(|error| home.explain("list", path, &error))?;
            files = all.into_iter().filter(|it| !it.is_folder).map(|it| it.path).collect();
            files.retain(|file| !file_name(file).starts_with('.'));
        }
        Ok(Self { home: home.clone(), files: files.into_iter(), in_folder, open: None })
    }

    pub fn is_done(&self) -> bool {
        self.open.is_none() && self.files.len() == 0
    }

    pub fn next_batch(&mut self) -> Vec<Listed> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for _ in 0..BATCH_PIECES {
            if self.is_done() || bytes >= BATCH_BYTES {
                break;
            }
            let Some((path, mut splitter)) = self.open.take() else {
                // Opening a file costs about as much as reading a few games.
                bytes += BATCH_BYTES / 100;
                batch.extend(self.open_next());
                continue;
            };
            let before = splitter.progress();
            if let Some(piece) = splitter.next() {
                bytes += splitter.progress() - before;
                batch.extend(self.list(&path, splitter.parser(), piece));
                self.open = Some((path, splitter));
            }
        }
        batch
    }

    /// Gives a row only for a file that cannot be opened.
    fn open_next(&mut self) -> Option<Listed> {
        let path: Arc<Path> = self.files.next()?.into();
        let stream = self.home.disk.open(&path).map_err(Problem::from);
        match stream.and_then(|stream| Splitter::new(stream, &path, ReadOptions::default())) {
            Ok(splitter) => self.open = Some((path, splitter)),
            Err(_) if self.in_folder && Format::of_path(&path).is_none() => {}
            Err(problem) => return Some(unreadable(&path, 1, problem)),
        }
        None
    }

    fn list(&self, path: &Arc<Path>, parser: GameParser, piece: Chunk) -> Option<Listed> {
        let span = match &piece {
            Chunk::Game(text) => text.span.clone(),
            Chunk::Remark(_) => 0..0,
        };
        let entry = parser.parse(piece);
        let Some(record) = &entry.record else {
            let fault = entry.first_fault()?;
            return Some(unreadable(path, fault.line, fault.problem.clone()));
        };
        let file = if self.in_folder { format!("  {}", file_name(path)) } else { String::new() };
        let mark = if entry.is_sound() { "" } else { "*" };
        let label = format!("{mark}{}{file}", headline(record));
        let tags = record.known_tags().map(|(_, value)| value);
        let words: Vec<&str> = tags.chain([label.as_str(), record.result.as_str()]).collect();
        let place = Place { path: Arc::clone(path), text: Ok((parser, span)), line: entry.line };
        Some(Listed { words: fold(&words.join(" ")).into(), label: label.into(), place })
    }
}

fn unreadable(path: &Arc<Path>, line: u64, problem: Problem) -> Listed {
    let label = format!("*{}, line {line}", file_name(path));
    let place = Place { path: Arc::clone(path), text: Err(problem), line };
    Listed { words: fold(&label).into(), label: label.into(), place }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Returns the players' surnames and the year, else the title, else how the game begins.
fn headline(record: &GameRecord) -> String {
    let surname = |tag| record.tag(tag).and_then(|name| name.split(',').next());
    match (surname("White"), surname("Black"), record.tag("Event")) {
        (None, None, Some(title)) => title.to_owned(),
        (None, None, None) => {
            let opening: Vec<String> = record.move_names().take(8).collect();
            if opening.is_empty() { record.start.fen() } else { opening.join(" ") }
        }
        (white, black, _) => {
            let year =
                record.tag("Date").and_then(|date| date.split('.').next()).unwrap_or_default();
            format!("{} - {} {year}", white.unwrap_or("?"), black.unwrap_or("?"))
        }
    }
}
