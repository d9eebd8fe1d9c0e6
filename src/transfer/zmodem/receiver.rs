//! This module receives a batch of files.

use std::{path::PathBuf, time::Duration};

use zmodem2::{Action, Event, Position};

use super::{
    data::{Arrival, DataReader},
    header::{Header, HeaderScanner, ZABORT, ZACK, ZDATA, ZEOF, ZFILE, ZFIN, ZRPOS, ZRQINIT},
};
use crate::transfer::{
    error::TransferError,
    files::{Download, DownloadFolder, OfferedFile},
    side::{Ledger, TransferRole},
};

const PATIENCE: Duration = Duration::from_secs(5);
/// The sender waits for us after this much of the line's time. That bounds what an error wastes,
/// and what still comes after a cancel.
const WINDOW_TIME: Duration = Duration::from_secs(8);
const PACKET_BYTES: u16 = 1024;
const MAX_WINDOW_PACKETS: u16 = 31;

pub struct Receiver {
    folder: DownloadFolder,
    window: u16,
    /// It reads what comes between files. There is none before the start.
    offers: Option<Box<zmodem2::Receiver>>,
    scanner: HeaderScanner,
    file: Option<Download>,
    data: DataReader,
    /// We have named our position, and until data comes from there, the rest is stale.
    awaits_rewind: bool,
}

impl Receiver {
    pub fn new(folder: DownloadFolder, character_time: Duration) -> Self {
        let packets = WINDOW_TIME.div_duration_f64(character_time * PACKET_BYTES.into()) as u16;
        Self {
            folder,
            window: packets.clamp(1, MAX_WINDOW_PACKETS) * PACKET_BYTES,
            offers: None,
            scanner: HeaderScanner::default(),
            file: None,
            data: DataReader::default(),
            awaits_rewind: false,
        }
    }

    /// Asks for the rest of the file in hand, or else for the next one.
    fn ask(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        if let Some(file) = &self.file {
            self.data = DataReader::default();
            self.awaits_rewind = true;
            ledger.outgoing.extend(Header { kind: ZRPOS, value: file.length() }.to_bytes());
            return Ok(());
        }
        self.offers = Some(Box::new(zmodem2::Receiver::with_flow_control(self.window, true)?));
        self.follow_offers(ledger)
    }

    fn retry(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        ledger.progress.retries += 1;
        self.ask(ledger)
    }

    fn follow_offers(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        let Some(offers) = &mut self.offers else { return Ok(()) };
        loop {
            match offers.poll() {
                Action::WriteWire(bytes) => {
                    ledger.outgoing.extend(bytes);
                    offers.wire_written(usize::MAX);
                }
                Action::Event(Event::FileStarted(info)) => {
                    // The crate gives a size of zero for one that the sender did not name.
                    let size = info.size.map(Position::get).filter(|size| *size > 0);
                    let offer = OfferedFile { name: info.name, size, modified: info.modified };
                    self.file = Some(ledger.begin_download(&self.folder, offer)?);
                    return self.ask(ledger);
                }
                Action::Event(_) => return Err(TransferError::CancelledByFarEnd),
                Action::Idle => return Ok(()),
                _ => return Err(TransferError::OutOfStep),
            }
        }
    }

    fn handle_in_file(
        &mut self,
        arrival: Arrival,
        ledger: &mut Ledger,
    ) -> Result<(), TransferError> {
        let Some(file) = &mut self.file else { return Ok(()) };
        match arrival {
            Arrival::Packet { bytes, wants_answer } => {
                file.append(&bytes)?;
                ledger.reach(file.length());
                if wants_answer {
                    ledger.outgoing.extend(Header { kind: ZACK, value: file.length() }.to_bytes());
                }
            }
            Arrival::Header(Header { kind: ZDATA, value }) if value == file.length() => {
                self.awaits_rewind = false;
            }
            Arrival::Header(Header { kind: ZEOF, value }) if value == file.length() => {
                ledger.completed.push(file.finish()?);
                self.file = None;
                self.ask(ledger)?;
            }
            // The sender has missed our position.
            Arrival::Header(Header { kind: ZDATA | ZFILE, .. }) => self.retry(ledger)?,
            // Another sender has been started, and may go on with this file.
            Arrival::Header(Header { kind: ZRQINIT, .. }) => {
                self.abandon();
                self.ask(ledger)?;
            }
            Arrival::Header(Header { kind: ZABORT | ZFIN, .. }) => {
                return Err(TransferError::CancelledByFarEnd);
            }
            _ if self.awaits_rewind => {}
            _ => self.retry(ledger)?,
        }
        Ok(())
    }
}

impl TransferRole for Receiver {
    fn start(&mut self, ledger: &mut Ledger) -> Result<(), TransferError> {
        self.ask(ledger)
    }

    fn receive(&mut self, byte: u8, ledger: &mut Ledger) -> Result<(), TransferError> {
        // XON and XOFF are always escaped in data, so these are some modem's flow control.
        if matches!(byte & 0x7F, 0x11 | 0x13) {
            return Ok(());
        }
        let hex_header = self.scanner.push(byte);
        if self.file.is_some() {
            if let Some(arrival) = self.data.push(byte).or(hex_header.map(Arrival::Header)) {
                self.handle_in_file(arrival, ledger)?;
            }
        } else if hex_header.is_some_and(|header| header.kind == ZFIN) {
            ledger.outgoing.extend(Header { kind: ZFIN, value: 0 }.to_bytes());
            ledger.is_finished = true;
        } else if let Some(offers) = &mut self.offers {
            match offers.submit_wire(&[byte]) {
                Ok(_) => self.follow_offers(ledger)?,
                Err(_) => self.retry(ledger)?,
            }
        }
        Ok(())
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
