//! These are XMODEM's control characters and blocks.

pub const SOH: u8 = 0x01;
pub const STX: u8 = 0x02;
pub const EOT: u8 = 0x04;
pub const ACK: u8 = 0x06;
pub const NAK: u8 = 0x15;
/// A receiver begins with this, in place of NAK, to ask for CRCs.
pub const WANT_CRC: u8 = b'C';
/// The last block is filled up with CP/M's end-of-file mark.
const PADDING: u8 = 0x1A;

pub const SHORT: usize = 128;
pub const LONG: usize = 1024;
/// A block begins with SOH or STX, its number, and that number's complement.
const HEAD: usize = 3;
const CRC: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_XMODEM);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockCheck {
    Sum,
    Crc,
}

impl BlockCheck {
    fn of(self, data: &[u8]) -> Vec<u8> {
        match self {
            Self::Sum => vec![data.iter().fold(0, |sum: u8, byte| sum.wrapping_add(*byte))],
            Self::Crc => CRC.checksum(data).to_be_bytes().into(),
        }
    }
}

fn data_length(first: u8) -> usize {
    if first == STX { LONG } else { SHORT }
}

/// Returns the whole length of a block that begins with this byte.
pub fn length(first: u8, check: BlockCheck) -> usize {
    HEAD + data_length(first) + if check == BlockCheck::Crc { 2 } else { 1 }
}

pub fn write(number: u8, mut data: Vec<u8>, check: BlockCheck) -> Vec<u8> {
    let first = if data.len() > SHORT { STX } else { SOH };
    data.resize(data_length(first), PADDING);
    [&[first, number, !number], &data[..], &check.of(&data)].concat()
}

/// Returns the number and the data of a block that is undamaged.
pub fn read(block: &[u8], check: BlockCheck) -> Option<(u8, &[u8])> {
    let (&[first, number, complement], rest) = block.split_first_chunk()?;
    let (data, sent_check) = rest.split_at_checked(data_length(first))?;
    (number == !complement && check.of(data) == sent_check).then_some((number, data))
}
