//! The senders and receivers of all protocols have this in common.

use std::{path::PathBuf, time::Duration};

use super::{
    error::TransferError,
    files::{Download, DownloadFolder, OfferedFile},
};

pub const CAN: u8 = 0x18;
pub const MAX_BATCH_FILES: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TransferProgress {
    /// It is empty until a file has been named.
    pub name: String,
    pub position: u32,
    pub size: Option<u32>,
    /// The file was resumed from here.
    pub start: u32,
    /// This many times something had to be sent again.
    pub retries: u32,
}

/// A side leaves here what it has done, and what is to be done for it.
#[derive(Debug, Default)]
pub struct Ledger {
    pub outgoing: Vec<u8>,
    /// The serial driver had something left to send when it was last looked at.
    pub is_sending: bool,
    /// What is still waiting in the serial driver is of no more use.
    pub discards_unsent: bool,
    pub progress: TransferProgress,
    /// Something has come through, so the transfer has not stalled.
    pub has_moved: bool,
    pub completed: Vec<PathBuf>,
    /// The receiver did not want these.
    pub skipped: Vec<PathBuf>,
    pub is_finished: bool,
}

impl Ledger {
    pub fn begin_file(&mut self, name: String, size: Option<u32>, start: u32) {
        log::debug!("transfer: a file of {size:?} bytes, from {start}");
        self.progress = TransferProgress { name, position: start, size, start, retries: 0 };
        self.has_moved = true;
    }

    pub fn begin_download(
        &mut self,
        folder: &DownloadFolder,
        offer: OfferedFile,
    ) -> Result<Download, TransferError> {
        if self.completed.len() >= MAX_BATCH_FILES {
            return Err(TransferError::TooManyFiles);
        }
        let file = Download::begin(folder, offer)?;
        self.begin_file(file.name().to_owned(), offer.size, file.length());
        Ok(file)
    }

    /// Only a position that was never reached before counts as progress.
    pub fn reach(&mut self, position: u32) {
        if position > self.progress.position {
            self.progress.position = position;
            self.has_moved = true;
        }
    }

    pub fn discard_unsent(&mut self) {
        self.outgoing.clear();
        self.discards_unsent = true;
    }
}

/// This is our side of a protocol, as its sender or its receiver.
pub trait TransferRole {
    fn start(&mut self, ledger: &mut Ledger) -> Result<(), TransferError>;

    fn receive(&mut self, byte: u8, ledger: &mut Ledger) -> Result<(), TransferError>;

    /// The line has room, and a sender that streams may add one more packet.
    fn send_more(&mut self, _ledger: &mut Ledger) -> Result<(), TransferError> {
        Ok(())
    }

    /// Returns how long the line may be silent both ways before `time_out` is called.
    fn patience(&self) -> Duration;

    fn time_out(&mut self, ledger: &mut Ledger) -> Result<(), TransferError>;

    /// Returns the partial file that is left of a download.
    fn abandon(&mut self) -> Option<PathBuf> {
        None
    }
}
