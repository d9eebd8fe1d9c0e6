//! This module decides where converted games go, and what may not be written over.

use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Seek, Write},
    path::{Path, PathBuf},
};

use super::InputFile;
use crate::{formats::Format, host::disk::Draft};

const BUFFER_BYTES: usize = 64 << 10;

pub struct OutputError {
    pub path: PathBuf,
    pub cause: WriteError,
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("it exists already; give --force to replace it")]
    Exists,
    #[error("it is an input, and those are never overwritten; choose another output")]
    IsInput,
    #[error("a saved game is not text; name a file with -o")]
    Terminal,
    #[error("it cannot be written: {0}")]
    Io(#[from] io::Error),
}

impl OutputError {
    /// This happens when the output is piped into `head`, and is no fault.
    pub fn reader_has_left(&self) -> bool {
        matches!(&self.cause, WriteError::Io(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}

pub struct OverwriteGuard {
    inputs: HashSet<PathBuf>,
    force: bool,
}

impl OverwriteGuard {
    pub fn new(inputs: &[InputFile], force: bool) -> Self {
        Self { inputs: inputs.iter().filter_map(InputFile::real_path).collect(), force }
    }

    fn open(&self, path: Option<&Path>, format: Format) -> Result<Sink, WriteError> {
        let named = path.unwrap_or(Path::new("/dev/stdout"));
        let real = fs::canonicalize(named).unwrap_or_else(|_| named.to_owned());
        match (path, fs::metadata(named)) {
            _ if self.inputs.contains(&real) => Err(WriteError::IsInput),
            (None, _) if format == Format::Sav && io::stdout().is_terminal() => {
                Err(WriteError::Terminal)
            }
            (None, _) => Ok(Sink::Stream(Box::new(io::stdout().lock()))),
            // A device or a pipe is written to, never replaced.
            (_, Ok(facts)) if !facts.is_file() => {
                let device = File::options().write(true).open(named)?;
                if format == Format::Sav && device.is_terminal() {
                    return Err(WriteError::Terminal);
                }
                Ok(Sink::Stream(Box::new(device)))
            }
            (_, Ok(_)) if !self.force => Err(WriteError::Exists),
            _ => Ok(Sink::File { draft: Draft::beside(&real)?, path: real, replace: self.force }),
        }
    }
}

enum Sink {
    Stream(Box<dyn Write>),
    File { draft: Draft, path: PathBuf, replace: bool },
}

impl Sink {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::File { draft, .. } => draft,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

pub struct OutputFile {
    name: PathBuf,
    format: Format,
    sink: BufWriter<Sink>,
    /// A book begins with the count of its lines, so they wait here.
    book: Option<BufWriter<tempfile::SpooledTempFile>>,
    games: u64,
}

impl OutputFile {
    /// Opens the file or, without a path, standard output.
    pub fn open(
        path: Option<&Path>,
        format: Format,
        guard: &OverwriteGuard,
    ) -> Result<Self, OutputError> {
        let name = path.unwrap_or(Path::new("stdout")).to_owned();
        let sink =
            guard.open(path, format).map_err(|cause| OutputError { path: name.clone(), cause })?;
        let book = match format {
            Format::Book => Some(BufWriter::new(tempfile::spooled_tempfile(1 << 20))),
            _ => None,
        };
        Ok(Self {
            name,
            format,
            sink: BufWriter::with_capacity(BUFFER_BYTES, sink),
            book,
            games: 0,
        })
    }

    pub fn is_full(&self) -> bool {
        self.games > 0 && !self.format.holds_many_games()
    }

    pub fn write(&mut self, game: &[u8]) -> Result<(), OutputError> {
        self.games += 1;
        let written = match &mut self.book {
            Some(lines) => lines.write_all(game),
            None => self.sink.write_all(game),
        };
        written.map_err(|error| OutputError { path: self.name.clone(), cause: error.into() })
    }

    /// Without a game no file is made, and an old one stays as it is.
    pub fn finish(self) -> Result<(), OutputError> {
        let path = self.name.clone();
        let finished = if self.games == 0 { Ok(()) } else { self.complete() };
        finished.map_err(|error| OutputError { path, cause: error.into() })
    }

    fn complete(mut self) -> io::Result<()> {
        if let Some(mut lines) = self.book {
            writeln!(self.sink, "{}", self.games)?;
            lines.rewind()?;
            io::copy(lines.get_mut(), &mut self.sink)?;
        }
        self.sink.flush()?;
        match self.sink.into_inner()? {
            Sink::Stream(_) => Ok(()),
            Sink::File { draft, path, replace } => draft.finish(&path, replace),
        }
    }
}

/// This makes names for the files of an output folder, distinct also where letter case is not.
pub struct OutputNames {
    folder: PathBuf,
    format: Format,
    /// Each input has a stem, and a count of the names that have been made from it.
    stems: Vec<(OsString, u64)>,
    taken: HashSet<OsString>,
}

impl OutputNames {
    pub fn new(inputs: &[InputFile], folder: &Path, format: Format) -> Self {
        let stem = |input: &InputFile| input.path().file_stem().unwrap_or_default().to_owned();
        let mut sharers: HashMap<OsString, usize> = HashMap::new();
        for input in inputs.iter().filter(|input| !input.is_incidental()) {
            *sharers.entry(stem(input).to_ascii_lowercase()).or_default() += 1;
        }
        let stems = inputs.iter().map(|input| {
            let mut stem = stem(input);
            let is_shared = sharers.get(&stem.to_ascii_lowercase()).is_some_and(|count| *count > 1);
            if is_shared && let Some(extension) = input.path().extension() {
                stem.extend(["-".as_ref(), extension]);
            }
            (stem, 0)
        });
        Self { folder: folder.to_owned(), format, stems: stems.collect(), taken: HashSet::new() }
    }

    /// Returns `A.pgn`, then `A-2.pgn` and so on.
    pub fn next(&mut self, input: usize) -> PathBuf {
        let (stem, count) = &mut self.stems[input];
        loop {
            *count += 1;
            let mut name = stem.clone();
            if *count > 1 {
                name.push(format!("-{count}"));
            }
            name.push(format!(".{}", self.format.extension()));
            if self.taken.insert(name.to_ascii_lowercase()) {
                return self.folder.join(name);
            }
        }
    }
}
