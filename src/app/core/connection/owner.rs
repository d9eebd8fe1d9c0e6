//! Decides whose the line is.

use super::{
    calls::Calls,
    event::{ConnectionEvent, LineNotice},
    options::Playing,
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
        if at_logon && options.playing == Playing::OnLine {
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
}

impl Ownership {
    pub fn new() -> Self {
        Self { owner: Owner::Nobody, call: 0 }
    }

    pub fn owner(&self) -> Owner {
        self.owner
    }

    /// The game has spoken, so the logon is behind us.
    pub fn end_logon(&mut self) {
        if self.owner == Owner::Logon {
            self.set_owner(Owner::Conference);
        }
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
        } else if self.owner == Owner::Conference && !is_new_call {
            Owner::Conference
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
