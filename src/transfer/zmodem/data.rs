//! This module reads the frames that carry a file's data (sections 7.2 to 7.4).

use super::header::{CRC_16, Header, ZDATA};
use crate::transfer::side::CAN as ZDLE;

/// The specification allows 1024 bytes, but many BBSes send "ZedZap", as `sz -8` does.
pub const MAX_PACKET_BYTES: usize = 8192;
const CRC_32: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
/// A header has a type and four bytes before its CRC.
const HEADER_BYTES: usize = 5;

const ZPAD: u8 = b'*';
const ZBIN: u8 = b'A';
const ZBIN32: u8 = b'C';
// These end a packet. After E and W a header follows, and Q and W want an answer.
const ZCRCE: u8 = b'h';
const ZCRCQ: u8 = b'j';
const ZCRCW: u8 = b'k';
// These stand for 7F and FF.
const ZRUB0: u8 = b'l';
const ZRUB1: u8 = b'm';

#[derive(Debug, PartialEq, Eq)]
pub enum Arrival {
    Header(Header),
    Packet { bytes: Vec<u8>, wants_answer: bool },
    Damage,
}

#[derive(Clone, Copy, Debug)]
enum CrcWidth {
    Short,
    Long,
}

impl CrcWidth {
    fn bytes(self) -> usize {
        match self {
            Self::Short => 2,
            Self::Long => 4,
        }
    }

    fn is_right(self, covered: &[u8], sent: &[u8]) -> bool {
        match self {
            Self::Short => CRC_16.checksum(covered).to_be_bytes() == sent,
            Self::Long => CRC_32.checksum(covered).to_le_bytes() == sent,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
enum State {
    #[default]
    Seeking,
    AfterPad,
    InHeader(CrcWidth),
    InPacket(CrcWidth),
    /// The packet has ended, and the CRC covers this many bytes.
    InCrc(CrcWidth, usize),
}

#[derive(Debug, Default)]
pub struct DataReader {
    state: State,
    is_after_zdle: bool,
    bytes: Vec<u8>,
}

impl DataReader {
    pub fn push(&mut self, byte: u8) -> Option<Arrival> {
        if byte == ZDLE && !self.is_after_zdle {
            self.is_after_zdle = true;
            return None;
        }
        let is_escaped = std::mem::take(&mut self.is_after_zdle);
        match (self.state, is_escaped, byte) {
            (State::AfterPad, true, ZBIN) => self.state = State::InHeader(CrcWidth::Short),
            (State::AfterPad, true, ZBIN32) => self.state = State::InHeader(CrcWidth::Long),
            (State::Seeking | State::AfterPad, _, ZPAD) => self.state = State::AfterPad,
            (State::Seeking | State::AfterPad, ..) => self.state = State::Seeking,
            (State::InPacket(width), true, ZCRCE..=ZCRCW) => {
                self.bytes.push(byte);
                self.state = State::InCrc(width, self.bytes.len());
            }
            (_, false, _) => return self.add(byte),
            (_, true, ZRUB0) => return self.add(0x7F),
            (_, true, ZRUB1) => return self.add(0xFF),
            (_, true, _) if byte & 0x60 == 0x40 => return self.add(byte ^ 0x40),
            (_, true, _) => return Some(self.damage()),
        }
        None
    }

    fn add(&mut self, byte: u8) -> Option<Arrival> {
        self.bytes.push(byte);
        let (width, covered) = match self.state {
            State::InHeader(width) => (width, HEADER_BYTES),
            State::InCrc(width, covered) => (width, covered),
            _ if self.bytes.len() > MAX_PACKET_BYTES => return Some(self.damage()),
            _ => return None,
        };
        if self.bytes.len() < covered + width.bytes() {
            return None;
        }
        let mut bytes = std::mem::take(&mut self.bytes);
        let sent = bytes.split_off(covered);
        if !width.is_right(&bytes, &sent) {
            return Some(self.damage());
        }
        let (arrival, has_packet_next) = if matches!(self.state, State::InHeader(_)) {
            let header = Header { kind: bytes[0], value: u32::from_le_bytes(*bytes.last_chunk()?) };
            (Arrival::Header(header), header.kind == ZDATA)
        } else {
            let end = bytes.pop()?;
            let wants_answer = matches!(end, ZCRCQ | ZCRCW);
            (Arrival::Packet { bytes, wants_answer }, !matches!(end, ZCRCE | ZCRCW))
        };
        self.state = if has_packet_next { State::InPacket(width) } else { State::Seeking };
        Some(arrival)
    }

    fn damage(&mut self) -> Arrival {
        *self = Self::default();
        Arrival::Damage
    }
}
