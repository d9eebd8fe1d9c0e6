//! These errors say why a transfer ended early.

use std::{io, path::PathBuf};

#[derive(Debug)]
pub enum TransferError {
    Cancelled,
    CancelledByFarEnd,
    /// Nothing came through for too long.
    Stalled,
    LineLost,
    /// The two sides no longer agree on their place in the file.
    OutOfStep,
    TooLarge,
    TooManyFiles,
    CannotRead(PathBuf, io::Error),
    CannotWrite(PathBuf, io::Error),
}

impl From<zmodem2::Error> for TransferError {
    fn from(_: zmodem2::Error) -> Self {
        Self::OutOfStep
    }
}

impl From<xmodem_proto::codec::EncodeError> for TransferError {
    fn from(_: xmodem_proto::codec::EncodeError) -> Self {
        Self::OutOfStep
    }
}
