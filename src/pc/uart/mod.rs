//! This module emulates an 8250 UART. Names and bits are those of National Semiconductor's INS8250
//! data sheet.
//!
//! A character takes its start, data, parity and stop bits' time in each direction, whatever link
//! is behind the chip.

use std::{collections::VecDeque, time::Duration};

use super::serial::{Framing, MAX_SPEED, ModemLines, Parity, Signal};

/// This many bytes may wait on the wire side. Beyond that the host holds them back.
const WIRE_BYTES: usize = 1024;

pub const IER_RECEIVED: u8 = 0x01;
pub const IER_THR_EMPTY: u8 = 0x02;
pub const IER_LINE_STATUS: u8 = 0x04;
pub const IER_MODEM_STATUS: u8 = 0x08;

pub const IIR_MODEM_STATUS: u8 = 0x00;
pub const IIR_NONE: u8 = 0x01;
pub const IIR_THR_EMPTY: u8 = 0x02;
pub const IIR_RECEIVED: u8 = 0x04;
pub const IIR_LINE_STATUS: u8 = 0x06;

const LCR_WORD_LENGTH: u8 = 0x03;
const LCR_TWO_STOP_BITS: u8 = 0x04;
const LCR_PARITY: u8 = 0x08;
const LCR_EVEN_PARITY: u8 = 0x10;
pub const LCR_BREAK: u8 = 0x40;
pub const LCR_DLAB: u8 = 0x80;

pub const MCR_DTR: u8 = 0x01;
pub const MCR_RTS: u8 = 0x02;
const MCR_OUT1: u8 = 0x04;
/// On a PC this connects the chip's interrupt to the bus.
pub const MCR_OUT2: u8 = 0x08;
const MCR_LOOP: u8 = 0x10;

const LSR_DATA_READY: u8 = 0x01;
const LSR_OVERRUN: u8 = 0x02;
const LSR_BREAK: u8 = 0x10;
pub const LSR_THR_EMPTY: u8 = 0x20;
pub const LSR_TRANSMITTER_EMPTY: u8 = 0x40;

const MSR_DELTAS: u8 = 0x0F;
pub const MSR_CTS: u8 = 0x10;
const MSR_DSR: u8 = 0x20;
const MSR_RI: u8 = 0x40;
const MSR_DCD: u8 = 0x80;

/// They are in the order of their port addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    /// It is RBR when read and THR when written; the divisor's low byte under DLAB.
    Data,
    /// It is the divisor's high byte under DLAB.
    Ier,
    Iir,
    Lcr,
    Mcr,
    Lsr,
    Msr,
}

/// This is a copy of the registers, taken without disturbing the chip.
#[derive(Clone, Copy, Debug, Default)]
pub struct Registers {
    values: [u8; 7],
    divisor: u16,
}

impl Registers {
    pub fn get(&self, register: Register) -> u8 {
        self.values[register as usize]
    }

    pub fn divisor(&self) -> u16 {
        self.divisor
    }
}

#[derive(Clone, Copy, Debug)]
enum Character {
    Byte(u8),
    Break,
}

/// This is a character in a shift register, and when its last stop bit ends.
type Shifting<T> = Option<(T, Duration)>;

#[derive(Debug, Default)]
pub struct Uart {
    now: Duration,
    divisor: [u8; 2],
    rbr: u8,
    thr: Option<u8>,
    ier: u8,
    lcr: u8,
    mcr: u8,
    /// It holds only the receiver's bits; the transmitter's follow from `thr` and `sending`.
    lsr: u8,
    msr: u8,
    thr_interrupt: bool,
    sending: Shifting<u8>,
    receiving: Shifting<Character>,
    wire: VecDeque<Character>,
    far_lines: ModemLines,
    told_framing: Option<Framing>,
    signals: VecDeque<Signal>,
}

/// Returns the divisor latch and LCR that give this framing.
pub fn program_for(framing: Framing) -> (u16, u8) {
    let parity = match framing.parity {
        Parity::None => 0,
        Parity::Odd => LCR_PARITY,
        Parity::Even => LCR_PARITY | LCR_EVEN_PARITY,
    };
    let stop = if framing.stop_bits > 1 { LCR_TWO_STOP_BITS } else { 0 };
    let divisor = (MAX_SPEED / framing.speed.max(2)).max(1) as u16;
    (divisor, (framing.data_bits.clamp(5, 8) - 5) | stop | parity)
}

