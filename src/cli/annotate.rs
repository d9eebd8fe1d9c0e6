//! `cchess annotate` reviews the games of files.

use std::{path::PathBuf, process::ExitCode, time::Duration};

use super::convert::{self, FileArgs, UsageError};
use crate::{
    formats::Format,
    host::{self, annotator::Annotator},
};

const MAX_MOVETIME_MS: u64 = 600_000;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  cchess annotate games.pgn -o reviewed.pgn
  cchess annotate games.pgn --engine stockfish --movetime 1000

Exit status: 0 all was reviewed; 1 there were faults, and the rest was reviewed; 2 bad usage.")]
pub struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// A UCI program to review with [default: the built-in engine]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// The milliseconds to spend on each move
    #[arg(long, value_name = "MS", default_value_t = 200)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_MOVETIME_MS))]
    movetime: u64,
}

pub fn run(args: Args) -> ExitCode {
    let conversion = match args.files.into_conversion(None) {
        Ok(conversion) if conversion.to == Format::Pgn => conversion,
        Ok(_) | Err(UsageError::InputOnlyFormat) => {
            return convert::carry_out("annotate", Err(UsageError::ReviewNeedsPgn), None);
        }
        Err(mistake) => return convert::carry_out("annotate", Err(mistake), None),
    };
    match Annotator::start(args.engine.as_deref(), Duration::from_millis(args.movetime)) {
        Ok(mut annotator) => convert::carry_out("annotate", Ok(conversion), Some(&mut annotator)),
        Err(fault) => {
            host::warn(&fault.to_string());
            ExitCode::FAILURE
        }
    }
}
