//! This module converts files of games: finds the inputs, streams them through the formats, writes
//! the outputs.

mod inputs;
mod message;
mod output;
mod pipeline;

use std::{
    collections::BTreeSet,
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use inputs::InputFile;
use jiff::civil::DateTime;
pub use message::Message;
use output::{OutputError, OutputFile, OutputNames, OverwriteGuard};
pub use pipeline::threads;

use super::disk::local_time;
use crate::engine::EngineFault;
use crate::formats::{
    ExportRefusal, Exported, Fault, Format, GameRecord, Loss, ParsedGame, Problem, ReadOptions,
    Severity, Splitter, export,
};

pub enum Destination {
    StandardOutput,
    File(PathBuf),
    /// The folder gets a file for each input.
    Folder(PathBuf),
}

pub struct Conversion {
    /// These are files, folders, wildcards and `-`.
    pub inputs: Vec<PathBuf>,
    pub options: ReadOptions,
    pub to: Format,
    pub destination: Destination,
    pub force: bool,
}

/// An observer hears how a conversion goes.
pub trait Observer {
    /// Hears the size of all inputs, if that is known.
    fn begin(&mut self, bytes: Option<u64>);
    fn advance(&mut self, bytes: u64);
    /// Hears a message about one line, or about the whole file.
    fn report(&mut self, file: &Path, line: Option<u64>, message: &Message<'_>);
}

/// This changes each game before it is written. It may be slow, and may use all cores itself.
pub trait GameEditor {
    fn edit(&mut self, record: &mut GameRecord) -> Result<(), EngineFault>;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub files: u64,
    pub games: u64,
    pub repairs: u64,
    pub faults: u64,
}

/// This is one game, as it leaves a worker.
struct Converted {
    line: u64,
    faults: Vec<Fault>,
    assumed_encoding: Option<Fault>,
    exported: Option<Result<Exported, ExportRefusal>>,
}

/// These are said once for a whole input.
#[derive(Default)]
struct FileNotes {
    encodings: Vec<Problem>,
    losses: BTreeSet<Loss>,
}

/// The games of one input go here.
enum Target<'a> {
    /// All inputs share this file.
    Shared(&'a mut OutputFile),
    /// The input has files of its own in a folder, and one of them may be open.
    Own { names: &'a mut OutputNames, input: usize, open: &'a mut Option<OutputFile> },
}

struct Run<'a> {
    conversion: &'a Conversion,
    observer: &'a mut dyn Observer,
    editor: Option<&'a mut dyn GameEditor>,
    guard: OverwriteGuard,
    now: DateTime,
    counts: Counts,
}

impl Conversion {
    pub fn run(&self, observer: &mut dyn Observer, editor: Option<&mut dyn GameEditor>) -> Counts {
        let inputs = inputs::find(&self.inputs, &self.destination);
        observer.begin(inputs.iter().map(InputFile::size).sum());
        let editor = editor.map(|editor| editor as &mut dyn GameEditor);
        let guard = OverwriteGuard::new(&inputs, self.force);
        let now = local_time(SystemTime::now());
        let mut run =
            Run { conversion: self, observer, editor, guard, now, counts: Counts::default() };
        let result = match &self.destination {
            Destination::StandardOutput => run.fill_file(&inputs, None),
            Destination::File(path) => run.fill_file(&inputs, Some(path)),
            Destination::Folder(folder) => {
                run.fill_folder(&inputs, folder);
                Ok(())
            }
        };
        if let Err(error) = result {
            run.report_unwritten(&error);
        }
        run.counts
    }
}

impl Converted {
    fn new(game: ParsedGame, to: Format, now: DateTime) -> Self {
        let exported = export(&game, to, now);
        let ParsedGame { line, faults, assumed_encoding, .. } = game;
        Self { line, faults, assumed_encoding, exported }
    }
}

impl Run<'_> {
    fn fill_file(&mut self, inputs: &[InputFile], path: Option<&Path>) -> Result<(), OutputError> {
        let mut output = OutputFile::open(path, self.conversion.to, &self.guard)?;
        for input in inputs {
            self.convert(input, Target::Shared(&mut output))?;
        }
        output.finish()
    }

    fn fill_folder(&mut self, inputs: &[InputFile], folder: &Path) {
        let mut names = OutputNames::new(inputs, folder, self.conversion.to);
        for (index, input) in inputs.iter().enumerate() {
            let mut open = None;
            let target = Target::Own { names: &mut names, input: index, open: &mut open };
            let result = match (self.convert(input, target), open) {
                (Ok(()), Some(output)) => output.finish(),
                (result, _) => result,
            };
            if let Err(error) = result {
                self.report_unwritten(&error);
            }
        }
    }

    fn convert(&mut self, input: &InputFile, mut target: Target<'_>) -> Result<(), OutputError> {
        let Some(splitter) = self.open(input) else { return Ok(()) };
        self.counts.files += 1;
        let (parser, to, now) = (splitter.parser(), self.conversion.to, self.now);
        let mut notes = FileNotes::default();
        if self.editor.is_some() {
            self.edit_each(splitter, input.path(), &mut target, &mut notes)?;
        } else {
            let work = move |chunk| Converted::new(parser.parse(chunk), to, now);
            pipeline::run(splitter, work, |games, bytes_read| {
                for game in games {
                    self.deliver(game, input.path(), &mut target, &mut notes)?;
                }
                self.observer.advance(bytes_read);
                Ok(())
            })?;
        }
        if !notes.losses.is_empty() {
            let losses = notes.losses.into_iter().collect();
            self.report(input.path(), None, &Message::Lost { to, losses });
        }
        Ok(())
    }

    /// A game that the editor fails on is written as it was.
    fn edit_each(
        &mut self,
        mut splitter: Splitter<impl Read>,
        file: &Path,
        target: &mut Target<'_>,
        notes: &mut FileNotes,
    ) -> Result<(), OutputError> {
        let mut bytes_done = 0;
        while let Some(chunk) = splitter.next() {
            let mut game = splitter.parser().parse(chunk);
            if let (Some(editor), Some(record)) = (&mut self.editor, &mut game.record)
                && let Err(fault) = editor.edit(record)
            {
                self.report(file, Some(game.line), &Message::NotEdited(fault));
            }
            self.deliver(Converted::new(game, self.conversion.to, self.now), file, target, notes)?;
            self.observer.advance(splitter.progress() - bytes_done);
            bytes_done = splitter.progress();
        }
        Ok(())
    }

    fn open(&mut self, input: &InputFile) -> Option<Splitter<Box<dyn Read>>> {
        let reader = input.open().map_err(Problem::from);
        let options = self.conversion.options;
        let (line, message) = match reader.and_then(|it| Splitter::new(it, input.path(), options)) {
            Ok(splitter) => return Some(splitter),
            Err(problem @ Problem::Unreadable(_)) => (None, Message::Unopened(problem)),
            Err(_) if input.is_incidental() => (None, Message::Skipped),
            Err(problem) => (Some(1), Message::Unopened(problem)),
        };
        self.report(input.path(), line, &message);
        self.observer.advance(input.size().unwrap_or_default());
        None
    }

    /// Reports what there is to say about a game, and writes it.
    fn deliver(
        &mut self,
        game: Converted,
        file: &Path,
        target: &mut Target<'_>,
        notes: &mut FileNotes,
    ) -> Result<(), OutputError> {
        if let Some(note) = game.assumed_encoding
            && !notes.encodings.contains(&note.problem)
        {
            self.report(file, Some(note.line), &Message::Read(&note));
            notes.encodings.push(note.problem);
        }
        for fault in &game.faults {
            self.report(file, Some(fault.line), &Message::Read(fault));
        }
        let (to, line) = (self.conversion.to, Some(game.line));
        match (game.exported, target) {
            (None, _) => {}
            (Some(Err(refusal)), _) => self.report(file, line, &Message::Refused { to, refusal }),
            (Some(Ok(_)), Target::Shared(output)) if output.is_full() => {
                self.report(file, line, &Message::OutputIsFull { to });
            }
            (Some(Ok(exported)), target) => {
                self.write(&exported.bytes, target)?;
                self.counts.games += 1;
                notes.losses.extend(exported.losses);
            }
        }
        Ok(())
    }

    fn write(&self, game: &[u8], target: &mut Target<'_>) -> Result<(), OutputError> {
        match target {
            Target::Shared(output) => output.write(game),
            Target::Own { names, input, open } => {
                let mut output = match open.take() {
                    Some(output) => output,
                    None => OutputFile::open(
                        Some(&names.next(*input)),
                        self.conversion.to,
                        &self.guard,
                    )?,
                };
                output.write(game)?;
                if output.is_full() {
                    return output.finish();
                }
                **open = Some(output);
                Ok(())
            }
        }
    }

    fn report(&mut self, file: &Path, line: Option<u64>, message: &Message<'_>) {
        match message.severity() {
            Severity::Note => {}
            Severity::Repaired => self.counts.repairs += 1,
            Severity::Fault => self.counts.faults += 1,
        }
        self.observer.report(file, line, message);
    }

    fn report_unwritten(&mut self, error: &OutputError) {
        if !error.reader_has_left() {
            self.report(&error.path, None, &Message::Unwritten(&error.cause));
        }
    }
}
