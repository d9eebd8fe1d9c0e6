//! This module receives one file by XMODEM, or a batch by YMODEM. XMODEM's padding is kept, since
//! it does not say where the data ends.

use std::{path::PathBuf, time::Duration};

use xmodem_proto::codec::{
    ACK, BlockSize, CRC_START, Check, EOT, NAK, SOH, STX, decode_block, frame_len,
};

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
    /// There is none for YMODEM, whose sender names the files.
    name: Option<String>,
    file: Option<Download>,
    state: State,
    check: Check,
    blocks: u32,
}

impl Receiver {
    pub fn new(folder: DownloadFolder, name: Option<String>) -> Self {
        Self {
            folder,
            state: if name.is_some() { State::Inviting(0) } else { State::Purging },
            name,
            file: None,
            check: Check::Crc16,
            blocks: 0,
        }
    }

    fn accept(&mut self, bytes: &[u8], ledger: &mut Ledger) -> Result<State, TransferError> {
        let Ok(mut block) = decode_block(bytes, self.check) else { return Ok(State::Purging) };
        match &mut self.file {
            _ if self.name.is_none() && self.blocks == 0 && block.num == 0 => {
                self.accept_offer(&block.data, ledger)?;
            }
            Some(file) if block.num == (self.blocks + 1) as u8 => {
                if let Some(size) = ledger.progress.size {
                    block.data.truncate(size.saturating_sub(file.length()) as usize);
                }
                file.append(&block.data)?;
                self.blocks += 1;
                ledger.reach(file.length());
                ledger.outgoing.push(ACK);
            }
            // Only the last block may come again, when our ACK was lost.
            _ if block.num == self.blocks as u8 && self.blocks > 0 => ledger.outgoing.push(ACK),
            _ => return Err(TransferError::OutOfStep),
        }
        Ok(State::BetweenBlocks)
    }

    /// YMODEM's block 0 has a name, a NUL and the size in decimal. An empty name ends the batch.
    fn accept_offer(&mut self, data: &[u8], ledger: &mut Ledger) -> Result<(), TransferError> {
        let mut fields = data.split(|byte| *byte == 0);
        let name = fields.next().unwrap_or_default();
        let facts = String::from_utf8_lossy(fields.next().unwrap_or_default());
        let size = facts.split(' ').next().and_then(|digits| digits.parse().ok());
        self.abandon();
        ledger.outgoing.push(ACK);
        if name.is_empty() {
            ledger.is_finished = true;
            return Ok(());
        }
        // YMODEM cannot resume, so the size must not lead to the partial file of an earlier try.
        let offer = OfferedFile { name, size: None, modified: None };
        self.file = Some(ledger.begin_download(&self.folder, offer)?);
        ledger.progress.size = size;
        ledger.outgoing.push(CRC_START);
        Ok(())
    }

    fn finish(&mut self, ledger: &mut Ledger) -> Result<State, TransferError> {
        if let Some(file) = &self.file {
            ledger.completed.push(file.finish()?);
        }
        self.file = None;
        self.blocks = 0;
        ledger.outgoing.push(ACK);
        if self.name.is_some() {
            ledger.is_finished = true;
        } else {
            ledger.outgoing.push(CRC_START);
        }
        Ok(State::BetweenBlocks)
    }
}

impl TransferRole for Receiver {
    fn start(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        let Some(name) = &self.name else { return Ok(()) };
        let offer = OfferedFile { name: name.as_bytes(), size: None, modified: None };
        self.file = Some(ledger.begin_download(&self.folder, offer)?);
        self.time_out(ledger)
    }

    fn receive(&mut self, byte: u8, ledger: &mut Ledger) -> Result<(), TransferError> {
        self.state = match (std::mem::replace(&mut self.state, State::Purging), byte) {
            (State::InBlock(mut bytes), _) => {
                bytes.push(byte);
                let size = if bytes[0] == STX { BlockSize::B1k } else { BlockSize::B128 };
                if bytes.len() < frame_len(size, self.check) {
                    State::InBlock(bytes)
                } else {
                    self.accept(&bytes, ledger)?
                }
            }
            (State::Purging, _) => State::Purging,
            (State::AfterCan, CAN) => return Err(TransferError::CancelledByFarEnd),
            (State::AfterEot, EOT) => self.finish(ledger)?,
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
            self.check = if *count <= CRC_INVITATIONS { Check::Crc16 } else { Check::Checksum };
        } else {
            ledger.progress.retries += 1;
            self.state = State::BetweenBlocks;
        }
        // Until a block has come through, a NAK could be taken for a request for checksums.
        let asks_for_crc = self.blocks == 0 && self.check == Check::Crc16;
        ledger.outgoing.push(if asks_for_crc { CRC_START } else { NAK });
        Ok(())
    }

    fn abandon(&mut self) -> Option<PathBuf> {
        self.file.take()?.abandon()
    }
}
