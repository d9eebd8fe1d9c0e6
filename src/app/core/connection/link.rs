//! This module knows what is plugged in behind the UART, and how it is doing.

use crate::{
    conference::{Charset, LineKind},
    link::Address,
    pc::serial::Framing,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    Closed,
    Opening,
    /// The link is in order, but nobody is at the other end yet.
    Waiting,
    Up,
    Down {
        retrying: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Medium {
    None,
    DemoCable,
    Address(Address),
}

/// Returns what a network link runs at unless told otherwise. A server's boards are long, and its
/// clocks do not wait for them.
pub fn usual_framing(address: &Address) -> Framing {
    if address.is_server() { Framing::SERVER } else { Framing::NETWORK }
}

pub fn charset_of(framing: Framing, address: Option<&Address>) -> Charset {
    match framing.data_bits {
        ..=7 => Charset::Ascii,
        _ if address.is_some_and(Address::is_utf8) => Charset::Utf8,
        _ => Charset::Cp437,
    }
}

#[derive(Debug)]
pub struct LinkStatus {
    medium: Medium,
    state: LinkState,
    usual_kind: LineKind,
    /// It is `None` where the port cannot tell.
    carrier: Option<bool>,
    /// It is `None` until the far end has said whether it echoes.
    remote_echo: Option<bool>,
    /// The user has said that the far end speaks UTF-8.
    is_utf8: bool,
    has_been_up: bool,
    /// The host was last told this.
    reopens_when_lost: bool,
}

impl LinkStatus {
    pub(super) fn new(medium: Medium) -> Self {
        let is_conference = matches!(&medium, Medium::Address(address) if address.is_conference());
        Self {
            state: if medium == Medium::None { LinkState::Closed } else { LinkState::Opening },
            medium,
            usual_kind: if is_conference { LineKind::Conference } else { LineKind::Direct },
            carrier: Some(false),
            remote_echo: None,
            is_utf8: false,
            has_been_up: false,
            reopens_when_lost: true,
        }
    }

    /// There is none with no line, and on the demo cable.
    pub fn address(&self) -> Option<&Address> {
        match &self.medium {
            Medium::Address(address) => Some(address),
            Medium::None | Medium::DemoCable => None,
        }
    }

    pub fn state(&self) -> LinkState {
        self.state
    }

    pub fn is_up(&self) -> bool {
        self.state == LinkState::Up
    }

    pub fn is_demo_cable(&self) -> bool {
        self.medium == Medium::DemoCable
    }

    pub fn is_serial(&self) -> bool {
        self.address().is_some_and(Address::is_serial)
    }

    pub fn has_caller(&self) -> bool {
        self.is_up() && matches!(self.address(), Some(Address::Listen(_)))
    }

    pub fn is_irc(&self) -> bool {
        matches!(self.address(), Some(Address::Irc(_)))
    }

    pub fn is_server(&self) -> bool {
        self.address().is_some_and(Address::is_server)
    }

    /// Says whether it is still unknown if the link will open.
    pub fn is_opening(&self) -> bool {
        let listens = matches!(self.address(), Some(Address::Listen(_)));
        self.state == LinkState::Opening
            || (self.state == LinkState::Waiting && !listens && !self.has_been_up)
    }

    pub fn has_carrier(&self) -> bool {
        self.is_up() && self.carrier == Some(true)
    }

    /// Says whether the link is itself the call to a BBS, which begins with a logon.
    pub(super) fn is_bbs(&self) -> bool {
        matches!(self.address(), Some(Address::Telnet(_)))
    }

    /// A modem can stand on a serial port, or behind a serial server on the network.
    pub(super) fn may_have_modem(&self) -> bool {
        matches!(self.address(), Some(Address::Serial { .. } | Address::Tcp(_)))
            && self.state != LinkState::Down { retrying: false }
    }

    pub(super) fn has_been_up(&self) -> bool {
        self.has_been_up
    }

    pub(super) fn reopens_when_lost(&self) -> bool {
        self.reopens_when_lost
    }

    pub(super) fn usual_kind(&self) -> LineKind {
        self.usual_kind
    }

    pub(super) fn assume_conference(&mut self) {
        self.usual_kind = LineKind::Conference;
    }

    pub(super) fn set_state(&mut self, state: LinkState) {
        log::debug!("link: {:?} -> {state:?}", self.state);
        self.state = state;
        self.remote_echo = None;
        self.has_been_up |= state == LinkState::Up;
    }

    pub fn is_utf8(&self) -> bool {
        self.is_utf8
    }

    pub(super) fn set_utf8(&mut self, is_utf8: bool) {
        self.is_utf8 = is_utf8;
    }

    pub(super) fn charset(&self, framing: Framing) -> Charset {
        match charset_of(framing, self.address()) {
            Charset::Cp437 if self.is_utf8 => Charset::Utf8,
            charset => charset,
        }
    }

    pub fn remote_echo(&self) -> Option<bool> {
        self.remote_echo
    }

    pub(super) fn set_remote_echo(&mut self, echoes: bool) {
        self.remote_echo = Some(echoes);
    }

    pub(super) fn forget_carrier(&mut self) {
        self.carrier = None;
    }

    /// Returns whether that is a change. A port that cannot tell has none.
    pub(super) fn set_carrier(&mut self, is_high: bool) -> bool {
        let changes = self.carrier == Some(!is_high);
        if changes {
            self.carrier = Some(is_high);
        }
        changes
    }

    /// Returns whether that is a change, of which the host must be told.
    pub(super) fn set_reopens_when_lost(&mut self, reopens: bool) -> bool {
        std::mem::replace(&mut self.reopens_when_lost, reopens) != reopens
    }
}
