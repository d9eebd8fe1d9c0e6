//! This module joins a file transfer to the line, and notices when the far end wants to begin one.

use std::{collections::VecDeque, time::Duration};

use super::{
    calls::Calls,
    event::{ConnectionEvent, LineNotice, SendError},
    options::Playing,
    owner::{Owner, Ownership},
};
use crate::{
    link::{Address, TerminalMode},
    transfer::{CANCEL_SEQUENCE, InvitationWatch, Plan, Transfer, TransferInvitation},
};

/// A file may hold the words NO CARRIER, but only a modem's are followed by this much silence.
const SILENCE: Duration = Duration::from_millis(1500);
const LONGEST_RESULT_CODE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reception {
    /// The byte is none of a transfer's business.
    Passed,
    Taken,
    /// It has ended an invitation, whose beginning was taken for text.
    Invitation,
}

#[derive(Default)]
pub struct Transfers {
    active: Option<Transfer>,
    watch: InvitationWatch,
    /// The line end of an invitation is still to come.
    awaits_line_end: bool,
    /// The modem has not been shown these bytes, the last of which came at `received_at`.
    unread_by_modem: VecDeque<u8>,
    received_at: Duration,
    has_failed: bool,
    told_mode: TerminalMode,
    events: VecDeque<ConnectionEvent>,
}

impl Transfers {
    pub fn active(&self) -> Option<&Transfer> {
        self.active.as_ref()
    }

    /// Says whether the last transfer failed, other than by the user's wish.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub(super) fn poll_event(&mut self) -> Option<ConnectionEvent> {
        self.events.pop_front()
    }

    pub(super) fn start(
        &mut self,
        plan: Plan,
        now: Duration,
        calls: &Calls,
        ownership: &mut Ownership,
    ) -> Result<(), SendError> {
        let framing = calls.port().framing();
        if !calls.link().is_up() {
            return Err(SendError::LineDown);
        }
        if !can_carry_files(calls, ownership) {
            return Err(SendError::NoFilesHere);
        }
        if framing.data_bits < 8 {
            return Err(SendError::SevenBits);
        }
        self.active = Some(Transfer::new(plan, now, framing.character_time()));
        self.has_failed = false;
        ownership.lend_to_transfer();
        if calls.options().playing.is_on_line() {
            self.events.push_back(ConnectionEvent::LineDown);
        }
        self.events.push_back(ConnectionEvent::TransferBegun);
        Ok(())
    }

    pub(super) fn cancel(&mut self, now: Duration, calls: &mut Calls) {
        if let Some(transfer) = &mut self.active {
            transfer.cancel(now);
        } else if calls.link().is_up() {
            // A receiver that misses this gives up by itself.
            let _ = calls.send_data(CANCEL_SEQUENCE);
        }
    }

    pub(super) fn receive(
        &mut self,
        now: Duration,
        byte: u8,
        calls: &mut Calls,
        ownership: &mut Ownership,
    ) -> Reception {
        let invitation = self.watch.push(byte);
        if let Some(transfer) = &mut self.active {
            if invitation == Some(TransferInvitation::YmodemSender) && transfer.awaits_first_file()
            {
                let plan = Plan::YmodemDownload(calls.options().downloads.clone());
                *transfer = Transfer::new(plan, now, calls.port().framing().character_time());
            }
            if self.unread_by_modem.len() == LONGEST_RESULT_CODE {
                self.unread_by_modem.pop_front();
            }
            self.unread_by_modem.push_back(byte);
            self.received_at = now;
            let is_taken = transfer.receive(now, byte);
            if transfer.is_done() {
                self.advance(now, calls, ownership);
            }
            return if is_taken { Reception::Taken } else { Reception::Passed };
        }
        self.awaits_line_end &= matches!(byte & 0x7F, b'\r' | b'\n' | 0x11);
        let download = match invitation {
            _ if self.awaits_line_end => return Reception::Taken,
            None => return Reception::Passed,
            _ if !takes_invitations(calls, ownership) => return Reception::Passed,
            Some(TransferInvitation::ZmodemSender) => Plan::ZmodemDownload,
            Some(TransferInvitation::YmodemSender) => Plan::YmodemDownload,
            Some(TransferInvitation::ZmodemReceiver) => {
                self.events.push_back(ConnectionEvent::UploadWanted);
                self.awaits_line_end = true;
                return Reception::Invitation;
            }
        };
        let plan = download(calls.options().downloads.clone());
        if let Err(error) = self.start(plan, now, calls, ownership) {
            self.events.push_back(ConnectionEvent::Notice(LineNotice::NotSent(error)));
        }
        self.awaits_line_end = self.active.is_none();
        Reception::Invitation
    }

    /// A transfer must know what has left before it is given the answer.
    pub(super) fn note_backlog(&mut self, calls: &Calls) {
        if let Some(transfer) = &mut self.active {
            transfer.note_backlog(calls.port().backlog());
        }
    }

    /// Does what is due, and queues what the transfer has to send.
    pub(super) fn advance(&mut self, now: Duration, calls: &mut Calls, ownership: &mut Ownership) {
        self.tell_mode(calls);
        let Some(transfer) = &mut self.active else { return };
        transfer.advance(now, calls.port().backlog());
        if transfer.take_discard() {
            calls.discard_unsent();
        }
        let outgoing = transfer.take_outgoing();
        if !outgoing.is_empty() {
            // A transfer sends again what goes unanswered.
            let _ = calls.send_data(&outgoing);
        }
        if transfer.is_done() {
            self.end();
            let at_logon = ownership.take_back() == Owner::Logon;
            if calls.options().playing.is_on_line() {
                self.events.push_back(ConnectionEvent::LineUp { at_logon });
            }
            self.tell_mode(calls);
        } else if now >= self.received_at + SILENCE {
            for byte in self.unread_by_modem.drain(..) {
                calls.handle_result_byte(byte);
            }
        }
    }

    /// Ends the transfer, done or not.
    pub(super) fn end(&mut self) {
        let Some(transfer) = self.active.take() else { return };
        let outcome = transfer.into_outcome();
        self.unread_by_modem.clear();
        self.has_failed = outcome.has_failed();
        self.events.push_back(ConnectionEvent::TransferEnded(outcome));
    }

    fn tell_mode(&mut self, calls: &Calls) {
        // Binary mode is needed until the transfer's last byte has left.
        let is_sending_end = self.told_mode.is_transferring && !calls.port().is_drained();
        let mode = TerminalMode {
            rows: calls.options().terminal_rows as u8,
            is_transferring: self.active.is_some() || is_sending_end,
        };
        if mode != self.told_mode {
            self.told_mode = mode;
            self.events.push_back(ConnectionEvent::TerminalMode(mode));
        }
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let silence = (!self.unread_by_modem.is_empty()).then_some(self.received_at + SILENCE);
        self.active.as_ref()?.deadline().into_iter().chain(silence).min()
    }
}

fn can_carry_files(calls: &Calls, ownership: &Ownership) -> bool {
    matches!(ownership.owner(), Owner::Logon | Owner::Conference)
        && !calls.link().is_irc()
        && !calls.link().is_demo_cable()
}

/// Behind the board, neither an opponent nor whoever calls our port may put files on our disk.
fn takes_invitations(calls: &Calls, ownership: &Ownership) -> bool {
    let options = calls.options();
    let is_idle_caller = options.playing == Playing::Nowhere
        && !matches!(calls.link().address(), Some(Address::Listen(_)));
    can_carry_files(calls, ownership)
        && !options.piggyback
        && (options.terminal_is_shown || is_idle_caller)
}
