//! This module finds hex headers, with which a session begins and ends and a receiver answers
//! (section 7.3.3).

const START: &[u8] = b"*\x18B";
/// A type, four bytes and a CRC of two bytes follow the start, as hex digits.
const LENGTH: usize = START.len() + 14;
pub const CRC_16: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_XMODEM);

pub const ZRQINIT: u8 = 0;
pub const ZRINIT: u8 = 1;
pub const ZACK: u8 = 3;
pub const ZFILE: u8 = 4;
pub const ZSKIP: u8 = 5;
pub const ZNAK: u8 = 6;
pub const ZABORT: u8 = 7;
pub const ZFIN: u8 = 8;
pub const ZRPOS: u8 = 9;
pub const ZDATA: u8 = 10;
pub const ZEOF: u8 = 11;
pub const ZFERR: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub kind: u8,
    /// This is a position in the file, or four bytes of flags with ZF0 the highest.
    pub value: u32,
}

impl Header {
    pub fn to_bytes(self) -> Vec<u8> {
        let mut body = vec![self.kind];
        body.extend(self.value.to_le_bytes());
        body.extend(CRC_16.checksum(&body).to_be_bytes());
        let digits: String = body.iter().map(|byte| format!("{byte:02x}")).collect();
        // The XON frees a sender that line noise has stopped.
        let end: &[u8] = if self.kind == ZRPOS { b"\r\n\x11" } else { b"\r\n" };
        [b"*", START, digits.as_bytes(), end].concat()
    }
}

#[derive(Debug, Default)]
pub struct HeaderScanner {
    seen: Vec<u8>,
}

impl HeaderScanner {
    /// Returns the header that this byte ends, if its CRC is right.
    pub fn push(&mut self, byte: u8) -> Option<Header> {
        let byte = byte & 0x7F;
        let fits = START.get(self.seen.len()).map_or(byte.is_ascii_hexdigit(), |it| *it == byte);
        if !fits {
            self.seen.clear();
        }
        if fits || byte == START[0] {
            self.seen.push(byte);
        }
        if self.seen.len() < LENGTH {
            return None;
        }
        let digits =
            String::from_utf8(std::mem::take(&mut self.seen).split_off(START.len())).ok()?;
        let [_, body @ ..] = u64::from_str_radix(&digits, 16).ok()?.to_be_bytes();
        let [kind, value @ .., _, _] = body;
        (CRC_16.checksum(&body) == 0).then_some(Header { kind, value: u32::from_le_bytes(value) })
    }
}
