//! With timeseal, version 1, each line to a chess server carries our clock, so that the time that
//! it spends on the network is not charged to the player. It scrambles, but keeps nothing secret.

use std::{mem, time::Duration};

use super::{Codec, CodecOutput, Decoded, LinkEvent, LinkFault};

const KEY: &[u8; 50] = b"Timestamp (FICS) v1.0 - programmed by Henrik Gram.";
/// Other clients put the user's login name and system here. The server needs neither.
const GREETING: &[u8] = b"TIMESTAMP|cchess|cchess|";
const PING: &[u8] = b"[G]";
const PONG: &[u8] = b"\x029";
const PROMPT: &[u8] = b"fics% ";
const BLOCK: usize = 12;
/// The servers' decoders take 1,024 bytes with the clock and the padding.
const LONGEST_LINE: usize = 960;

#[derive(Default)]
pub struct Timeseal {
    connected_at: Duration,
    /// These bytes came from the UART, and are not yet sealed.
    unsent: Vec<u8>,
    /// This is the start of the server's line, without its prompts.
    heard: Vec<u8>,
}

impl Timeseal {
    fn seal(&self, line: &[u8], now: Duration, wire: &mut Vec<u8>) {
        // A clock of 0 means a fault to the server.
        let clock = (now - self.connected_at).as_millis() + 1;
        let mut text = line[..line.len().min(LONGEST_LINE)].to_vec();
        text.extend(format!("\x18{clock}\x19").bytes());
        text.resize(text.len().next_multiple_of(BLOCK), b'1');
        for block in text.chunks_mut(BLOCK) {
            block.swap(0, 11);
            block.swap(2, 9);
            block.swap(4, 7);
        }
        wire.extend(text.iter().zip(KEY.iter().cycle()).map(|(c, key)| ((c | 0x80) ^ key) - 32));
        wire.extend(b"\x80\n");
    }
}

impl Codec for Timeseal {
    fn handle_connect(&mut self, now: Duration, out: &mut CodecOutput) {
        *self = Self { connected_at: now, ..Self::default() };
        self.seal(GREETING, now, &mut out.wire);
        out.tell(LinkEvent::Up);
    }

    /// Only a line of its own is a ping, since a stranger's talk may end in the same letters.
    fn handle_wire(
        &mut self,
        bytes: &[u8],
        now: Duration,
        out: &mut CodecOutput,
    ) -> Result<(), LinkFault> {
        for &byte in bytes {
            match byte {
                b'\n' => {
                    let line = mem::take(&mut self.heard);
                    if line == PING {
                        self.seal(PONG, now, &mut out.wire);
                    }
                }
                b'\r' => {}
                _ if self.heard.len() <= PROMPT.len() => self.heard.push(byte),
                _ => {}
            }
            if self.heard == PROMPT {
                self.heard.clear();
            }
        }
        out.heard.push(Decoded::Bytes(bytes.to_vec()));
        Ok(())
    }

    fn handle_uart(&mut self, bytes: &[u8], _: &mut CodecOutput) {
        self.unsent.extend(bytes);
    }

    fn handle_time(
        &mut self,
        now: Duration,
        _reading: bool,
        out: &mut CodecOutput,
    ) -> Result<Option<Duration>, LinkFault> {
        while let Some(end) = self.unsent.iter().position(|byte| *byte == b'\n') {
            let line: Vec<u8> = self.unsent.drain(..=end).collect();
            self.seal(line.trim_ascii_end(), now, &mut out.wire);
        }
        self.unsent.truncate(LONGEST_LINE);
        Ok(None)
    }
}
