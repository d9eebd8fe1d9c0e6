//! Converts files of games: finds the inputs, streams them through the formats, writes the outputs.

mod inputs;
mod output;
mod pipeline;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    time::SystemTime,
};

use inputs::Input;
use jiff::civil::DateTime;
use output::{Guard, Names, Output, OutputError};

use super::disk::local_time;
use crate::formats::{
    Chunk, Exported, Fault, Format, GameParser, Loss, OpenError, ReadOptions, Severity, Splitter,
    export,
};

pub enum Destination {
    StandardOutput,
    File(PathBuf),
    /// A file for each input.
    Folder(PathBuf),
}

pub struct Conversion {
    /// Files, folders, wildcards and `-`.
    pub inputs: Vec<PathBuf>,
    pub options: ReadOptions,
    pub to: Format,
    pub destination: Destination,
    pub force: bool,
}

/// Hears how a conversion goes.
pub trait Observer {
    /// The size of all inputs, if that is known.
    fn begin(&mut self, bytes: Option<u64>);
    fn advance(&mut self, bytes: u64);
    /// Line 0 stands for the whole file.
    fn report(&mut self, file: &Path, fault: &Fault);
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub files: u64,
    pub games: u64,
    pub repairs: u64,
    pub faults: u64,
}

/// One game, as it leaves a worker.
struct Converted {
    line: u64,
    faults: Vec<Fault>,
    exported: Option<Exported>,
}

struct Run<'a> {
    job: &'a Conversion,
    observer: &'a mut dyn Observer,
    guard: Guard,
    now: DateTime,
    tally: Tally,
}

impl Conversion {
    pub fn run(&self, observer: &mut dyn Observer) -> Tally {
        let inputs = inputs::find(&self.inputs, &self.destination);
        observer.begin(inputs.iter().map(Input::size).sum());
        let guard = Guard::new(&inputs, self.force);
        let now = local_time(SystemTime::now());
        let mut run = Run { job: self, observer, guard, now, tally: Tally::default() };
        let result = match &self.destination {
            Destination::StandardOutput => run.fill_one(&inputs, None),
            Destination::File(path) => run.fill_one(&inputs, Some(path)),
            Destination::Folder(folder) => {
                run.fill_folder(&inputs, folder);
                Ok(())
            }
        };
        if let Err(error) = result {
            run.fail(&error);
        }
        run.tally
    }
}

impl Run<'_> {
    fn fill_one(&mut self, inputs: &[Input], path: Option<&Path>) -> Result<(), OutputError> {
        let mut output = Output::open(path, self.job.to, &self.guard)?;
        for input in inputs {
            self.convert(input, |run, line, bytes| {
                if output.is_full() {
                    let to = run.job.to;
                    let message = format!("this game was left out, since {to} holds only one; -o DIR/ writes a file for each");
                    run.report(&input.path, &Fault::new(line, Severity::Fault, message));
                    return Ok(false);
                }
                output.write(bytes).map(|()| true)
            })?;
        }
        output.finish()
    }

    fn fill_folder(&mut self, inputs: &[Input], folder: &Path) {
        let to = self.job.to;
        let mut names = Names::new(inputs, folder, to);
        for (index, input) in inputs.iter().enumerate() {
            let mut open: Option<Output> = None;
            let result = self.convert(input, |run, _, bytes| {
                let mut output = match open.take() {
                    Some(output) => output,
                    None => Output::open(Some(&names.next(index)), to, &run.guard)?,
                };
                output.write(bytes)?;
                if output.is_full() {
                    output.finish()?;
                } else {
                    open = Some(output);
                }
                Ok(true)
            });
            if let Err(error) = result.and_then(|()| open.map_or(Ok(()), Output::finish)) {
                self.fail(&error);
            }
        }
    }

    /// `write` gets each game's line and bytes, in order, and tells whether it has kept them.
    fn convert(
        &mut self,
        input: &Input,
        mut write: impl FnMut(&mut Self, u64, &[u8]) -> Result<bool, OutputError>,
    ) -> Result<(), OutputError> {
        let Some(splitter) = self.open(input) else { return Ok(()) };
        self.tally.files += 1;
        let (parser, to, now) = (splitter.parser(), self.job.to, self.now);
        let mut losses = BTreeSet::new();
        let work = move |piece| convert_game(parser, piece, to, now);
        pipeline::run(splitter, work, |games, bytes_read| {
            for Converted { line, faults, exported } in games {
                faults.iter().for_each(|fault| self.report(&input.path, fault));
                if let Some(exported) = exported
                    && write(self, line, &exported.bytes)?
                {
                    self.tally.games += 1;
                    losses.extend(exported.losses);
                }
            }
            self.observer.advance(bytes_read);
            Ok(())
        })?;
        if !losses.is_empty() {
            let lost: Vec<String> = losses.iter().map(Loss::to_string).collect();
            let message = format!("left out, since {to} cannot hold them: {}", lost.join(", "));
            self.report(&input.path, &Fault::new(0, Severity::Note, message));
        }
        Ok(())
    }

    fn open(&mut self, input: &Input) -> Option<Splitter<Box<dyn std::io::Read>>> {
        let opened = input.open().map_err(OpenError::Io);
        let fault = match opened.and_then(|it| Splitter::new(it, &input.path, self.job.options)) {
            Ok(splitter) => return Some(splitter),
            Err(why @ OpenError::Io(_)) => Fault::new(0, Severity::Fault, why.to_string()),
            Err(_) if input.is_bystander() => {
                Fault::new(0, Severity::Note, "skipped, since it is not a file of games")
            }
            Err(why @ OpenError::NotText) => Fault::new(1, Severity::Fault, why.to_string()),
            Err(why) => Fault::new(1, Severity::Fault, format!("{why}; --from names its format")),
        };
        self.report(&input.path, &fault);
        self.observer.advance(input.size().unwrap_or_default());
        None
    }

    fn report(&mut self, file: &Path, fault: &Fault) {
        self.tally.faults += u64::from(fault.severity == Severity::Fault);
        self.tally.repairs += u64::from(fault.severity == Severity::Repaired);
        self.observer.report(file, fault);
    }

    fn fail(&mut self, error: &OutputError) {
        if !error.reader_has_left() {
            self.report(&error.path, &Fault::new(0, Severity::Fault, error.why.to_string()));
        }
    }
}

fn convert_game(parser: GameParser, piece: Chunk, to: Format, now: DateTime) -> Converted {
    let entry = parser.parse(piece);
    let exported = export(&entry, to, now).transpose();
    let (line, mut faults) = (entry.line, entry.faults);
    let exported = exported.unwrap_or_else(|refusal| {
        let message = format!("this game was left out, since {to} cannot hold {refusal}; pgn can");
        faults.push(Fault::new(line, Severity::Fault, message));
        None
    });
    Converted { line, faults, exported }
}
