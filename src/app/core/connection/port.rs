//! This is the connection's view of the serial driver, and what waits to be done to it.
//!
//! Commands come while the driver is out of reach, so they queue here until the next flush.

use std::time::Duration;

use super::{
    event::SendError,
    trace::{Trace, TraceDirection},
};
use crate::pc::{com::ComPort, serial::Framing, uart::Registers};

/// A modem light stays on this long after a character, so that the eye can catch it.
const LIGHT_TIME: Duration = Duration::from_millis(150);

#[derive(Debug)]
enum Operation {
    Reset(Framing),
    Send(Vec<u8>),
    DiscardUnsent,
    SetFraming(Framing),
    AdoptFraming(Framing),
    SetDtr(bool),
    Break(Duration),
}

#[derive(Debug)]
pub struct PortQueue {
    operations: Vec<Operation>,
    framing: Framing,
    /// This many characters are on their way, here and in the driver.
    backlog: usize,
    is_sending: bool,
    registers: Registers,
    trace: Trace,
    transmit_light_until: Option<Duration>,
    receive_light_until: Option<Duration>,
}

impl PortQueue {
    /// The driver is reset at the first flush.
    pub(super) fn new(framing: Framing) -> Self {
        Self {
            operations: vec![Operation::Reset(framing)],
            framing,
            backlog: 0,
            is_sending: false,
            registers: Registers::default(),
            trace: Trace::default(),
            transmit_light_until: None,
            receive_light_until: None,
        }
    }

    pub fn framing(&self) -> Framing {
        self.framing
    }

    pub fn registers(&self) -> &Registers {
        &self.registers
    }

    /// Holds the trace, which would count a Kriegspiel opponent's tries.
    pub(super) fn set_secret(&mut self, is_secret: bool) {
        self.trace.set_held(is_secret);
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    pub fn transmit_light(&self) -> bool {
        self.transmit_light_until.is_some()
    }

    pub fn receive_light(&self) -> bool {
        self.receive_light_until.is_some()
    }

    /// Says whether characters or a break are leaving now, and not merely waiting for CTS.
    pub fn is_sending(&self) -> bool {
        self.is_sending
    }

    pub(super) fn backlog(&self) -> usize {
        self.backlog
    }

    pub fn is_drained(&self) -> bool {
        self.backlog == 0 && !self.is_sending
    }

    /// Returns how long what is queued will take to leave, if CTS stays up.
    pub fn time_to_drain(&self) -> Duration {
        self.framing.character_time() * self.backlog as u32
    }

    pub(super) fn check_room(&self, bytes: usize) -> Result<(), SendError> {
        if self.backlog + bytes > ComPort::SEND_BUFFER_BYTES {
            Err(SendError::BufferFull)
        } else {
            Ok(())
        }
    }

    /// Queues all of the bytes, or none.
    pub(super) fn send(&mut self, bytes: &[u8]) -> Result<(), SendError> {
        self.check_room(bytes.len())?;
        self.backlog += bytes.len();
        self.is_sending = true;
        self.trace.note(TraceDirection::Sent, bytes);
        self.operations.push(Operation::Send(bytes.to_vec()));
        Ok(())
    }

    pub(super) fn discard_unsent(&mut self) {
        self.operations.retain(|operation| !matches!(operation, Operation::Send(_)));
        self.operations.push(Operation::DiscardUnsent);
        self.backlog = 0;
    }

    pub(super) fn set_framing(&mut self, framing: Framing) {
        self.framing = framing;
        self.operations.push(Operation::SetFraming(framing));
    }

    /// Sets the UART to what the host's port runs at already.
    pub(super) fn adopt_framing(&mut self, framing: Framing) {
        self.framing = framing;
        self.operations.push(Operation::AdoptFraming(framing));
    }

    pub(super) fn set_dtr(&mut self, raised: bool) {
        self.operations.push(Operation::SetDtr(raised));
    }

    pub(super) fn send_break(&mut self, length: Duration) {
        self.operations.push(Operation::Break(length));
    }

    pub(super) fn is_flushed(&self) -> bool {
        self.operations.is_empty()
    }

    pub(super) fn flush(&mut self, port: &mut ComPort) {
        for operation in self.operations.drain(..) {
            match operation {
                Operation::Reset(framing) => port.reset(framing),
                Operation::Send(bytes) => port.send(&bytes),
                Operation::DiscardUnsent => port.discard_unsent(),
                Operation::SetFraming(framing) => port.set_framing(framing),
                Operation::AdoptFraming(framing) => port.adopt_framing(framing),
                Operation::SetDtr(raised) => port.set_dtr(raised),
                Operation::Break(length) => port.send_break(length),
            }
        }
        self.backlog = port.backlog();
        self.is_sending = port.is_sending();
        self.registers = port.uart().registers();
    }

    /// Returns the bytes that have come through the UART since the last call.
    pub(super) fn receive(&mut self, now: Duration, port: &mut ComPort) -> Vec<u8> {
        let was_sending = self.is_sending;
        self.flush(port);
        let bytes = port.take_received();
        self.trace.note(TraceDirection::Received, &bytes);
        update_light(&mut self.transmit_light_until, was_sending, now);
        update_light(&mut self.receive_light_until, !bytes.is_empty(), now);
        bytes
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.transmit_light_until.into_iter().chain(self.receive_light_until).min()
    }
}

fn update_light(lit_until: &mut Option<Duration>, is_active: bool, now: Duration) {
    if is_active {
        *lit_until = Some(now + LIGHT_TIME);
    } else if lit_until.is_some_and(|until| until <= now) {
        *lit_until = None;
    }
}
