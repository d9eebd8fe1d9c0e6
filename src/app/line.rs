//! The application's end of the UART, and what it knows of the link behind it.

use std::time::Duration;

use super::{
    modem::{dialer::Dialer, phone::Plan, sender::Sender},
    terminal::{
        debug::{Direction, Traffic},
        doctor::Doctor,
    },
};
use crate::{
    conference::{self, Charset, LineAssembler, LineKind},
    link::{Address, LinkEvent},
    pc::{
        com::ComPort,
        serial::{Framing, ModemLines},
    },
};

/// A modem light stays on this long after a character, so that the eye can catch it.
const LIGHT_TIME: Duration = Duration::from_millis(150);
const DEMO_FRAMING: Framing = Framing { speed: 1200, ..Framing::NETWORK };

#[derive(Clone, Debug)]
pub struct LinkRequest {
    pub address: Address,
    pub framing: Framing,
    /// Our nick on IRC.
    pub our_id: String,
    /// Whether to go on trying if the first attempt fails. A link that was up is always retried.
    pub persistent: bool,
    pub named: Named,
}

/// The parts of a framing that the user asked for. A piggyback port keeps the others as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Named {
    pub speed: bool,
    pub data_bits: bool,
    pub parity: bool,
    pub stop_bits: bool,
}

impl Named {
    pub fn choose(self, asked: Framing, found: Framing) -> Framing {
        let from = |named| if named { asked } else { found };
        Framing {
            // A speed of zero is no speed, but the order to hang up.
            speed: from(self.speed || found.speed == 0).speed,
            data_bits: from(self.data_bits).data_bits,
            parity: from(self.parity).parity,
            stop_bits: from(self.stop_bits).stop_bits,
        }
    }
}

/// What a link delivers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Incoming {
    Bytes(Vec<u8>),
    /// Here CTS says whether the link can send at all, so it counts even without flow control.
    Modem(ModemLines),
    /// The port cannot tell its modem lines, so a missing carrier means nothing. Precedes `Up`.
    NoModemLines,
    /// What a piggyback port runs at. Precedes `Up`.
    Framing(Framing),
    Link(LinkEvent),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkState {
    Closed,
    Opening,
    /// In order, but with nobody at the other end yet.
    Waiting,
    Up,
    Down {
        retrying: bool,
    },
}

pub fn charset_of(framing: Framing, address: Option<&Address>) -> Charset {
    match framing.data_bits {
        ..=7 => Charset::Ascii,
        _ if address.is_some_and(Address::is_utf8) => Charset::Utf8,
        _ => Charset::Cp437,
    }
}

pub struct Line {
    pub port: ComPort,
    /// `None` with no line, and on the demo cable.
    pub address: Option<Address>,
    pub state: LinkState,
    pub kind: LineKind,
    /// `None` where the port cannot tell.
    pub carrier: Option<bool>,
    /// Whether this link has ever been up.
    pub has_worked: bool,
    /// Whether a modem has answered on it.
    pub has_modem: bool,
    /// Drops the high bit of what arrives (Alt-Z).
    pub masks_parity: bool,
    pub dialer: Dialer,
    pub(super) plan: Option<Plan>,
    /// The rest of a macro that has pauses.
    pub(super) macros: Sender,
    pub(super) doctor: Doctor,
    pub(super) traffic: Traffic,
    now: Duration,
    assembler: LineAssembler,
    sent_at: Option<Duration>,
    heard_at: Option<Duration>,
}

impl Line {
    /// Nothing is plugged in yet.
    pub fn new(address: Option<Address>, framing: Framing) -> Self {
        let mut port = ComPort::new(framing);
        // The link is opened with these settings, and a piggyback port must not be given them.
        while port.connector().poll_signal().is_some() {}
        Self {
            port,
            state: if address.is_some() { LinkState::Opening } else { LinkState::Closed },
            address,
            kind: LineKind::Direct,
            carrier: Some(false),
            has_worked: false,
            has_modem: false,
            masks_parity: false,
            dialer: Dialer::default(),
            plan: None,
            macros: Sender::default(),
            doctor: Doctor::default(),
            traffic: Traffic::default(),
            now: Duration::ZERO,
            assembler: LineAssembler::new(Charset::Cp437),
            sent_at: None,
            heard_at: None,
        }
    }

    pub fn demo_cable() -> Self {
        Self { state: LinkState::Opening, ..Self::new(None, DEMO_FRAMING) }
    }

    pub fn is_demo_cable(&self) -> bool {
        self.address.is_none() && self.state != LinkState::Closed
    }

