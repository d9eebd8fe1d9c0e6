//! A test modem, written from the Hayes command set: it knows nothing of our dialer.

use std::{collections::VecDeque, time::Duration};

const GUARD: Duration = Duration::from_secs(1);
const DIALING: Duration = Duration::from_millis(400);

/// A result code, in words and in digits.
pub type Answer = (&'static str, u8);
pub const OK: Answer = ("OK", 0);
pub const RING: Answer = ("RING", 2);
pub const NO_CARRIER: Answer = ("NO CARRIER", 3);
pub const ERROR: Answer = ("ERROR", 4);
pub const NO_DIALTONE: Answer = ("NO DIALTONE", 6);
pub const BUSY: Answer = ("BUSY", 7);
pub const CONNECT: Answer = ("CONNECT 2400", 10);

#[derive(Default)]
pub struct Hayes {
    /// What each call in turn meets. Once they are used up, the phone rings for ever.
    pub calls: VecDeque<Answer>,
    /// The one speed that it understands, if it is fixed.
    pub speed: Option<u32>,
    pub digits: bool,
    pub quiet: bool,
    /// As after `AT&D2`.
    pub obeys_dtr: bool,
    pub commands: Vec<String>,
    /// All that it was sent in command mode, whether or not that was a command.
    pub heard_offline: String,
    pub aborted_calls: usize,
    pub to_computer: Vec<u8>,
    pub to_far_end: Vec<u8>,
    pub carrier: bool,
    online: bool,
    no_echo: bool,
    line: String,
    dialing_until: Option<Duration>,
    last_byte_at: Duration,
    pluses: u8,
}

impl Hayes {
    pub fn meeting(calls: &[Answer]) -> Self {
        Self { calls: calls.iter().copied().collect(), ..Self::default() }
    }

    pub fn say(&mut self, (word, digit): Answer) {
        let text = if self.digits { format!("{digit}\r") } else { format!("\r\n{word}\r\n") };
        self.to_computer.extend(text.bytes().filter(|_| !self.quiet));
    }

    pub fn lose_carrier(&mut self) {
        (self.carrier, self.online) = (false, false);
        self.say(NO_CARRIER);
    }

    pub fn dtr(&mut self, high: bool) {
        if !high && self.obeys_dtr && self.carrier {
            self.lose_carrier();
        }
    }

    pub fn hear_far_end(&mut self, bytes: &[u8]) {
        self.to_computer.extend(bytes.iter().filter(|_| self.online));
    }

    pub fn hear_computer(&mut self, now: Duration, byte: u8) {
        self.advance(now);
        let after_guard = now >= std::mem::replace(&mut self.last_byte_at, now) + GUARD;
        if self.online {
            let counts = byte == b'+' && (after_guard || self.pluses > 0);
            self.pluses = if counts { self.pluses + 1 } else { 0 };
            self.to_far_end.push(byte);
        } else if self.dialing_until.take().is_some() {
            self.aborted_calls += 1;
            self.say(NO_CARRIER);
        } else {
            self.heard_offline.push(byte.into());
            self.to_computer.extend(Some(byte).filter(|_| !self.no_echo));
            if byte != b'\r' {
                self.line.push(byte.to_ascii_uppercase().into());
            } else if let Some((_, command)) = std::mem::take(&mut self.line).split_once("AT") {
                self.obey(now, command);
            }
        }
    }

    pub fn advance(&mut self, now: Duration) {
        if self.pluses == 3 && now >= self.last_byte_at + GUARD {
            (self.pluses, self.online) = (0, false);
            self.say(OK);
        }
        if self.dialing_until.is_some_and(|until| until <= now)
            && let Some(answer) = self.calls.pop_front()
        {
            self.dialing_until = None;
            (self.carrier, self.online) = (answer == CONNECT, answer == CONNECT);
            self.say(answer);
        }
    }

    fn obey(&mut self, now: Duration, command: &str) {
        self.commands.push(format!("AT{command}"));
        let mut rest = command.as_bytes();
        while let [letter, after @ ..] = rest {
            let one = after.first() == Some(&b'1');
            rest = after.strip_prefix(b"0").or(after.strip_prefix(b"1")).unwrap_or(after);
            match letter {
                b'D' | b'A' => return self.dialing_until = Some(now + DIALING),
                b'E' => self.no_echo = !one,
                b'Q' => self.quiet = one,
                b'V' => self.digits = !one,
                b'H' | b'Z' => self.carrier = false,
                _ => return self.say(ERROR),
            }
        }
        self.say(OK);
    }
}
