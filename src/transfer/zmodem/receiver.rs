//! This module receives a batch of files.

use std::{path::PathBuf, time::Duration};

use zmodem2::{Action, Event, FileInfo, Position};

use super::header::{Header, HeaderScanner, ZFIN, ZRINIT};
use crate::transfer::{
    error::TransferError,
    files::{Download, DownloadFolder, OfferedFile},
    side::{Ledger, TransferRole},
};

pub const MAX_BATCH_FILES: usize = 1000;
const PATIENCE: Duration = Duration::from_secs(5);
/// The sender waits for us after this much of the line's time. That bounds what an error wastes,
/// and what still comes after a cancel.
const WINDOW_TIME: Duration = Duration::from_secs(8);
const PACKET_BYTES: u16 = 1024;
const MAX_WINDOW_PACKETS: u16 = 31;

pub struct Receiver {
    folder: DownloadFolder,
    window: u16,
    /// There is none before the start.
    frames: Option<Box<zmodem2::Receiver>>,
    scanner: HeaderScanner,
    file: Option<Download>,
    /// We have named our position, and until data comes from there, the rest is stale.
    awaits_rewind: bool,
}

impl Receiver {
    pub fn new(folder: DownloadFolder, character_time: Duration) -> Self {
        let packets = WINDOW_TIME.div_duration_f64(character_time * PACKET_BYTES.into()) as u16;
        Self {
            folder,
            window: packets.clamp(1, MAX_WINDOW_PACKETS) * PACKET_BYTES,
            frames: None,
            scanner: HeaderScanner::default(),
            file: None,
            awaits_rewind: false,
        }
    }

    /// Asks anew for the next file, or for the rest of this one.
    fn restart(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        let mut frames = Box::new(zmodem2::Receiver::with_flow_control(self.window, true)?);
        frames.set_manual_file_accept(true);
        if let Some(file) = &self.file {
            take_wire(&mut frames);
            for byte in any_file_offer()? {
                frames.submit_wire(&[byte])?;
            }
            // This is the event of that offer.
            frames.poll();
            frames.accept_file_at(file.length())?;
        }
        ledger.outgoing.extend(take_wire(&mut frames));
        self.awaits_rewind = self.file.is_some();
        self.frames = Some(frames);
        Ok(())
    }

    fn retry(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        ledger.progress.retries += 1;
        self.restart(ledger)
    }

    fn act(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        let Some(frames) = &mut self.frames else { return Ok(()) };
        loop {
            match (frames.poll(), &mut self.file) {
                (Action::WriteWire(bytes), _) => {
                    // The crate asks for a rewind by itself when a packet's CRC is wrong.
                    if bytes.starts_with(b"**\x18B09") && !self.awaits_rewind {
                        self.awaits_rewind = true;
                        ledger.progress.retries += 1;
                    }
                    ledger.outgoing.extend(take_wire(frames));
                }
                (Action::WriteFile(bytes), Some(file)) => {
                    let count = bytes.len();
                    file.append(bytes)?;
                    ledger.reach(file.length());
                    self.awaits_rewind = false;
                    frames.file_written(count)?;
                }
                (Action::Event(Event::FileStarted(info)), _) => {
                    if ledger.completed.len() >= MAX_BATCH_FILES {
                        return Err(TransferError::TooManyFiles);
                    }
                    // The crate gives a size of zero for one that the sender did not name.
                    let size = info.size.map(Position::get).filter(|size| *size > 0);
                    let offer = OfferedFile { name: info.name, size, modified: info.modified };
                    // A sender that missed our answer offers the same file again.
                    if let Some(earlier) = self.file.take() {
                        earlier.abandon();
                    }
                    let file = self.file.insert(Download::begin(&self.folder, offer)?);
                    ledger.begin_file(file.name().to_owned(), size, file.length());
                    self.awaits_rewind = true;
                    frames.accept_file_at(file.length())?;
                }
                (Action::Event(Event::FileCompleted), Some(file)) => {
                    ledger.completed.push(file.finish()?);
                    self.file = None;
                    return self.restart(ledger);
                }
                (Action::Event(Event::Aborted | Event::SessionCompleted), _) => {
                    return Err(TransferError::CancelledByFarEnd);
                }
                (Action::Idle, _) => return Ok(()),
                _ => return Err(TransferError::OutOfStep),
            }
        }
    }
}

impl TransferRole for Receiver {
    fn start(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        self.restart(ledger)
    }

    fn receive(&mut self, byte: u8, ledger: &mut Ledger) -> Result<(), TransferError> {
        // XON and XOFF are always escaped in data, so these are some modem's flow control.
        if matches!(byte & 0x7F, 0x11 | 0x13) {
            return Ok(());
        }
        if self.scanner.push(byte).is_some_and(|it| it.kind == ZFIN) && self.file.is_none() {
            ledger.outgoing.extend(Header { kind: ZFIN, value: 0 }.to_bytes());
            ledger.is_finished = true;
            return Ok(());
        }
        let Some(frames) = &mut self.frames else { return Ok(()) };
        if frames.submit_wire(&[byte]).is_ok() {
            return self.act(ledger);
        }
        // The crate answers a bad header with ZNAK, and a bad packet not at all. Stale data often
        // looks like a bad header.
        let was_header = !take_wire(frames).is_empty();
        if was_header && self.awaits_rewind { Ok(()) } else { self.retry(ledger) }
    }

    fn patience(&self) -> Duration {
        PATIENCE
    }

    fn time_out(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        self.retry(ledger)
    }

    fn abandon(&mut self) -> Option<PathBuf> {
        self.file.take()?.abandon()
    }
}

fn take_wire(frames: &mut zmodem2::Receiver) -> Vec<u8> {
    let Action::WriteWire(bytes) = frames.poll() else { return Vec::new() };
    let bytes = bytes.to_vec();
    frames.wire_written(bytes.len());
    bytes
}

/// Returns a ZFILE frame, which brings a fresh machine to where it can be told a position.
fn any_file_offer() -> Result<Vec<u8>, TransferError> {
    let mut sender = zmodem2::Sender::new()?;
    sender.wire_written(usize::MAX);
    sender.start_file(FileInfo::new(b"-", Some(Position::ZERO)))?;
    sender.submit_wire(&Header { kind: ZRINIT, value: 0 }.to_bytes())?;
    match sender.poll() {
        Action::WriteWire(frame) => Ok(frame.to_vec()),
        _ => Err(TransferError::OutOfStep),
    }
}
