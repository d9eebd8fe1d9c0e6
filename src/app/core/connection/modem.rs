//! This module keeps what is known of a modem on this link, and the dialer that drives it.

use std::time::Duration;

use super::{event::SendError, far_end::FarEnd, port::PortQueue};
use crate::{
    conference::{self, Line, LineKind, Speaker},
    hayes::{DialStage, Dialer, DialerEvent, DialerOutput, Goal, ModemProfile},
    pc::serial::Framing,
};

/// A modem answers `AT` this soon after it has left the UART.
const ANSWER_WAIT: Duration = Duration::from_secs(1);
/// No more than this is held back while the port is being tested.
const MAX_HELD_BYTES: usize = 16 << 10;

#[derive(Debug)]
enum Presence {
    Unknown,
    /// One of our lines has come back, as it does from a modem in command mode.
    Echoing,
    /// `AT` was sent, and these bytes wait until no modem has answered it.
    Testing {
        held: Vec<u8>,
        until: Duration,
    },
    /// Someone has spoken without a call, or the test drew no answer.
    Absent,
    /// No modem was ever seen, but the carrier has gone, so one may be listening now.
    Suspected,
    /// It holds what is known of the far end of the latest call.
    Present(FarEnd),
}

#[derive(Debug)]
pub struct Modem {
    presence: Presence,
    dialer: Dialer,
}

impl Modem {
    pub fn new() -> Self {
        Self { presence: Presence::Unknown, dialer: Dialer::default() }
    }

    pub fn is_present(&self) -> bool {
        matches!(self.presence, Presence::Present(_))
    }

    pub fn in_call(&self) -> bool {
        self.dialer.in_call()
    }

    pub fn is_busy(&self) -> bool {
        self.dialer.is_busy()
    }

    pub fn is_hanging_up(&self) -> bool {
        self.dialer.is_hanging_up()
    }

    pub fn progress(&self) -> Option<(DialStage, u32)> {
        self.dialer.progress()
    }

    /// Says whether what we send would reach the modem, and not the far end.
    pub fn is_in_command_mode(&self) -> bool {
        let is_there = matches!(self.presence, Presence::Present(_) | Presence::Suspected);
        self.is_busy() || (is_there && !self.in_call())
    }

    /// Says whether a result code is to be expected.
    pub fn is_listened_to(&self) -> bool {
        self.is_present() || self.dialer.awaits_result()
    }

    pub fn kind_of_call(&self) -> Option<LineKind> {
        match &self.presence {
            Presence::Present(far_end) => Some(far_end.kind()),
            _ => None,
        }
    }

    pub fn start(&mut self, goal: Goal, port: &mut PortQueue, profile: &ModemProfile) {
        port.discard_unsent();
        if matches!(self.presence, Presence::Testing { .. }) {
            self.enter(Presence::Unknown);
        }
        self.dialer.start(goal, port.framing().speed, profile);
    }

    pub fn cancel(&mut self) {
        self.dialer.cancel();
    }

    /// The link was lost, and the call with it.
    pub fn reset(&mut self) {
        self.dialer = Dialer::default();
        if !self.is_present() {
            self.enter(Presence::Unknown);
        }
    }

    /// The next call may reach something else than the last one did.
    pub fn forget_far_end(&mut self) {
        if self.is_present() {
            self.enter(Presence::Present(FarEnd::Unknown));
        }
    }

    /// Sends bytes that may be commands for the modem, and follows what they ask of it.
    pub fn send_commands(&mut self, bytes: &[u8], port: &mut PortQueue) -> Result<(), SendError> {
        port.send(bytes)?;
        for &byte in bytes {
            self.dialer.handle_sent(byte);
        }
        Ok(())
    }

    /// If it is unknown whether a modem is there, asks with `AT` before more data is sent.
    pub fn test(&mut self, now: Duration, port: &mut PortQueue) -> Result<(), SendError> {
        if matches!(self.presence, Presence::Unknown | Presence::Echoing) {
            self.send_commands(b"AT\r", port)?;
            let until = now + port.time_to_drain() + ANSWER_WAIT;
            self.enter(Presence::Testing { held: Vec::new(), until });
        }
        Ok(())
    }

