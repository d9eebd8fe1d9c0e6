//! This module turns what a terminal sends into keys. Escape sequences and other controls go no
//! further.

use std::{fmt, mem, time::Duration};

use oem_cp::code_table::DECODING_TABLE_CP437;

use super::transmitter::Transmitter;
use crate::{
    ansi::{AnsiToken, Parser},
    link::{self, Codec, Decoded, Telnet},
};

/// Every command of telnet begins with this byte.
const IAC: u8 = 0xFF;
const LONGEST_UTF8: usize = 4;

/// This is what the terminal's bytes come over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    /// The eighth bit may be parity.
    Serial,
    /// The caller may be a telnet client, or anything that a serial line could have.
    Network,
    /// A BBS passes eight bits of code page 437.
    Bbs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuestKey {
    Char(char),
    Enter,
    Erase,
    EraseLine,
    Xon,
    Xoff,
    CursorReport {
        column: usize,
    },
    /// The terminal is one of DEC's, or emulates one, and so has no code page 437.
    DecAttributes,
}

#[derive(Debug)]
enum Encoding {
    SevenBits,
    Cp437,
    /// It holds the bytes of a character that is not yet whole.
    Utf8(Vec<u8>),
}

pub struct Keyboard {
    telnet: Option<Telnet>,
    encoding: Encoding,
    parser: Parser,
    follows_return: bool,
    has_heard_parity: bool,
}

impl fmt::Debug for Keyboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keyboard").field("encoding", &self.encoding).finish_non_exhaustive()
    }
}

impl Keyboard {
    /// A telnet client is asked to send each key at once, and to leave the echo to us.
    pub fn new(wire: Wire, transmitter: &mut Transmitter) -> Self {
        let mut requests = Vec::new();
        let telnet = if wire == Wire::Network { Some(Telnet::server(&mut requests)) } else { None };
        transmitter.queue(&requests);
        let encoding = if wire == Wire::Bbs { Encoding::Cp437 } else { Encoding::SevenBits };
        Self {
            telnet,
            encoding,
            parser: Parser::default(),
            follows_return: false,
            has_heard_parity: false,
        }
    }

    /// Says whether an eighth bit has been dropped since the last call.
    pub fn take_parity(&mut self) -> bool {
        mem::take(&mut self.has_heard_parity)
    }

    pub fn read(&mut self, bytes: &[u8], transmitter: &mut Transmitter) -> Vec<GuestKey> {
        let mut keys = Vec::new();
        for byte in self.without_telnet(bytes, transmitter) {
            if let Some(next) = self.decode(byte)
                && let Some(token) = self.parser.push(next)
            {
                keys.extend(self.key_of(token));
            }
        }
        keys
    }

    fn without_telnet(&mut self, bytes: &[u8], transmitter: &mut Transmitter) -> Vec<u8> {
        let Some(telnet) = &mut self.telnet else { return bytes.to_vec() };
        // A telnet client has no parity, and today's run in terminals that use UTF-8.
        if bytes.contains(&IAC) && matches!(self.encoding, Encoding::SevenBits) {
            self.encoding = Encoding::Utf8(Vec::new());
        }
        let mut output = link::CodecOutput::default();
        if let Err(fault) = telnet.handle_wire(bytes, Duration::ZERO, &mut output) {
            log::debug!("keyboard: {fault:?}");
        }
        // A client that asks without end and reads no answers needs none.
        if transmitter.backlog() < super::MAX_BACKLOG_BYTES {
            transmitter.queue(&output.wire);
        }
        let mut data = Vec::new();
        for heard in output.heard {
            if let Decoded::Bytes(bytes) = heard {
                data.extend(bytes);
            }
        }
        data
    }

    fn decode(&mut self, byte: u8) -> Option<char> {
        match &mut self.encoding {
            Encoding::SevenBits => {
                self.has_heard_parity |= !byte.is_ascii();
                Some(char::from(byte & 0x7F))
            }
            _ if byte.is_ascii() => Some(char::from(byte)),
            Encoding::Cp437 => Some(DECODING_TABLE_CP437[usize::from(byte - 0x80)]),
            Encoding::Utf8(partial) => {
                let begins_character = byte >= 0xC0;
                if begins_character || partial.len() == LONGEST_UTF8 {
                    partial.clear();
                }
                partial.push(byte);
                str::from_utf8(partial).ok()?.chars().next()
            }
        }
    }

    fn key_of(&mut self, token: AnsiToken) -> Option<GuestKey> {
        let follows_return =
            mem::replace(&mut self.follows_return, token == AnsiToken::Control('\r'));
        match token {
            AnsiToken::Print(glyph) => Some(GuestKey::Char(glyph)),
            AnsiToken::Control('\n') if follows_return => None,
            AnsiToken::Control('\r' | '\n') => Some(GuestKey::Enter),
            AnsiToken::Control('\x08' | '\x7F') => Some(GuestKey::Erase),
            // A PC's Delete key sends this sequence.
            AnsiToken::Sequence(parameters, '~') if parameters.first() == 3 => {
                Some(GuestKey::Erase)
            }
            // These are Ctrl-C, Ctrl-U and Ctrl-X.
            AnsiToken::Control('\x03' | '\x15' | '\x18') => Some(GuestKey::EraseLine),
            AnsiToken::Control('\x11') => Some(GuestKey::Xon),
            AnsiToken::Control('\x13') => Some(GuestKey::Xoff),
            AnsiToken::Sequence(parameters, 'R') => {
                Some(GuestKey::CursorReport { column: parameters.count(1) })
            }
            AnsiToken::Sequence(parameters, 'c') if parameters.mark() == Some('?') => {
                Some(GuestKey::DecAttributes)
            }
            AnsiToken::Control(_) | AnsiToken::Escape(_) | AnsiToken::Sequence(..) => None,
        }
    }
}
