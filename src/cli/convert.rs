//! `cchess convert` converts files of games.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf, is_separator},
    process::ExitCode,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::{
    formats::{Format, Letters, ReadOptions, Severity, text::Encoding},
    host::convert::{Conversion, Counts, Destination, GameEditor, Message, Observer},
};

/// A run that is over sooner shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  cchess convert OLD.PRN -o games.pgn --repair
  cchess convert games.pgn --to fen
  cchess convert disk1/ -o converted/

Exit status: 0 all was converted; 1 there were faults, and the rest was converted; 2 bad usage.")]
pub struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// The output's format [default: told by its extension, else pgn]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
}

// These options are shared with `annotate`. A doc comment here would become the help's heading.
#[derive(Debug, clap::Args)]
pub struct FileArgs {
    /// Files, folders or wildcards; - or nothing reads standard input
    #[arg(value_name = "FILE|DIR|-")]
    inputs: Vec<PathBuf>,
    /// The inputs' format [default: told by extension, else by content]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    from: Option<Format>,
    /// Write to this file, or with DIR/ a file for each input [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace an existing output
    #[arg(long)]
    force: bool,
    /// Mend a misprint, where exactly one small change to one move makes the game legal
    #[arg(long)]
    repair: bool,
    /// The inputs' piece letters [default: told for each game]
    #[arg(long, ignore_case = true)]
    letters: Option<Letters>,
    /// The inputs' character set, such as cp850 or latin2 [default: told by content]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error("prn is for input only; write pgn, fen, chx, sav, position or book")]
    InputOnlyFormat,
    #[error("name a file or folder, or - to type a game; see --help")]
    NoInput,
    #[error("only PGN can hold a review; give the output the extension .pgn")]
    ReviewNeedsPgn,
}

pub fn run(args: Args) -> ExitCode {
    carry_out("convert", args.files.into_conversion(args.to), None)
}

/// Runs the subcommand's conversion with its progress and messages, and returns the exit status.
pub fn carry_out(
    subcommand: &str,
    conversion: Result<Conversion, UsageError>,
    editor: Option<&mut dyn GameEditor>,
) -> ExitCode {
    let conversion = match conversion {
        Ok(conversion) => conversion,
        Err(mistake) => {
            say(&format!("cchess {subcommand}: {mistake}"));
            return ExitCode::from(2);
        }
    };
    // A bar among the games themselves would garble both.
    let shares_terminal =
        matches!(conversion.destination, Destination::StandardOutput) && io::stdout().is_terminal();
    let shows_progress = io::stderr().is_terminal() && !shares_terminal;
    let mut progress =
        Progress { bar: ProgressBar::hidden(), began: Instant::now(), shows_progress };
    let counts = conversion.run(&mut progress, editor);
    progress.bar.finish_and_clear();
    if shows_progress {
        say(&summary(counts));
    }
    if counts.faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl FileArgs {
    /// Without `to`, the output's extension tells its format.
    pub fn into_conversion(self, to: Option<Format>) -> Result<Conversion, UsageError> {
        let Self { mut inputs, from, output, force, repair, letters, encoding } = self;
        let is_folder =
            |path: &Path| path.to_string_lossy().ends_with(is_separator) || path.is_dir();
        let destination = match output.filter(|path| path.as_os_str() != "-") {
            None => Destination::StandardOutput,
            Some(path) if is_folder(&path) => Destination::Folder(path),
            Some(path) => Destination::File(path),
        };
        let to = to.or_else(|| match &destination {
            Destination::File(path) => Format::of_path(path),
            _ => None,
        });
        if to == Some(Format::Prn) {
            return Err(UsageError::InputOnlyFormat);
        }
        if inputs.is_empty() {
            if io::stdin().is_terminal() {
                return Err(UsageError::NoInput);
            }
            inputs.push("-".into());
        }
        let options = ReadOptions { format: from, encoding, letters, repair };
        Ok(Conversion { inputs, options, to: to.unwrap_or(Format::Pgn), destination, force })
    }
}

struct Progress {
    bar: ProgressBar,
    began: Instant,
    shows_progress: bool,
}

impl Observer for Progress {
    fn begin(&mut self, bytes: Option<u64>) {
        let template = match bytes {
            Some(total) => {
                self.bar.set_length(total);
                "{wide_bar} {bytes} of {total_bytes}, {eta} left"
            }
            None => "{spinner} {bytes}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style);
        }
    }

    fn advance(&mut self, bytes: u64) {
        if self.shows_progress && self.bar.is_hidden() && self.began.elapsed() > QUIET_TIME {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(bytes);
    }

    fn report(&mut self, file: &Path, line: Option<u64>, message: &Message<'_>) {
        let line = line.map_or(String::new(), |line| format!(":{line}"));
        let kind = if message.severity() == Severity::Note { "note: " } else { "" };
        self.bar.suspend(|| say(&format!("{}{line}: {kind}{message}", file.display())));
    }
}

/// Writes one line in one call, without the control codes that a file's name may hold. If standard
/// error is closed, there is nobody left to tell.
fn say(line: &str) {
    let line = line.replace(char::is_control, " ") + "\n";
    let _ = io::stderr().write_all(line.as_bytes());
}

fn summary(Counts { files, games, repairs, faults }: Counts) -> String {
    let count =
        |number: u64, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let repairs = if repairs == 0 { String::new() } else { format!(", {repairs} repaired") };
    format!(
        "{} from {}{repairs}, {}",
        count(games, "game"),
        count(files, "file"),
        count(faults, "fault")
    )
}