    /// Sends bytes that are meant for the far end alone.
    pub fn send_data(&mut self, bytes: &[u8], port: &mut PortQueue) -> Result<(), SendError> {
        match &mut self.presence {
            Presence::Testing { held, .. } if held.len() > MAX_HELD_BYTES => {
                Err(SendError::BufferFull)
            }
            Presence::Testing { held, .. } => {
                held.extend(bytes);
                Ok(())
            }
            _ => port.send(bytes),
        }
    }

    pub fn has_echoed(&self) -> bool {
        matches!(self.presence, Presence::Echoing)
    }

    pub fn is_testing(&self) -> bool {
        matches!(self.presence, Presence::Testing { .. })
    }

    pub fn handle_result_byte(&mut self, now: Duration, byte: u8) {
        self.dialer.handle_received(now, byte);
    }

    pub fn handle_carrier(&mut self, is_high: bool) {
        self.dialer.handle_carrier(is_high);
        if is_high && matches!(self.presence, Presence::Suspected) {
            self.enter(Presence::Unknown);
        }
    }

    /// A line that someone else has said shows that there is a far end, CONNECT or no CONNECT.
    pub fn handle_line(&mut self, line: &str, our_id: &str, port: &mut PortQueue) {
        if self.is_busy() || self.in_call() || matches!(self.presence, Presence::Absent) {
            return;
        }
        let Some((speaker, _)) = Speaker::split(line) else { return };
        if speaker.answers_to(our_id) {
            if matches!(self.presence, Presence::Unknown) {
                self.enter(Presence::Echoing);
            }
        } else if !self.is_present() {
            self.conclude_absent(port);
        } else if conference::holds_command(line) {
            self.dialer.assume_call();
        }
    }

    /// Takes a byte and the line that it ends, and returns the line that may now be read.
    pub fn pass_line(&mut self, now: Duration, byte: u8, line: Option<Line>) -> Option<Line> {
        match &mut self.presence {
            Presence::Present(far_end) if self.dialer.in_call() => {
                far_end.handle_received(now, byte, line)
            }
            _ => line,
        }
    }

    /// Ends the waits that are over, and returns a line that was held back.
    pub fn advance(&mut self, now: Duration, port: &mut PortQueue) -> Option<Line> {
        match &mut self.presence {
            Presence::Testing { until, .. } if *until <= now => self.conclude_absent(port),
            Presence::Present(far_end) => return far_end.advance(now),
            _ => {}
        }
        None
    }

    /// Runs the dialer until it has something to report.
    pub fn poll(&mut self, now: Duration, port: &mut PortQueue) -> Option<DialerEvent> {
        loop {
            match self.dialer.poll(now, !port.is_sending())? {
                // The dialer notices by itself what is not answered.
                DialerOutput::Send(text) => {
                    let _ = self.send_commands(text.as_bytes(), port);
                }
                DialerOutput::Dtr(raised) => port.set_dtr(raised),
                DialerOutput::Speed(speed) => port.set_framing(Framing { speed, ..port.framing() }),
                DialerOutput::Event(event) => {
                    self.learn_from(&event);
                    return Some(event);
                }
            }
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let own = match &self.presence {
            Presence::Testing { until, .. } => Some(*until),
            Presence::Present(far_end) => far_end.deadline(),
            _ => None,
        };
        own.into_iter().chain(self.dialer.deadline()).min()
    }

    fn learn_from(&mut self, event: &DialerEvent) {
        match event {
            // No service calls its users.
            DialerEvent::Connected { incoming: true } => {
                self.enter(Presence::Present(FarEnd::Known(LineKind::Direct)));
            }
            _ if self.is_present() => {}
            DialerEvent::Found | DialerEvent::Connected { .. } => {
                self.enter(Presence::Present(FarEnd::Unknown));
            }
            DialerEvent::Lost | DialerEvent::HungUp { confirmed: true } => {
                self.enter(Presence::Suspected);
            }
            _ => {}
        }
    }

    fn conclude_absent(&mut self, port: &mut PortQueue) {
        if let Presence::Testing { held, .. } = &self.presence {
            // A line that takes nothing is reported by the next thing that is sent.
            let _ = port.send(held);
        }
        self.enter(Presence::Absent);
    }

    fn enter(&mut self, presence: Presence) {
        let name = match presence {
            Presence::Unknown => "unknown",
            Presence::Echoing => "echoing",
            Presence::Testing { .. } => "testing",
            Presence::Absent => "absent",
            Presence::Suspected => "suspected",
            Presence::Present(_) => "present",
        };
        log::debug!("modem: {name}");
        self.presence = presence;
    }
}
