//! This module receives one file. Its padding is kept, since the protocol does not say where the
//! data ends.

use std::{path::PathBuf, time::Duration};

use super::block::{self, ACK, BlockCheck, EOT, NAK, SOH, STX, WANT_CRC};
use crate::transfer::{
    error::TransferError,
    files::{Download, DownloadFolder, OfferedFile},
    side::{CAN, Ledger, TransferRole},
};

const INVITATION_PERIOD: Duration = Duration::from_secs(3);
/// A sender that ignores this many requests for CRCs is asked for checksums.
const CRC_INVITATIONS: u32 = 10;
const BLOCK_PATIENCE: Duration = Duration::from_secs(10);
const CHARACTER_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug)]
enum State {
    /// No block has begun yet. It holds the count of our invitations.
    Inviting(u32),
    BetweenBlocks,
    InBlock(Vec<u8>),
    /// Line noise can make one EOT or CAN, so each counts only when it comes twice.
    AfterEot,
    AfterCan,
    /// The rest of a damaged block is passing, and is refused once the line is silent.
    Purging,
}

pub struct Receiver {
    folder: DownloadFolder,
    name: String,
    file: Option<Download>,
    state: State,
    check: BlockCheck,
    blocks: u32,
}

impl Receiver {
    pub fn new(folder: DownloadFolder, name: String) -> Self {
        Self {
            folder,
            name,
            file: None,
            state: State::Inviting(0),
            check: BlockCheck::Crc,
            blocks: 0,
        }
    }

    fn accept(&mut self, bytes: &[u8], ledger: &mut Ledger) -> Result<State, TransferError> {
        let (Some((number, data)), Some(file)) = (block::read(bytes, self.check), &mut self.file)
        else {
            return Ok(State::Purging);
        };
        if number == (self.blocks + 1) as u8 {
            file.append(data)?;
            self.blocks += 1;
            ledger.reach(file.length());
        } else if number != self.blocks as u8 || self.blocks == 0 {
            // Only the last block may come again, when our ACK was lost.
            return Err(TransferError::OutOfStep);
        }
        ledger.outgoing.push(ACK);
        Ok(State::BetweenBlocks)
    }

    fn finish(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        if let Some(file) = &self.file {
            ledger.completed.push(file.finish()?);
        }
        self.file = None;
        ledger.outgoing.push(ACK);
        ledger.is_finished = true;
        Ok(())
    }
}

impl TransferRole for Receiver {
    fn start(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        let offer = OfferedFile { name: self.name.as_bytes(), size: None, modified: None };
        let file = self.file.insert(Download::begin(&self.folder, offer)?);
        ledger.begin_file(file.name().to_owned(), None, 0);
        self.time_out(ledger)
    }

    fn receive(&mut self, byte: u8, ledger: &mut Ledger) -> Result<(), TransferError> {
        self.state = match (std::mem::replace(&mut self.state, State::Purging), byte) {
            (State::InBlock(mut bytes), _) => {
                bytes.push(byte);
                if bytes.len() < block::length(bytes[0], self.check) {
                    State::InBlock(bytes)
                } else {
                    self.accept(&bytes, ledger)?
                }
            }
            (State::Purging, _) => State::Purging,
            (State::AfterCan, CAN) => return Err(TransferError::CancelledByFarEnd),
            (State::AfterEot, EOT) => return self.finish(ledger),
            (_, SOH | STX) => State::InBlock(vec![byte]),
            (_, CAN) => State::AfterCan,
            (_, EOT) => {
                ledger.outgoing.push(NAK);
                State::AfterEot
            }
            // The service may still be saying that it is ready.
            (inviting @ State::Inviting(_), _) => inviting,
            _ => State::Purging,
        };
        Ok(())
    }

    fn patience(&self) -> Duration {
        match self.state {
            State::Inviting(_) => INVITATION_PERIOD,
            State::BetweenBlocks | State::AfterEot => BLOCK_PATIENCE,
            State::InBlock(_) | State::AfterCan | State::Purging => CHARACTER_PATIENCE,
        }
    }

    fn time_out(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        if let State::Inviting(count) = &mut self.state {
            *count += 1;
            self.check = if *count <= CRC_INVITATIONS { BlockCheck::Crc } else { BlockCheck::Sum };
        } else {
            ledger.progress.retries += 1;
            self.state = State::BetweenBlocks;
        }
        // Until a block has come through, a NAK could be taken for a request for checksums.
        let asks_for_crc = self.blocks == 0 && self.check == BlockCheck::Crc;
        ledger.outgoing.push(if asks_for_crc { WANT_CRC } else { NAK });
        Ok(())
    }

    fn abandon(&mut self) -> Option<PathBuf> {
        self.file.take()?.abandon()
    }
}
