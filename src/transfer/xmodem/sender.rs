//! This module sends one file. The receiver drives all retries, so a block is never sent again
//! unasked.

use std::time::Duration;

use xmodem_proto::codec::{ACK, BlockSize, CRC_START, Check, EOT, NAK, SUB, encode_block};

use crate::transfer::{
    error::TransferError,
    files::Upload,
    side::{CAN, Ledger, TransferRole},
};

/// A `C` with silence after it is an invitation, and not a letter of the service's last words.
const SILENCE_AFTER_INVITATION: Duration = Duration::from_millis(300);
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
enum State {
    /// It holds what the last byte asked for, if that was an invitation.
    Waiting(Option<Check>),
    /// A block with this much of the file has been sent.
    SentBlock(Check, u32),
    SentEot,
}

pub struct Sender {
    file: Upload,
    has_1k_blocks: bool,
    state: State,
    confirmed: u32,
    number: u8,
    previous: u8,
}

impl Sender {
    pub fn new(file: Upload, has_1k_blocks: bool) -> Self {
        Self {
            file,
            has_1k_blocks,
            state: State::Waiting(None),
            confirmed: 0,
            number: 1,
            previous: 0,
        }
    }

    fn send_block(&mut self, check: Check, ledger: &mut Ledger) -> Result<(), TransferError> {
        // A checksum is too weak for a long block, and a short tail would be mostly padding.
        let left = (self.file.size() - self.confirmed) as usize;
        let is_long = self.has_1k_blocks
            && check == Check::Crc16
            && left > BlockSize::B1k.len() - BlockSize::B128.len();
        let size = if is_long { BlockSize::B1k } else { BlockSize::B128 };
        let data = self.file.read(self.confirmed, size.len())?;
        if data.is_empty() {
            self.state = State::SentEot;
            ledger.outgoing.push(EOT);
        } else {
            self.state = State::SentBlock(check, data.len() as u32);
            ledger.is_sending = true;
            ledger.outgoing.extend(encode_block(self.number, size, &data, SUB, check)?);
        }
        Ok(())
    }
}

impl TransferRole for Sender {
    fn start(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        ledger.begin_file(self.file.name(), Some(self.file.size()), 0);
        Ok(())
    }

    fn receive(&mut self, byte: u8, ledger: &mut Ledger) -> Result<(), TransferError> {
        if std::mem::replace(&mut self.previous, byte) == CAN && byte == CAN {
            return Err(TransferError::CancelledByFarEnd);
        }
        let is_refusal = byte == NAK || (byte == CRC_START && self.confirmed == 0);
        match (self.state, byte) {
            (State::Waiting(_), CRC_START) => self.state = State::Waiting(Some(Check::Crc16)),
            (State::Waiting(_), NAK) => self.state = State::Waiting(Some(Check::Checksum)),
            (State::Waiting(_), _) => self.state = State::Waiting(None),
            // An answer that comes while the block is still leaving was not meant for it.
            (State::SentBlock(..), _) if ledger.is_sending => {}
            (State::SentBlock(check, length), ACK) => {
                self.confirmed += length;
                self.number = self.number.wrapping_add(1);
                ledger.reach(self.confirmed);
                self.send_block(check, ledger)?;
            }
            (State::SentBlock(check, _), _) if is_refusal => {
                ledger.progress.retries += 1;
                self.send_block(check, ledger)?;
            }
            (State::SentEot, ACK) => {
                ledger.completed.push(self.file.path().to_owned());
                ledger.is_finished = true;
            }
            (State::SentEot, _) if is_refusal => ledger.outgoing.push(EOT),
            _ => {}
        }
        Ok(())
    }

    fn patience(&self) -> Duration {
        match self.state {
            State::Waiting(Some(_)) => SILENCE_AFTER_INVITATION,
            _ => PATIENCE,
        }
    }

    fn time_out(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        match self.state {
            State::Waiting(Some(check)) => self.send_block(check, ledger)?,
            State::SentEot => ledger.outgoing.push(EOT),
            State::Waiting(None) | State::SentBlock(..) => {}
        }
        Ok(())
    }
}
