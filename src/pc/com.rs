//! The interrupt-driven serial driver: a buffer each way over the UART's registers.

use std::{collections::VecDeque, time::Duration};

use super::{
    serial::Framing,
    uart::{self, Register, Uart},
};

/// A peer that never reads can cost this much memory and no more.
const SEND_BUFFER_BYTES: usize = 64 << 10;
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

    pub fn uart(&self) -> &Uart {
        &self.uart
    }

    /// For the machine, which plugs a link into the chip.
    pub fn connector(&mut self) -> &mut Uart {
        &mut self.uart
    }

    pub fn framing(&self) -> Framing {
        self.uart.framing()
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

    pub fn set_dtr(&mut self, raised: bool) {
        let dtr = if raised { uart::MCR_DTR } else { 0 };
        self.uart.write(Register::Mcr, dtr | uart::MCR_RTS | uart::MCR_OUT2);
    }

    pub fn send_break(&mut self, length: Duration) {
        self.hold_break(true);
        self.break_ends = Some(self.now + length);
    }

    /// Queues all of the bytes, or none if the buffer cannot take them.
    pub fn send(&mut self, bytes: &[u8]) -> bool {
        let fits = self.unsent.len() + bytes.len() <= SEND_BUFFER_BYTES;
        if fits {
            self.unsent.extend(bytes);
            self.serve_interrupts();
        }
        fits
    }

    pub fn discard_unsent(&mut self) {
        self.unsent.clear();
    }

    /// Whether characters or a break are on their way out now.
    pub fn is_sending(&self) -> bool {
        self.break_ends.is_some()
            || self.uart.peek(Register::Lsr) & uart::LSR_TRANSMITTER_EMPTY == 0
    }

    /// Whether all has left, and nothing waits for CTS.
    pub fn is_drained(&self) -> bool {
        self.unsent.is_empty() && !self.is_sending()
    }

    /// How long what is queued will take to leave, if CTS stays up.
    pub fn time_to_drain(&self) -> Duration {
        let in_the_chip = 2 * usize::from(self.is_sending());
        self.framing().character_time() * (self.unsent.len() + in_the_chip) as u32
    }

    pub fn take_received(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.received)
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        while self.uart.step(now) {
            self.serve_interrupts();
        }
        if self.break_ends.take_if(|end| *end <= now).is_some() {
            self.hold_break(false);
        }
        self.serve_interrupts();
    }

    pub fn deadline(&self) -> Option<Duration> {
        let character = self.uart.next_event().map(|event| event.max(self.now + BATCH));
        character.into_iter().chain(self.break_ends).min()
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
        let next = self.unsent.pop_front_if(|_| ready);
        next.inspect(|byte| self.uart.write(Register::Data, *byte)).is_some()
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
        assert!(port.send(&[b'x'; 2000]));
        assert_eq!(sent(&mut port, 500), [Signal::Framing(Framing::NETWORK), Signal::Dtr(true)]);
        port.connector().set_modem_lines(ModemLines { cts: true, ..ModemLines::default() });
        assert_eq!(sent(&mut port, 500), []);
        assert_eq!(sent(&mut port, 1500), [Signal::Bytes(vec![b'x'; 960])]);
        assert!(!port.send(&[0; SEND_BUFFER_BYTES]));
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