    /// Whether it is still unknown if the link will open.
    pub fn is_opening(&self) -> bool {
        let listens = matches!(self.address, Some(Address::Listen(_)));
        self.state == LinkState::Opening
            || (self.state == LinkState::Waiting && !listens && !self.has_worked)
    }

    /// The kind that the user has `asked` for, or else the usual one for this link.
    pub fn choose_kind(&mut self, asked: Option<LineKind>) {
        let is_service =
            self.has_modem || self.address.as_ref().is_some_and(Address::is_conference);
        self.kind =
            asked.unwrap_or(if is_service { LineKind::Conference } else { LineKind::Direct });
    }

    pub fn set_framing(&mut self, framing: Framing) {
        self.port.set_framing(framing);
        self.doctor = Doctor::default();
    }

    pub fn charset(&self) -> Charset {
        charset_of(self.port.framing(), self.address.as_ref())
    }

    /// The bytes of the text as written, control characters and all.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for character in text.chars() {
            if character.is_ascii() {
                bytes.push(character as u8);
            } else {
                bytes.extend(self.charset().encode_line(&character.to_string()));
                bytes.pop();
            }
        }
        bytes
    }

    pub fn send_text(&mut self, text: &str) -> Result<(), String> {
        self.send(&self.encode(text))
    }

    /// One line of the conference, with its CR.
    pub fn send_line(&mut self, text: &str) -> Result<(), String> {
        self.send(&self.charset().encode_line(text))
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<(), String> {
        let lost = self.has_worked && self.state != LinkState::Up;
        match self.state {
            LinkState::Closed => Err("Not sent: no line is open.".into()),
            // When a service comes back, it may be asking for a password.
            _ if lost && self.kind == LineKind::Conference => {
                Err("Not sent: the line is down.".into())
            }
            _ if self.dialer.progress().is_some() => Err("Not sent: the modem is busy.".into()),
            _ => self.transmit(bytes),
        }
    }

    /// For the dialer, which has the line to itself and notices by itself what is not answered.
    pub(super) fn send_to_modem(&mut self, text: &str) {
        let _ = self.transmit(&self.encode(text));
    }

    fn transmit(&mut self, bytes: &[u8]) -> Result<(), String> {
        if !self.port.send(bytes) {
            return Err("Not sent: the line is not taking what is already queued.".into());
        }
        self.traffic.note(Direction::Sent, bytes);
        bytes.iter().for_each(|byte| self.dialer.handle_sent(*byte));
        if self.state == LinkState::Up && self.dialer.progress().is_none() {
            self.doctor.handle_sent(self.now + self.port.time_to_drain());
        }
        Ok(())
    }

    /// Runs the UART, and returns the bytes that have come through it.
    pub(super) fn advance(&mut self, now: Duration) -> Vec<u8> {
        let was_sending = self.port.is_sending();
        self.port.advance(now);
        self.now = now;
        let mut bytes = self.port.take_received();
        self.traffic.note(Direction::Received, &bytes);
        if self.masks_parity {
            bytes.iter_mut().for_each(|byte| *byte &= 0x7F);
        }
        self.sent_at =
            was_sending.then_some(now).or(self.sent_at.filter(|at| now < *at + LIGHT_TIME));
        self.heard_at = (!bytes.is_empty())
            .then_some(now)
            .or(self.heard_at.filter(|at| now < *at + LIGHT_TIME));
        bytes
    }

    pub(super) fn assemble(&mut self, byte: u8) -> Option<conference::Line> {
        self.assembler.set_charset(self.charset());
        self.assembler.push(byte)
    }

    pub(super) fn stop_sending(&mut self) {
        self.port.discard_unsent();
        self.macros = Sender::default();
    }

    /// What was on its way in either direction belongs to a connection that is gone.
    pub(super) fn forget_traffic(&mut self) {
        self.stop_sending();
        self.port.set_dtr(true);
        (self.dialer, self.doctor, self.plan) = Default::default();
        self.assembler = LineAssembler::new(self.charset());
    }

    /// The line that is still arriving, unless it is a command.
    pub fn arriving(&self) -> String {
        Some(self.assembler.partial())
            .filter(|text| !conference::holds_command(text))
            .unwrap_or_default()
    }

    pub fn lights(&self) -> [(&'static str, bool); 3] {
        let carrier = self.state == LinkState::Up && self.carrier == Some(true);
        [("TX", self.sent_at.is_some()), ("RX", self.heard_at.is_some()), ("CD", carrier)]
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let lights = [self.sent_at, self.heard_at].into_iter().flatten().map(|at| at + LIGHT_TIME);
        lights.chain(self.port.deadline()).min()
    }
}
