//! These are the settings and signals of a serial line.

use std::{fmt, time::Duration};

/// This is the PC's 1.8432 MHz crystal over the UART's 16 samples a bit.
pub const MAX_SPEED: u32 = 115_200;
/// The menus offer these speeds.
pub const SPEEDS: [u32; 10] = [300, 600, 1200, 2400, 4800, 9600, 19_200, 38_400, 57_600, 115_200];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    None,
    Even,
    Odd,
}

/// It displays as `2400 7E1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Framing {
    pub speed: u32,
    pub data_bits: u8,
    pub parity: Parity,
    pub stop_bits: u8,
}

impl Framing {
    /// This is the default in the manual's appendix A.
    pub const SERIAL: Self = Self { speed: 300, data_bits: 7, parity: Parity::Even, stop_bits: 1 };
    pub const SERVER: Self = Self { speed: MAX_SPEED, ..Self::NETWORK };
    pub const NETWORK: Self =
        Self { speed: 9600, data_bits: 8, parity: Parity::None, stop_bits: 1 };

    /// Says whether it is 300 or more, and the UART's divisor can make it.
    pub fn is_speed(speed: u32) -> bool {
        speed >= SPEEDS[0] && MAX_SPEED.is_multiple_of(speed)
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (speed, word) = text.trim().split_once(char::is_whitespace)?;
        let [data @ (b'7' | b'8'), parity, stop @ (b'1' | b'2')] = *word.trim().as_bytes() else {
            return None;
        };
        let parity = match parity.to_ascii_uppercase() {
            b'N' => Parity::None,
            b'E' => Parity::Even,
            b'O' => Parity::Odd,
            _ => return None,
        };
        let speed = speed.parse().ok().filter(|speed| Self::is_speed(*speed))?;
        Some(Self { speed, data_bits: data - b'0', parity, stop_bits: stop - b'0' })
    }

    /// Returns the time of one character's start, data, parity and stop bits.
    pub fn character_time(self) -> Duration {
        let bits = 1 + self.data_bits + u8::from(self.parity != Parity::None) + self.stop_bits;
        Duration::from_secs(bits.into()) / self.speed.max(1)
    }
}

impl fmt::Display for Framing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parity = match self.parity {
            Parity::None => 'N',
            Parity::Even => 'E',
            Parity::Odd => 'O',
        };
        write!(f, "{} {}{parity}{}", self.speed, self.data_bits, self.stop_bits)
    }
}

/// The far side drives these signals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModemLines {
    pub cts: bool,
    pub dsr: bool,
    pub ring: bool,
    pub carrier: bool,
}

/// Signals leave the UART for the host's link, in the order that they happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    Bytes(Vec<u8>),
    Break(bool),
    Dtr(bool),
    Framing(Framing),
}