/// The processor uses these.
impl Uart {
    /// Returns a register's value, without what reading it does to the chip.
    pub fn peek(&self, register: Register) -> u8 {
        match register {
            Register::Data if self.lcr & LCR_DLAB != 0 => self.divisor[0],
            Register::Ier if self.lcr & LCR_DLAB != 0 => self.divisor[1],
            Register::Data => self.rbr,
            Register::Ier => self.ier,
            Register::Iir => self.interrupt(),
            Register::Lcr => self.lcr,
            Register::Mcr => self.mcr,
            Register::Lsr => match (self.thr, self.sending) {
                (None, None) => self.lsr | LSR_THR_EMPTY | LSR_TRANSMITTER_EMPTY,
                (None, Some(_)) => self.lsr | LSR_THR_EMPTY,
                (Some(_), _) => self.lsr,
            },
            Register::Msr => self.msr,
        }
    }

    pub fn registers(&self) -> Registers {
        use Register::{Data, Ier, Iir, Lcr, Lsr, Mcr, Msr};
        let values = [Data, Ier, Iir, Lcr, Mcr, Lsr, Msr].map(|register| self.peek(register));
        Registers { values, divisor: self.divisor() }
    }

    pub fn read(&mut self, register: Register) -> u8 {
        let value = self.peek(register);
        match register {
            Register::Data if self.lcr & LCR_DLAB == 0 => self.lsr &= !LSR_DATA_READY,
            Register::Iir if value == IIR_THR_EMPTY => self.thr_interrupt = false,
            Register::Lsr => self.lsr &= LSR_DATA_READY,
            Register::Msr => self.msr &= !MSR_DELTAS,
            _ => {}
        }
        value
    }

    pub fn write(&mut self, register: Register, value: u8) {
        match register {
            Register::Data if self.lcr & LCR_DLAB != 0 => self.divisor[0] = value,
            Register::Ier if self.lcr & LCR_DLAB != 0 => self.divisor[1] = value,
            Register::Data => {
                self.thr = Some(value & self.data_mask());
                self.thr_interrupt = false;
                self.start_sending();
            }
            Register::Ier => {
                self.thr_interrupt |= value & !self.ier & IER_THR_EMPTY != 0 && self.thr.is_none();
                self.ier = value & 0x0F;
            }
            Register::Lcr => self.write_lcr(value),
            Register::Mcr => {
                let dtr_was = self.drives_dtr();
                self.mcr = value & 0x1F;
                if self.drives_dtr() != dtr_was {
                    self.signals.push_back(Signal::Dtr(!dtr_was));
                }
                self.update_msr();
            }
            Register::Iir | Register::Lsr | Register::Msr => {}
        }
    }

    pub fn divisor(&self) -> u16 {
        u16::from_le_bytes(self.divisor)
    }

    pub fn framing(&self) -> Framing {
        Framing {
            speed: MAX_SPEED / u32::from(self.divisor().max(1)),
            data_bits: 5 + (self.lcr & LCR_WORD_LENGTH),
            parity: match (self.lcr & LCR_PARITY != 0, self.lcr & LCR_EVEN_PARITY != 0) {
                (false, _) => Parity::None,
                (true, false) => Parity::Odd,
                (true, true) => Parity::Even,
            },
            stop_bits: if self.lcr & LCR_TWO_STOP_BITS != 0 { 2 } else { 1 },
        }
    }

    /// Says when the next character is complete.
    pub fn next_event(&self) -> Option<Duration> {
        let ends = [self.sending.map(|(_, end)| end), self.receiving.map(|(_, end)| end)];
        ends.into_iter().flatten().min()
    }

    /// Runs up to the next event and returns true, or up to `now` if none comes sooner.
    pub fn run_to_next_event(&mut self, now: Duration) -> bool {
        let Some(event) = self.next_event().filter(|event| *event <= now) else {
            self.now = self.now.max(now);
            return false;
        };
        self.now = event;
        if let Some((byte, _)) = self.sending.take_if(|(_, end)| *end == event) {
            self.emit(byte);
            self.start_sending();
        } else if let Some((character, _)) = self.receiving.take() {
            self.latch(character);
            self.start_receiving();
        }
        true
    }

    /// Returns the pending interrupt of the highest priority.
    fn interrupt(&self) -> u8 {
        let causes = [
            (IER_LINE_STATUS, self.lsr & !LSR_DATA_READY != 0, IIR_LINE_STATUS),
            (IER_RECEIVED, self.lsr & LSR_DATA_READY != 0, IIR_RECEIVED),
            (IER_THR_EMPTY, self.thr_interrupt, IIR_THR_EMPTY),
            (IER_MODEM_STATUS, self.msr & MSR_DELTAS != 0, IIR_MODEM_STATUS),
        ];
        let pending = causes.into_iter().find(|(mask, raised, _)| *raised && self.ier & mask != 0);
        pending.map_or(IIR_NONE, |(_, _, identity)| identity)
    }

