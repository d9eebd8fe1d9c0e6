//! The interrupt-driven serial driver keeps a buffer each way over the UART's registers.

use std::{collections::VecDeque, time::Duration};

use super::{
    serial::Framing,
    uart::{self, Register, Uart},
};

/// At high speeds characters are handled in batches, on their own clock, rather than a wake each.
const BATCH: Duration = Duration::from_millis(2);

#[derive(Debug)]
pub struct ComPort {
    uart: Uart,
    unsent: VecDeque<u8>,
    received: Vec<u8>,
    break_ends: Option<Duration>,
    now: Duration,
}

impl ComPort {
    /// A peer that never reads can cost this much memory and no more.
    pub const SEND_BUFFER_BYTES: usize = 64 << 10;

    pub fn new(framing: Framing) -> Self {
        let mut port = Self {
            uart: Uart::default(),
            unsent: VecDeque::new(),
            received: Vec::new(),
            break_ends: None,
            now: Duration::ZERO,
        };
        port.set_framing(framing);
        port.set_dtr(true);
        let all = uart::IER_RECEIVED
            | uart::IER_THR_EMPTY
            | uart::IER_LINE_STATUS
            | uart::IER_MODEM_STATUS;
        port.uart.write(Register::Ier, all);
        port
    }

    /// Starts afresh for another link, which is opened with this framing and needs no signal of it.
    pub fn reset(&mut self, framing: Framing) {
        let now = self.now;
        *self = Self::new(framing);
        self.advance(now);
        self.discard_signals();
    }

    pub fn uart(&self) -> &Uart {
        &self.uart
    }

    /// Through this the machine plugs a link into the chip.
    pub fn connector(&mut self) -> &mut Uart {
        &mut self.uart
    }

    pub fn set_framing(&mut self, framing: Framing) {
        let (divisor, lcr) = uart::program_for(framing);
        let [low, high] = divisor.to_le_bytes();
        let held = self.uart.read(Register::Lcr) & uart::LCR_BREAK;
        self.uart.write(Register::Lcr, uart::LCR_DLAB | held);
        self.uart.write(Register::Data, low);
        self.uart.write(Register::Ier, high);
        self.uart.write(Register::Lcr, lcr | held);
    }

    /// Takes on the framing that the host's port has already, and so signals nothing.
    pub fn adopt_framing(&mut self, framing: Framing) {
        self.set_framing(framing);
        self.discard_signals();
    }

    pub fn set_dtr(&mut self, raised: bool) {
        let dtr = if raised { uart::MCR_DTR } else { 0 };
        self.uart.write(Register::Mcr, dtr | uart::MCR_RTS | uart::MCR_OUT2);
    }

    pub fn send_break(&mut self, length: Duration) {
        self.hold_break(true);
        self.break_ends = Some(self.now + length);
    }

    /// Queues the bytes. The caller keeps the backlog within [`Self::SEND_BUFFER_BYTES`].
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.serve_interrupts();
    }

    pub fn discard_unsent(&mut self) {
        self.unsent.clear();
    }

    /// Says whether characters or a break are on their way out now.
    pub fn is_sending(&self) -> bool {
        self.break_ends.is_some()
            || self.uart.peek(Register::Lsr) & uart::LSR_TRANSMITTER_EMPTY == 0
    }

    /// Returns how many characters have yet to leave, counting the chip's two registers as full.
    pub fn backlog(&self) -> usize {
        self.unsent.len() + 2 * usize::from(self.is_sending())
    }

    /// Receives at once what the link has delivered, without spending the line's time on it.
    pub fn skip_ahead(&mut self) {
        self.received.extend(self.uart.take_wire());
    }

    pub fn take_received(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.received)
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        while self.uart.run_to_next_event(now) {
            self.serve_interrupts();
        }
        if self.break_ends.is_some_and(|end| end <= now) {
            self.break_ends = None;
            self.hold_break(false);
        }
        self.serve_interrupts();
    }

    pub fn deadline(&self) -> Option<Duration> {
        let character = self.uart.next_event().map(|event| event.max(self.now + BATCH));
        character.into_iter().chain(self.break_ends).min()
    }

    fn discard_signals(&mut self) {
        while self.uart.poll_signal().is_some() {}
    }

    fn hold_break(&mut self, held: bool) {
        let lcr = self.uart.read(Register::Lcr) & !uart::LCR_BREAK;
        self.uart.write(Register::Lcr, if held { lcr | uart::LCR_BREAK } else { lcr });
    }

    fn serve_interrupts(&mut self) {
        loop {
            match self.uart.read(Register::Iir) {
                uart::IIR_LINE_STATUS => drop(self.uart.read(Register::Lsr)),
                uart::IIR_RECEIVED => self.received.push(self.uart.read(Register::Data)),
                uart::IIR_MODEM_STATUS => drop(self.uart.read(Register::Msr)),
                _ if self.feed_transmitter() => {}
                _ => return,
            }
        }
    }

    fn feed_transmitter(&mut self) -> bool {
        let ready = self.break_ends.is_none()
            && self.uart.peek(Register::Lsr) & uart::LSR_THR_EMPTY != 0
            && self.uart.peek(Register::Msr) & uart::MSR_CTS != 0;
        if ready && let Some(byte) = self.unsent.pop_front() {
            self.uart.write(Register::Data, byte);
            return true;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::serial::{ModemLines, Signal};

    fn sent(port: &mut ComPort, milliseconds: u64) -> Vec<Signal> {
        port.advance(Duration::from_millis(milliseconds));
        std::iter::from_fn(|| port.connector().poll_signal()).collect()
    }

    #[test]
    fn bytes_wait_for_cts_and_then_leave_at_the_lines_speed() {
        let mut port = ComPort::new(Framing::NETWORK);
        port.send(&[b'x'; 2000]);
        assert_eq!(sent(&mut port, 500), [Signal::Framing(Framing::NETWORK), Signal::Dtr(true)]);
        port.connector().set_modem_lines(ModemLines { cts: true, ..ModemLines::default() });
        assert_eq!(sent(&mut port, 500), []);
        assert_eq!(sent(&mut port, 1500), [Signal::Bytes(vec![b'x'; 960])]);
        assert_eq!(port.backlog(), 2000 - 960);
    }

    #[test]
    fn a_slow_frame_loses_nothing() {
        let mut port = ComPort::new(Framing::NETWORK);
        let text: Vec<u8> = (0..=255).collect();
        port.connector().receive(&text);
        port.advance(Duration::from_secs(60));
        assert_eq!(port.take_received(), text);
    }
}
