//! Files are transferred by ZMODEM and XMODEM. The caller carries the bytes and tells the time.

mod error;
mod files;
mod invitation;
mod side;
mod xmodem;
mod zmodem;

use std::{path::PathBuf, time::Duration};

use self::side::{CAN, Ledger, TransferRole};
pub use self::{
    error::TransferError,
    files::{DownloadFolder, MAX_TRANSFER_BYTES, Upload},
    invitation::{InvitationWatch, TransferInvitation},
    side::{MAX_BATCH_FILES, TransferProgress},
};

/// This stops every protocol. The backspaces take it off a screen that shows it.
pub const CANCEL_SEQUENCE: &[u8] =
    b"\x18\x18\x18\x18\x18\x18\x18\x18\x08\x08\x08\x08\x08\x08\x08\x08";
/// A sender keeps the serial driver this well supplied, and no better, so that it can turn back.
const SEND_AHEAD_BYTES: usize = 1024;
/// A transfer is given up when it has not moved for this long, and the time of the longest packet.
const STALL_LIMIT: Duration = Duration::from_secs(60);
const STALL_CHARACTERS: u32 = zmodem::MAX_PACKET_BYTES as u32;
/// After the end, the far end's last bytes are awaited until the line is silent for this long.
const LAST_BYTES_PAUSE: Duration = Duration::from_secs(1);
const LAST_BYTES_LIMIT: Duration = Duration::from_secs(15);
/// By the ZMODEM specification, this many CANs in a row abort a session.
const CANS_TO_ABORT: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Zmodem,
    Xmodem,
    Xmodem1k,
    /// It is only for downloads.
    Ymodem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Download,
    Upload,
}

pub enum Plan {
    ZmodemDownload(DownloadFolder),
    /// XMODEM carries no name, so the user gives one. The sender chooses the size of the blocks.
    XmodemDownload(DownloadFolder, String),
    /// The sender has begun, and is asked for its first block again.
    YmodemDownload(DownloadFolder),
    ZmodemUpload(Vec<Upload>),
    XmodemUpload {
        file: Upload,
        has_1k_blocks: bool,
    },
}

#[derive(Debug)]
pub struct TransferResult {
    pub direction: Direction,
    pub completed: Vec<PathBuf>,
    pub skipped: Vec<PathBuf>,
    /// This is what is left of a download that was cut short.
    pub partial: Option<PathBuf>,
    pub error: Option<TransferError>,
}

impl TransferResult {
    /// A transfer that the user has cancelled has not failed.
    pub fn has_failed(&self) -> bool {
        !matches!(self.error, None | Some(TransferError::Cancelled))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Running,
    /// We have cancelled, and what the far end had sent by then is no text for the screen.
    Draining {
        until: Duration,
    },
    /// The far end's closing bytes are dropped, and the first other one is the terminal's again.
    Closing,
    Done,
}

pub struct Transfer {
    protocol: Protocol,
    direction: Direction,
    side: Box<dyn TransferRole>,
    stage: Stage,
    ledger: Ledger,
    error: Option<TransferError>,
    /// A byte last arrived or left at this time.
    active_at: Duration,
    stall_limit: Duration,
    /// A part of a file last came through at this time.
    moved_at: Duration,
    cans_in_a_row: usize,
    closing_letters: usize,
}

impl Transfer {
    pub fn new(plan: Plan, now: Duration, character_time: Duration) -> Self {
        use {Direction::*, Protocol::*};
        let (protocol, direction, side): (_, _, Box<dyn TransferRole>) = match plan {
            Plan::ZmodemDownload(folder) => {
                (Zmodem, Download, Box::new(zmodem::Receiver::new(folder, character_time)))
            }
            Plan::XmodemDownload(folder, name) => {
                (Xmodem, Download, Box::new(xmodem::Receiver::new(folder, Some(name))))
            }
            Plan::YmodemDownload(folder) => {
                (Ymodem, Download, Box::new(xmodem::Receiver::new(folder, None)))
            }
            Plan::ZmodemUpload(files) => (Zmodem, Upload, Box::new(zmodem::Sender::new(files))),
            Plan::XmodemUpload { file, has_1k_blocks } => {
                let protocol = if has_1k_blocks { Xmodem1k } else { Xmodem };
                (protocol, Upload, Box::new(xmodem::Sender::new(file, has_1k_blocks)))
            }
        };
        log::debug!("transfer: {direction:?} by {protocol:?}");
        let mut transfer = Self {
            protocol,
            direction,
            side,
            stage: Stage::Running,
            ledger: Ledger::default(),
            error: None,
            active_at: now,
            stall_limit: STALL_LIMIT + character_time * STALL_CHARACTERS,
            moved_at: now,
            cans_in_a_row: 0,
            closing_letters: 0,
        };
        transfer.run(now, |side, ledger| side.start(ledger));
        transfer
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    pub fn direction(&self) -> Direction {
        self.direction
    }

    pub fn progress(&self) -> &TransferProgress {
        &self.ledger.progress
    }

    pub fn is_running(&self) -> bool {
        self.stage == Stage::Running
    }

    /// Says whether this is a ZMODEM download whose sender has yet to name a file.
    pub fn awaits_first_file(&self) -> bool {
        (self.stage, self.protocol, self.direction)
            == (Stage::Running, Protocol::Zmodem, Direction::Download)
            && self.progress().name.is_empty()
    }

    /// Says whether we have cancelled, and drop what the far end had sent by then.
    pub fn is_draining(&self) -> bool {
        matches!(self.stage, Stage::Draining { .. })
    }

    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    /// Takes a byte from the line, and returns false if the transfer is over and it is not ours.
    pub fn receive(&mut self, now: Duration, byte: u8) -> bool {
        self.active_at = now;
        self.cans_in_a_row = if byte == CAN { self.cans_in_a_row + 1 } else { 0 };
        // XMODEM's data is not escaped, so its receiver looks for CANs only between blocks.
        let may_be_data =
            self.protocol != Protocol::Zmodem && self.direction == Direction::Download;
        let is_abort = self.cans_in_a_row >= CANS_TO_ABORT;
        match self.stage {
            Stage::Running if is_abort && !may_be_data => {
                self.fail(now, TransferError::CancelledByFarEnd);
            }
            Stage::Running => self.run(now, |side, ledger| side.receive(byte, ledger)),
            Stage::Draining { .. } if is_abort => self.enter(Stage::Closing),
            Stage::Draining { .. } => {}
            Stage::Closing => return self.receive_closing(byte),
            Stage::Done => return false,
        }
        true
    }

    /// `backlog` is how many bytes the serial driver has yet to send.
    pub fn note_backlog(&mut self, backlog: usize) {
        // The driver counts two characters while its last one leaves.
        self.ledger.is_sending = backlog + self.ledger.outgoing.len() > 2;
    }

    /// Does what is due, given the serial driver's backlog.
    pub fn advance(&mut self, now: Duration, backlog: usize) {
        self.note_backlog(backlog);
        if backlog > 0 || !self.ledger.outgoing.is_empty() {
            self.active_at = now;
        }
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            if !self.is_running() {
                self.enter(Stage::Done);
            } else if now >= self.moved_at + self.stall_limit {
                self.fail(now, TransferError::Stalled);
            } else {
                self.active_at = now;
                self.run(now, |side, ledger| side.time_out(ledger));
            }
        }
        if self.is_running() && backlog + self.ledger.outgoing.len() < SEND_AHEAD_BYTES {
            self.run(now, |side, ledger| side.send_more(ledger));
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        match self.stage {
            Stage::Running => {
                Some((self.active_at + self.side.patience()).min(self.moved_at + self.stall_limit))
            }
            Stage::Draining { until } => Some(until.min(self.active_at + LAST_BYTES_PAUSE)),
            Stage::Closing => Some(self.active_at + LAST_BYTES_PAUSE),
            Stage::Done => None,
        }
    }

    /// Says once whether the serial driver is to drop what it has, before it is given more.
    pub fn take_discard(&mut self) -> bool {
        std::mem::take(&mut self.ledger.discards_unsent)
    }

    pub fn take_outgoing(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.ledger.outgoing)
    }