    fn write_lcr(&mut self, value: u8) {
        let break_changed = (self.lcr ^ value) & LCR_BREAK != 0;
        self.lcr = value;
        match (break_changed, value & LCR_BREAK != 0) {
            (true, true) if self.looped() => self.latch(Character::Break),
            (true, held) if !self.looped() => self.signals.push_back(Signal::Break(held)),
            _ => {}
        }
        let framing = self.framing();
        if value & LCR_DLAB == 0 && self.told_framing.replace(framing) != Some(framing) {
            self.signals.push_back(Signal::Framing(framing));
        }
    }

    fn looped(&self) -> bool {
        self.mcr & MCR_LOOP != 0
    }

    fn drives_dtr(&self) -> bool {
        self.mcr & MCR_DTR != 0 && !self.looped()
    }

    fn data_mask(&self) -> u8 {
        0xFF >> (3 - (self.lcr & LCR_WORD_LENGTH))
    }

    fn character_end(&self) -> Duration {
        self.now + self.framing().character_time()
    }

    fn start_sending(&mut self) {
        if self.sending.is_none()
            && let Some(byte) = self.thr.take()
        {
            self.sending = Some((byte, self.character_end()));
            self.thr_interrupt = true;
        }
    }

    fn start_receiving(&mut self) {
        if self.receiving.is_none() && !self.looped() {
            self.receiving = self.wire.pop_front().map(|next| (next, self.character_end()));
        }
    }

    fn emit(&mut self, byte: u8) {
        if self.looped() {
            self.latch(Character::Byte(byte));
        } else if let Some(Signal::Bytes(bytes)) = self.signals.back_mut() {
            bytes.push(byte);
        } else {
            self.signals.push_back(Signal::Bytes(vec![byte]));
        }
    }

    fn latch(&mut self, character: Character) {
        if self.lsr & LSR_DATA_READY != 0 {
            self.lsr |= LSR_OVERRUN;
        }
        let (byte, flags) = match character {
            Character::Byte(byte) => (byte & self.data_mask(), LSR_DATA_READY),
            Character::Break => (0, LSR_DATA_READY | LSR_BREAK),
        };
        self.rbr = byte;
        self.lsr |= flags;
    }

    fn update_msr(&mut self) {
        let ModemLines { cts, dsr, ring, carrier } = self.far_lines;
        let inputs = [
            (MSR_CTS, cts, MCR_RTS),
            (MSR_DSR, dsr, MCR_DTR),
            (MSR_RI, ring, MCR_OUT1),
            (MSR_DCD, carrier, MCR_OUT2),
        ];
        let level = |(bit, far, own): (u8, bool, u8)| {
            bit * u8::from(if self.looped() { self.mcr & own != 0 } else { far })
        };
        let levels: u8 = inputs.into_iter().map(level).sum();
        // RI reports only the end of a ring.
        let changed = (self.msr ^ levels) & !(levels & MSR_RI);
        self.msr = levels | (self.msr & MSR_DELTAS) | changed >> 4;
        self.start_receiving();
    }
}

/// Whatever is plugged into the connector uses these.
impl Uart {
    /// Says how many more bytes `receive` should be given for now.
    pub fn room(&self) -> usize {
        WIRE_BYTES.saturating_sub(self.wire.len())
    }

    pub fn is_receiving(&self) -> bool {
        self.receiving.is_some()
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        self.wire.extend(bytes.iter().copied().map(Character::Byte));
        self.start_receiving();
    }

    /// Takes all that has yet to be shifted in. A break is dropped.
    pub fn take_wire(&mut self) -> Vec<u8> {
        let shifting = self.receiving.take().map(|(character, _)| character);
        let mut bytes = Vec::new();
        for character in shifting.into_iter().chain(self.wire.drain(..)) {
            if let Character::Byte(byte) = character {
                bytes.push(byte);
            }
        }
        bytes
    }

    pub fn receive_break(&mut self) {
        self.wire.push_back(Character::Break);
        self.start_receiving();
    }

    pub fn set_modem_lines(&mut self, lines: ModemLines) {
        self.far_lines = lines;
        self.update_msr();
    }

    pub fn poll_signal(&mut self) -> Option<Signal> {
        self.signals.pop_front()
    }
}

#[cfg(test)]
mod tests;
