//! This module decides whose the line is.

use super::{
    calls::Calls,
    diagnosis::Diagnosis,
    event::{ConnectionEvent, LineNotice, SendError},
    link::LinkState,
    options::Playing,
};
use crate::{
    app::core::guests,
    conference::{self, Line, LineKind},
    hayes,
    play::fics,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The link is not up.
    Nobody,
    /// A modem is in command mode. It gets the dialer's commands and those typed at the terminal.
    Dialer,
    /// A service may be asking for a password. The game listens, but sends nothing unasked.
    Logon,
    Conference,
    /// A file transfer has borrowed the line, and nothing else may be sent.
    Transfer,
    /// The remote of a chess server or of a guest reads the bytes, and says what the terminal shows.
    Server,
}

impl Owner {
    /// Says whether what is sent reaches the far end.
    pub fn has_far_end(self) -> bool {
        !matches!(self, Self::Nobody | Self::Dialer)
    }
}

/// A handover is a change of owner, or a new call for the same one.
#[derive(Clone, Copy, Debug)]
pub struct Handover {
    pub from: Owner,
    pub to: Owner,
    pub is_new_call: bool,
}

impl Handover {
    /// Returns what the game and the user are to be told.
    pub fn events(self, calls: &Calls) -> Vec<ConnectionEvent> {
        if !self.to.has_far_end() {
            return Vec::from_iter(self.from.has_far_end().then_some(ConnectionEvent::LineDown));
        }
        let (options, at_logon) = (calls.options(), self.to == Owner::Logon);
        let mut events = vec![ConnectionEvent::LineUp { at_logon }];
        if at_logon && options.playing.is_on_line() {
            events.push(ConnectionEvent::Notice(LineNotice::LogOnAndResume));
        } else if self.from == Owner::Logon && !self.is_new_call && options.kind.is_none() {
            events.push(ConnectionEvent::Notice(LineNotice::CallIsDirect));
        }
        events
    }
}

#[derive(Debug)]
pub struct Ownership {
    owner: Owner,
    /// The owner was chosen for the call of this count.
    call: u32,
    /// A transfer gives the line back to this owner.
    lender: Owner,
}

impl Ownership {
    pub fn new() -> Self {
        Self { owner: Owner::Nobody, call: 0, lender: Owner::Nobody }
    }

    pub fn owner(&self) -> Owner {
        self.owner
    }

    /// Says why nothing can be put on the line now.
    pub fn check_line(&self, calls: &Calls) -> Result<(), SendError> {
        let link = calls.link();
        let is_lost = link.has_been_up() && !link.is_up();
        if link.state() == LinkState::Closed {
            Err(SendError::NoLine)
        } else if (is_lost && calls.kind() == LineKind::Conference)
            || (link.is_server() && !link.is_up())
        {
            Err(SendError::LineDown)
        } else if calls.modem().is_busy() {
            Err(SendError::ModemBusy)
        } else if self.owner == Owner::Transfer {
            Err(SendError::Transferring)
        } else {
            Ok(())
        }
    }

    /// A BBS asks as soon as it answers, perhaps before the user has pressed F1. At other times an
    /// answer would land in the middle of our talk or our moves.
    pub fn answers_queries(&self, calls: &Calls) -> bool {
        let options = calls.options();
        let is_at_service = calls.kind() == LineKind::Conference
            && !options.piggyback
            && options.playing == Playing::Nowhere;
        self.owner.has_far_end()
            && !calls.link().is_irc()
            && (options.terminal_is_shown || is_at_service)
    }

    pub fn is_worth_reporting(&self, diagnosis: Diagnosis, calls: &Calls) -> bool {
        let link = calls.link();
        // The dialer tries wrong speeds on purpose, and reports for itself.
        let is_explained = !link.is_up() || self.owner == Owner::Server || calls.modem().is_busy();
        // Only a serial port, here or behind a serial server, can have a wrong speed.
        let can_be_true = diagnosis == Diagnosis::NothingHeard || link.may_have_modem();
        !is_explained && can_be_true
    }

    /// Sends nothing unless a chess server has the line.
    pub fn send_to_server(&self, bytes: &[u8], calls: &mut Calls) -> Result<(), SendError> {
        let is_for_guest = leads_to_guests_terminal(calls);
        if self.owner != Owner::Server {
            if is_for_guest { Ok(()) } else { Err(SendError::LineDown) }
        } else if calls.modem().is_present() && !is_for_guest {
            let text = hayes::break_escape(&String::from_utf8_lossy(bytes));
            calls.send_data(text.as_bytes())
        } else {
            calls.send_data(bytes)
        }
    }

    /// Returns the event that takes a received line to the owner.
    pub fn route(&mut self, line: Line, calls: &Calls) -> Option<ConnectionEvent> {
        match self.owner {
            Owner::Server => None,
            _ if hayes::is_hang_up(&line.text) => None,
            Owner::Dialer if conference::holds_command(&line.text) => None,
            Owner::Dialer => Some(ConnectionEvent::ModemSaid(line.text)),
            _ if calls.modem().in_call() && fics::is_greeting(&line.text) => {
                self.give_to_server();
                Some(ConnectionEvent::ServerFound(line.text))
            }
            _ => Some(ConnectionEvent::Heard(line)),
        }
    }

    /// The game has spoken, so the logon is behind us.
    pub fn end_logon(&mut self) {
        if self.owner == Owner::Logon {
            self.set_owner(Owner::Conference);
        }
    }

    pub fn lend_to_transfer(&mut self) {
        self.lender = self.owner;
        self.set_owner(Owner::Transfer);
    }

    /// Returns the owner that has the line again.
    pub fn take_back(&mut self) -> Owner {
        self.set_owner(self.lender);
        self.lender
    }

    /// The call that a modem has made turns out to be to a chess server.
    fn give_to_server(&mut self) {
        self.set_owner(Owner::Server);
    }

    /// Hands the line to whoever should have it now.
    pub fn follow(&mut self, calls: &Calls) -> Option<Handover> {
        let is_new_call = self.call != calls.count();
        self.call = calls.count();
        let (from, to) = (self.owner, self.rightful_owner(calls, is_new_call));
        if from == to && !is_new_call {
            return None;
        }
        self.set_owner(to);
        Some(Handover { from, to, is_new_call })
    }

    /// This is the guard of password prompts: a call that may begin with one goes to `Logon`.
    fn rightful_owner(&self, calls: &Calls, is_new_call: bool) -> Owner {
        if !calls.link().is_up() {
            Owner::Nobody
        } else if calls.modem().is_in_command_mode() {
            Owner::Dialer
        } else if leads_to_guests_terminal(calls) {
            Owner::Server
        } else if self.owner == Owner::Conference && !is_new_call {
            Owner::Conference
        } else if self.owner == Owner::Transfer && !is_new_call {
            Owner::Transfer
        } else if calls.link().is_server() || (self.owner == Owner::Server && !is_new_call) {
            Owner::Server
        } else if calls.begins_with_logon() {
            Owner::Logon
        } else {
            Owner::Conference
        }
    }

    fn set_owner(&mut self, owner: Owner) {
        log::debug!("line: {:?} -> {owner:?}", self.owner);
        self.owner = owner;
    }
}

/// A guest in a room is heard in the conference's lines of text, and not byte by byte.
fn leads_to_guests_terminal(calls: &Calls) -> bool {
    let options = calls.options();
    let kind = calls.link().address().map(|address| guests::line_kind(address, options.kind));
    options.expects_guest && kind != Some(LineKind::Conference)
}
