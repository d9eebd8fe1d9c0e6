//! This module cuts the server's bytes into whole lines, without prompts, wrapping or control
//! codes.

use std::{collections::VecDeque, mem, time::Duration};

use crate::ansi::plain_text;

/// What a line has beyond this many bytes is dropped. A board takes about 200.
pub const LONGEST_LINE: usize = 4096;
/// A line that ends in a blank may go on in the next, which we wait this long for.
const WRAP_WAIT: Duration = Duration::from_millis(250);
const CONTINUATION: &str = "\\   ";
const PROMPT: &str = "fics%";

/// RFC 854 begins each command with this byte. A Wi-Fi modem passes the server's `IAC WILL ECHO` on
/// as it is.
const IAC: u8 = 255;
const NEGOTIATIONS: std::ops::RangeInclusive<u8> = 251..=254;

#[derive(Clone, Copy, Debug, Default)]
enum Telnet {
    #[default]
    Data,
    Command,
    Option,
}

#[derive(Debug, Default)]
pub struct Lines {
    telnet: Telnet,
    unfinished: Vec<u8>,
    /// The server may have wrapped this line.
    held: Option<String>,
    heard_at: Duration,
    whole: VecDeque<String>,
}

impl Lines {
    pub fn push(&mut self, bytes: &[u8], now: Duration) {
        self.heard_at = now;
        for &byte in bytes {
            self.telnet = match (self.telnet, byte) {
                (Telnet::Data, IAC) => Telnet::Command,
                (Telnet::Data, _) => {
                    self.push_data(byte);
                    Telnet::Data
                }
                (Telnet::Command, verb) if NEGOTIATIONS.contains(&verb) => Telnet::Option,
                (Telnet::Command | Telnet::Option, _) => Telnet::Data,
            };
        }
    }

    /// Returns the next whole line. It may be empty.
    pub fn poll(&mut self, now: Duration) -> Option<String> {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.release();
        }
        self.whole.pop_front()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.held.as_ref().map(|_| self.heard_at + WRAP_WAIT)
    }

    /// Makes a line of what has come so far, since no more will.
    pub fn finish(&mut self) {
        self.end_line();
        self.release();
    }

    /// Returns what has come since the last line end.
    pub fn unfinished(&self) -> String {
        printable(&self.unfinished)
    }

    pub fn forget_unfinished(&mut self) {
        self.unfinished.clear();
    }

    fn push_data(&mut self, byte: u8) {
        match byte {
            b'\n' => self.end_line(),
            // A backspace must not erase the name before someone's talk.
            b'\r' | b'\x08' | 0 => {}
            _ if self.unfinished.len() >= LONGEST_LINE => {}
            _ => {
                self.unfinished.push(byte);
                if self.unfinished[0] != b'\\' {
                    self.release();
                }
            }
        }
    }

    fn end_line(&mut self) {
        let text = printable(&mem::take(&mut self.unfinished));
        let may_go_on = text.ends_with(' ');
        match (text.strip_prefix(CONTINUATION), &mut self.held) {
            (Some(rest), Some(held)) => {
                let room = LONGEST_LINE.saturating_sub(held.len());
                held.push_str(&rest[..rest.floor_char_boundary(room)]);
            }
            _ => {
                self.release();
                self.held = Some(without_prompts(&text).to_owned());
            }
        }
        if !may_go_on {
            self.release();
        }
    }

    fn release(&mut self) {
        if let Some(line) = self.held.take() {
            self.whole.push_back(line.trim_end().to_owned());
        }
    }
}

fn printable(bytes: &[u8]) -> String {
    plain_text(&String::from_utf8_lossy(bytes))
}

/// An account's `ptime` setting puts the time before each prompt: `21:05_fics% `.
fn without_prompts(mut text: &str) -> &str {
    let is_time = |c: char| c.is_ascii_digit() || matches!(c, ':' | '_');
    while let Some(rest) = text.trim_start_matches(is_time).strip_prefix(PROMPT) {
        text = rest.strip_prefix(' ').unwrap_or(rest);
    }
    text
}
