//! This is what is said of file transfers.

use std::{fmt, path::PathBuf};

use crate::{
    app::core::home::Home,
    transfer::{
        Direction, MAX_BATCH_FILES, MAX_TRANSFER_BYTES, Protocol, TransferError, TransferResult,
    },
};

/// A notice names no more files than this.
const MOST_NAMED: usize = 3;

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Zmodem => "ZMODEM",
            Self::Xmodem => "XMODEM",
            Self::Xmodem1k => "XMODEM-1K",
            Self::Ymodem => "YMODEM",
        })
    }
}

pub fn outcome(outcome: &TransferResult, home: &Home) -> String {
    let names = |paths: &[PathBuf]| match paths.len() {
        ..=MOST_NAMED => Vec::from_iter(paths.iter().map(|path| home.name_of(path))).join(", "),
        count => format!("{count} files"),
    };
    let mut sentences = Vec::new();
    if !outcome.completed.is_empty() {
        let verb = if outcome.direction == Direction::Upload { "Sent" } else { "Received" };
        sentences.push(format!("{verb} {}.", names(&outcome.completed)));
    }
    if !outcome.skipped.is_empty() {
        sentences.push(format!("The receiver did not take {}.", names(&outcome.skipped)));
    }
    if let Some(cause) = &outcome.error {
        sentences.push(error(cause, home));
    }
    if let Some(partial) = &outcome.partial {
        sentences.push(format!("What has come is in {}.", home.name_of(partial)));
    }
    if sentences.is_empty() { "The sender had no files.".to_owned() } else { sentences.join(" ") }
}

pub fn too_large() -> String {
    format!("The file is over the limit of {} GiB.", MAX_TRANSFER_BYTES >> 30)
}

fn error(error: &TransferError, home: &Home) -> String {
    match error {
        TransferError::Cancelled => "The transfer is cancelled.".into(),
        TransferError::CancelledByFarEnd => "The other end has cancelled the transfer.".into(),
        TransferError::Stalled => {
            "The transfer has stalled. Check the other end's protocol, and the line.".into()
        }
        TransferError::LineLost => "The line was lost during the transfer.".into(),
        TransferError::OutOfStep => {
            "The transfer failed: the two ends disagree on their place in the file.".into()
        }
        TransferError::TooLarge => too_large(),
        TransferError::TooManyFiles => {
            format!("The batch is over the limit of {MAX_BATCH_FILES} files.")
        }
        TransferError::CannotRead(path, cause) => home.explain("read", path, cause).to_string(),
        TransferError::CannotWrite(path, cause) => home.explain("write", path, cause).to_string(),
    }
}
