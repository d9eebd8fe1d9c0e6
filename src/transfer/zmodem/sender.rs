//! This module sends a batch of files.

use std::{collections::VecDeque, time::Duration};

use zmodem2::{Action, FileInfo};

use super::header::{
    Header, HeaderScanner, ZABORT, ZACK, ZFERR, ZFIN, ZNAK, ZRINIT, ZRPOS, ZRQINIT, ZSKIP,
};
use crate::transfer::{
    error::TransferError,
    files::Upload,
    side::{CAN, Ledger, TransferRole},
};

const PATIENCE: Duration = Duration::from_secs(5);
/// A receiver that never needs a pause is still asked for its position after this many packets.
const WINDOW_PACKETS: usize = 32;
/// With this flag of its ZRINIT, a receiver asks that all control characters be escaped.
const ESCCTL: u32 = 0x40 << 24;
/// It is a plain file that its owner may write and all may read.
const FILE_MODE: u32 = 0o100_644;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Inviting,
    Offering,
    /// The receiver has confirmed that it has all up to this position.
    Sending {
        confirmed: u32,
    },
    Finishing,
}

pub struct Sender {
    /// The first is the one in hand.
    files: VecDeque<Upload>,
    stage: Stage,
    /// This is the value of the receiver's ZRINIT.
    abilities: u32,
    /// ZEOF has been sent for the file in hand, even if we have had to turn back since.
    has_sent_end: bool,
    frames: Option<Box<zmodem2::Sender>>,
    scanner: HeaderScanner,
}

impl Sender {
    pub fn new(files: Vec<Upload>) -> Self {
        Self {
            files: files.into(),
            stage: Stage::Inviting,
            abilities: 0,
            has_sent_end: false,
            frames: None,
            scanner: HeaderScanner::default(),
        }
    }

    /// Offers the file in hand, or ends the session if there is none.
    fn offer(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        if self.files.is_empty() {
            self.stage = Stage::Finishing;
            self.frames = None;
            ledger.outgoing.extend(Header { kind: ZFIN, value: 0 }.to_bytes());
            return Ok(());
        }
        self.stage = Stage::Offering;
        self.renew_frames()?;
        self.send_more(ledger)
    }

    fn next_file(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        self.has_sent_end = false;
        if let Some(file) = self.files.front() {
            ledger.begin_file(file.name(), Some(file.size()), 0);
        }
        self.offer(ledger)
    }

    /// Makes a fresh machine that is about to offer the file in hand.
    fn renew_frames(&mut self) -> Result<&mut zmodem2::Sender, TransferError> {
        let file = self.files.front().ok_or(TransferError::OutOfStep)?;
        let name = file.name();
        let mut info =
            FileInfo::new(name.as_bytes(), Some(file.size().into())).with_mode(FILE_MODE);
        info.modified = file.modified();
        let frames = self.frames.insert(Box::new(zmodem2::Sender::new()?));
        frames.wire_written(usize::MAX);
        frames.set_streaming_window(WINDOW_PACKETS);
        frames.start_file(info)?;
        frames.submit_wire(&Header { kind: ZRINIT, value: self.abilities }.to_bytes())?;
        Ok(frames)
    }

    fn send_from(&mut self, position: u32, ledger: &mut Ledger) -> Result<(), TransferError> {
        self.stage = Stage::Sending { confirmed: position };
        self.has_sent_end |= self.files.front().is_some_and(|file| file.size() == position);
        let frames = self.renew_frames()?;
        frames.wire_written(usize::MAX);
        frames.submit_wire(&Header { kind: ZRPOS, value: position }.to_bytes())?;
        self.send_more(ledger)
    }

    fn handle_header(&mut self, header: Header, ledger: &mut Ledger) -> Result<(), TransferError> {
        let size = self.files.front().map_or(0, Upload::size);
        match (header.kind, self.stage) {
            (ZABORT | ZFERR, _) => return Err(TransferError::CancelledByFarEnd),
            (ZRINIT, Stage::Inviting) => {
                self.abilities = header.value;
                self.next_file(ledger)?;
            }
            (ZNAK, Stage::Inviting | Stage::Offering) => self.time_out(ledger)?,
            // The receiver has a longer file of this name, which is not ours to complete.
            (ZRPOS, Stage::Offering) if header.value > size => {
                return Err(TransferError::OutOfStep);
            }
            (ZRPOS, Stage::Offering) => {
                ledger.progress.start = header.value;
                ledger.reach(header.value);
                self.send_from(header.value, ledger)?;
            }
            (ZRPOS, Stage::Sending { .. }) => {
                ledger.progress.retries += 1;
                ledger.discard_unsent();
                self.send_from(header.value.min(size), ledger)?;
            }
            (ZACK, Stage::Sending { .. }) if self.is_waiting() && header.value <= size => {
                self.send_from(header.value, ledger)?;
            }
            (ZRINIT, Stage::Sending { .. }) if self.has_sent_end => {
                ledger.completed.extend(self.files.pop_front().map(|file| file.path().to_owned()));
                self.next_file(ledger)?;
            }
            (ZSKIP, Stage::Offering | Stage::Sending { .. }) => {
                ledger.discard_unsent();
                ledger.skipped.extend(self.files.pop_front().map(|file| file.path().to_owned()));
                self.next_file(ledger)?;
            }
            (ZFIN, Stage::Finishing) => {
                ledger.outgoing.extend(b"OO");
                ledger.is_finished = true;
            }
            _ => {}
        }
        Ok(())
    }

    /// Says whether the window is used up.
    fn is_waiting(&mut self) -> bool {
        self.frames.as_mut().is_some_and(|frames| frames.poll() == Action::Idle)
    }
}

impl TransferRole for Sender {
    fn start(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        // At a shell's prompt, this starts the receiver (section 8.1).
        ledger.outgoing.extend(b"rz\r");
        self.time_out(ledger)
    }

    fn receive(&mut self, byte: u8, ledger: &mut Ledger) -> Result<(), TransferError> {
        match self.scanner.push(byte) {
            Some(header) => self.handle_header(header, ledger),
            None => Ok(()),
        }
    }

    fn send_more(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        let (Some(frames), Some(file)) = (&mut self.frames, self.files.front_mut()) else {
            return Ok(());
        };
        if let Action::ReadFile { offset, max_len } = frames.poll() {
            let bytes = file.read(offset.get(), max_len)?;
            frames.submit_file(&bytes)?;
            ledger.reach(offset.get() + bytes.len() as u32);
        }
        if let Action::WriteWire(frame) = frames.poll() {
            let escapes_controls = self.abilities & ESCCTL != 0;
            for &byte in frame {
                if escapes_controls && byte & 0x60 == 0 && byte != CAN {
                    ledger.outgoing.extend([CAN, byte ^ 0x40]);
                } else {
                    ledger.outgoing.push(byte);
                }
            }
            frames.wire_written(usize::MAX);
        }
        Ok(())
    }

    fn patience(&self) -> Duration {
        PATIENCE
    }

    fn time_out(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        match self.stage {
            Stage::Inviting => {
                ledger.outgoing.extend(Header { kind: ZRQINIT, value: 0 }.to_bytes())
            }
            Stage::Offering => self.offer(ledger)?,
            Stage::Sending { confirmed } => {
                ledger.progress.retries += 1;
                self.send_from(confirmed, ledger)?;
            }
            // Every file has been confirmed, so only the farewell is missing.
            Stage::Finishing => {
                ledger.outgoing.extend(Header { kind: ZFIN, value: 0 }.to_bytes());
                ledger.is_finished = true;
            }
        }
        Ok(())
    }
}
