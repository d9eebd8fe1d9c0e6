//! The phone has the call that the user is placing or answering, and the last one for redialing.

use std::time::Duration;

use super::event::Purpose;
use super::link::LinkState;
use crate::{
    conference::LineKind,
    hayes::{Goal, ModemProfile},
    link::{Address, AddressError},
    pc::serial::Framing,
    settings::{Settings, directory::DirectoryEntry},
};

#[derive(Clone, Debug)]
pub enum CallCommand {
    /// It opens a link in place of any other. With `persistent`, a first failure is retried too.
    Open {
        address: Address,
        framing: Framing,
        persistent: bool,
    },
    /// It opens the link that a saved game was played on.
    Reopen {
        address: Address,
        framing: Framing,
        kind: LineKind,
    },
    Close,
    PlugDemoCable,
    /// It opens a port that has a modem on it, and finds the modem's speed.
    FindModem {
        address: Address,
        framing: Framing,
    },
    Dial(Number),
    /// It dials the last number until the call goes through.
    Redial,
    Answer,
    /// It gives up the call that is being placed.
    Cancel,
    HangUp,
    /// It ends a call that has come in, and goes on waiting for the next.
    DismissCaller,
    /// A server will not have us, for this reason. The link is closed, and can be tried again.
    GiveUp(String),
    /// A server that is reached beside the UART stands so. Its remote has told the user.
    FollowServer(LinkState),
    /// It ends a modem's call, unless that is another program's.
    HangUpAtExit,
    SetFraming(Framing),
    /// It says whether the far end speaks UTF-8, until the next call.
    SetUtf8(bool),
    SendBreak(Duration),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// It holds the whole dial command.
    Modem(String),
    Link(Address),
}

/// This is all that it takes to place a call again.
#[derive(Clone, Debug)]
pub struct Number {
    pub name: String,
    pub target: Target,
    pub framing: Framing,
    pub is_utf8: bool,
    /// This is the text of its logon script.
    pub logon: Option<String>,
}

impl Number {
    /// The entry's logon script is a file, which is left for the caller to read.
    pub fn of_entry(entry: &DirectoryEntry, settings: &Settings) -> Result<Self, AddressError> {
        let target = if entry.is_url() {
            Target::Link(Address::connect(&entry.number)?)
        } else {
            Target::Modem(ModemProfile::new(settings).dial_command(&entry.number))
        };
        let name = if entry.name.is_empty() { &entry.number } else { &entry.name }.clone();
        Ok(Self { name, target, framing: entry.framing, is_utf8: entry.utf8, logon: None })
    }
}

/// A call that is being placed belongs to one link, and ends with it.
#[derive(Debug)]
pub(super) struct Attempt {
    pub purpose: Purpose,
    /// The dialer is given this once the link is up.
    pub goal: Option<Goal>,
    pub logon: Option<String>,
    pub wants_terminal: bool,
}

impl Attempt {
    pub fn with_modem(purpose: Purpose, goal: Goal) -> Self {
        Self { purpose, goal: Some(goal), logon: None, wants_terminal: false }
    }
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Idle,
    Ringing,
    Placing(Attempt),
}

#[derive(Debug, Default)]
pub struct Phone {
    state: State,
    last_number: Option<Number>,
    last_call_at: Option<Duration>,
    /// The phone has rung since that number was dialed.
    has_rung: bool,
}

impl Phone {
    pub fn is_ringing(&self) -> bool {
        matches!(self.state, State::Ringing)
    }

    pub fn last_number(&self) -> Option<&Number> {
        self.last_number.as_ref()
    }

    pub fn last_call_at(&self) -> Option<Duration> {
        self.last_call_at
    }

    /// Returns the purpose of the call that is being placed.
    pub fn purpose(&self) -> Option<&Purpose> {
        match &self.state {
            State::Placing(attempt) => Some(&attempt.purpose),
            State::Idle | State::Ringing => None,
        }
    }

    pub(super) fn ring(&mut self) {
        log::debug!("phone: ringing");
        self.state = State::Ringing;
        self.has_rung = true;
    }

    pub(super) fn begin(&mut self, now: Duration, attempt: Attempt) {
        log::debug!("phone: placing a call");
        if attempt.purpose != Purpose::FindModem {
            self.last_call_at = Some(now);
        }
        self.state = State::Placing(attempt);
    }

    pub(super) fn take_goal(&mut self) -> Option<Goal> {
        match &mut self.state {
            State::Placing(attempt) => attempt.goal.take(),
            State::Idle | State::Ringing => None,
        }
    }

    /// Returns the attempt that this ends.
    pub(super) fn finish(&mut self) -> Option<Attempt> {
        match std::mem::take(&mut self.state) {
            State::Placing(attempt) => {
                log::debug!("phone: idle");
                Some(attempt)
            }
            State::Idle | State::Ringing => None,
        }
    }

    /// Returns the name of whoever is at the far end, if we dialed them.
    pub(super) fn name_called(&self, address: &Address, in_modem_call: bool) -> Option<&str> {
        let last = self.last_number.as_ref()?;
        let is_current = match &last.target {
            Target::Modem(_) => in_modem_call && !self.has_rung,
            Target::Link(called) => called == address,
        };
        is_current.then_some(&last.name)
    }

    pub(super) fn was_last_called(&self, target: &Target) -> bool {
        self.last_number.as_ref().is_some_and(|last| last.target == *target)
    }

    pub(super) fn remember(&mut self, number: Number) {
        self.last_number = Some(number);
        self.has_rung = false;
    }

    pub(super) fn remember_dial_command(
        &mut self,
        now: Duration,
        command: String,
        framing: Framing,
    ) {
        let (name, target) = (command.clone(), Target::Modem(command));
        self.remember(Number { name, target, framing, is_utf8: false, logon: None });
        self.last_call_at = Some(now);
    }

    /// Lets a link that was opened without the directory be redialed too.
    pub(super) fn remember_link(&mut self, address: &Address, framing: Framing) {
        let target = Target::Link(address.clone());
        if !self.was_last_called(&target) {
            self.remember(Number {
                name: address.label(),
                target,
                framing,
                is_utf8: false,
                logon: None,
            });
        }
    }

    /// A redial keeps the speed that the modem was found at.
    pub(super) fn remember_framing(&mut self, framing: Framing) {
        if let Some(last) = &mut self.last_number {
            last.framing = framing;
        }
    }
}