    /// Tells the far end to stop. Cancelling again does not wait for it to do so.
    pub fn cancel(&mut self, now: Duration) {
        if self.is_running() {
            self.fail(now, TransferError::Cancelled);
        } else {
            self.enter(Stage::Done);
        }
    }

    /// Ends the transfer. If it is still running, that is because the line is lost.
    pub fn into_outcome(mut self) -> TransferResult {
        TransferResult {
            direction: self.direction,
            partial: self.side.abandon(),
            error: if self.is_running() { Some(TransferError::LineLost) } else { self.error },
            completed: self.ledger.completed,
            skipped: self.ledger.skipped,
        }
    }

    fn run(
        &mut self,
        now: Duration,
        action: impl FnOnce(&mut dyn TransferRole, &mut Ledger) -> Result<(), TransferError>,
    ) {
        match action(&mut *self.side, &mut self.ledger) {
            Err(error) => self.fail(now, error),
            // Only a ZMODEM sender has more to say after the end: "OO".
            Ok(()) if self.ledger.is_finished && self.protocol == Protocol::Zmodem => {
                self.enter(Stage::Closing);
            }
            Ok(()) if self.ledger.is_finished => self.enter(Stage::Done),
            Ok(()) => {}
        }
        if std::mem::take(&mut self.ledger.has_moved) {
            self.moved_at = now;
        }
    }

    fn fail(&mut self, now: Duration, error: TransferError) {
        log::debug!("transfer: {error:?}");
        self.ledger.discard_unsent();
        self.active_at = now;
        if matches!(error, TransferError::CancelledByFarEnd) {
            self.enter(Stage::Closing);
        } else {
            self.ledger.outgoing.extend(CANCEL_SEQUENCE);
            self.enter(Stage::Draining { until: now + LAST_BYTES_LIMIT });
        }
        self.error = Some(error);
    }

    fn receive_closing(&mut self, byte: u8) -> bool {
        let is_complete = self.error.is_none();
        match byte & 0x7F {
            CAN | 0x08 if !is_complete => {}
            b'\r' if is_complete => {}
            b'\n' if is_complete && self.direction == Direction::Download => {}
            b'\n' if is_complete => self.enter(Stage::Done),
            b'O' if is_complete && self.direction == Direction::Download => {
                self.closing_letters += 1;
                if self.closing_letters == 2 {
                    self.enter(Stage::Done);
                }
            }
            _ => {
                self.enter(Stage::Done);
                return false;
            }
        }
        true
    }

    fn enter(&mut self, stage: Stage) {
        log::debug!("transfer: {:?} -> {stage:?}", self.stage);
        self.stage = stage;
    }
}
