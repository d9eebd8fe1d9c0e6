//! A message is what a conversion has to say about a file.

use std::fmt;

use super::output::WriteError;
use crate::engine::EngineFault;
use crate::formats::{ExportRefusal, Fault, Format, Loss, Problem, Severity};

#[derive(Debug)]
pub enum Message<'a> {
    Read(&'a Fault),
    Unopened(Problem),
    /// The file only happens to lie in a folder that was named.
    Skipped,
    Refused {
        to: Format,
        refusal: ExportRefusal,
    },
    OutputIsFull {
        to: Format,
    },
    Lost {
        to: Format,
        losses: Vec<Loss>,
    },
    NotEdited(EngineFault),
    Unwritten(&'a WriteError),
}

impl Message<'_> {
    pub fn severity(&self) -> Severity {
        match self {
            Self::Read(fault) => fault.severity,
            Self::Skipped | Self::Lost { .. } => Severity::Note,
            _ => Severity::Fault,
        }
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(fault) if fault.repair().is_some() => {
                write!(f, "{fault}, and --repair makes that change")
            }
            Self::Read(fault) => fault.fmt(f),
            Self::Unopened(problem @ Problem::UnknownFormat) => {
                write!(f, "{problem}; --from names its format")
            }
            Self::Unopened(problem) => problem.fmt(f),
            Self::Skipped => f.write_str("skipped, since it is not a file of games"),
            Self::Refused { to, refusal } => {
                write!(f, "this game was left out, since {to} cannot hold {refusal}; pgn can")
            }
            Self::OutputIsFull { to } => write!(
                f,
                "this game was left out, since {to} holds only one; -o DIR/ writes a file for each"
            ),
            Self::Lost { to, losses } => {
                let losses: Vec<String> = losses.iter().map(Loss::to_string).collect();
                write!(f, "left out, since {to} cannot hold them: {}", losses.join(", "))
            }
            Self::NotEdited(fault) => {
                write!(f, "this game is written without a review, since {fault}")
            }
            Self::Unwritten(error) => error.fmt(f),
        }
    }
}
