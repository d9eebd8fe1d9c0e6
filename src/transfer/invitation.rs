//! This module watches ordinary traffic for the start of a transfer.

use xmodem_proto::codec::{BlockSize, SOH};

use super::zmodem::{HeaderScanner, ZRINIT, ZRQINIT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransferInvitation {
    ZmodemSender,
    ZmodemReceiver,
    /// A ZMODEM sender that hears a `C` falls back to YMODEM, and our greeting begins with one.
    YmodemSender,
}

#[derive(Debug, Default)]
pub struct InvitationWatch {
    headers: HeaderScanner,
    /// This may be the beginning of YMODEM's first block.
    block: Vec<u8>,
}

impl InvitationWatch {
    pub fn push(&mut self, byte: u8) -> Option<TransferInvitation> {
        let ends_file_name = self.push_to_block(byte);
        match self.headers.push(byte).map(|header| header.kind) {
            Some(ZRQINIT) => Some(TransferInvitation::ZmodemSender),
            Some(ZRINIT) => Some(TransferInvitation::ZmodemReceiver),
            _ if ends_file_name => Some(TransferInvitation::YmodemSender),
            _ => None,
        }
    }

    /// Says whether block 0 has come as far as a name, its NUL and the first digit of a size.
    fn push_to_block(&mut self, byte: u8) -> bool {
        let fits = match self.block[..] {
            [] => byte == SOH,
            [_] => byte == 0,
            [_, _] => byte == 0xFF,
            [_, _, _] => byte >= b' ',
            [.., 0] => {
                self.block.clear();
                return byte.is_ascii_digit();
            }
            _ => (byte == 0 || byte >= b' ') && self.block.len() < BlockSize::B128.len(),
        };
        if !fits {
            self.block.clear();
        }
        if fits || byte == SOH {
            self.block.push(byte);
        }
        false
    }
}
