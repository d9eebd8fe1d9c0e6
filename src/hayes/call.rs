//! Whether a call is up, from what the modem says and from its carrier signal.
//!
//! It only listens, so it knows as much of a call dialed by hand as of one that we dialed.

use std::time::Duration;

use super::codes::{AtCommand, ResultCode, ShortLine};

/// A service can send a lone `3` too, but not the silence of a modem that has just hung up.
const SILENCE_AFTER_DIGIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModemEvent {
    /// The modem gave a result code outside a call.
    Said(ResultCode),
    Connected {
        incoming: bool,
    },
    /// The user typed ATH.
    HungUp,
    Lost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    /// Someone may be there without a CONNECT: on a cable, or with `/P`.
    #[default]
    Unknown,
    OnHook,
    Ringing,
    Up,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Carrier {
    #[default]
    Low,
    /// Some modems never drop DCD, so this says nothing of a call.
    High,
    /// A modem that raised DCD for this call is believed over any NO CARRIER in the text.
    RaisedForCall,
}

#[derive(Debug, Default)]
pub struct Call {
    state: State,
    carrier: Carrier,
    received: ShortLine,
    sent: ShortLine,
    /// The modem has yet to answer this command.
    pending: Option<AtCommand>,
    speaks_digits: bool,
    lost_at: Option<Duration>,
}

impl Call {
    pub fn is_up(&self) -> bool {
        self.state == State::Up
    }

    pub fn pending_command(&self) -> Option<AtCommand> {
        self.pending
    }

    pub fn assume_up(&mut self) {
        self.pending = None;
        self.enter(State::Up);
    }

    pub fn end(&mut self) {
        if self.carrier == Carrier::RaisedForCall {
            self.carrier = Carrier::High;
        }
        self.pending = None;
        self.lost_at = None;
        self.enter(State::OnHook);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.lost_at
    }

    pub fn advance(&mut self, now: Duration) -> Option<ModemEvent> {
        if self.lost_at? > now {
            return None;
        }
        self.end();
        Some(ModemEvent::Lost)
    }

    /// Returns the command that this byte ends, if it dials.
    pub fn handle_sent(&mut self, byte: u8) -> Option<String> {
        let line = self.sent.push(byte)?;
        self.pending = AtCommand::parse(&line);
        (!self.is_up() && self.pending == Some(AtCommand::Dial)).then_some(line)
    }

    pub fn handle_carrier(&mut self, is_high: bool) -> Option<ModemEvent> {
        let was_high = self.carrier != Carrier::Low;
        if was_high && !is_high {
            self.carrier = Carrier::Low;
            if matches!(self.state, State::Up | State::Unknown) {
                self.end();
                return Some(ModemEvent::Lost);
            }
        } else if is_high && !was_high {
            if self.is_up() || self.is_calling() || self.state == State::Ringing {
                self.carrier = Carrier::RaisedForCall;
            } else {
                self.carrier = Carrier::High;
                self.enter(State::Unknown);
            }
        }
        None
    }

    pub fn handle_received(&mut self, now: Duration, byte: u8) -> Option<ModemEvent> {
        self.lost_at = None;
        let line = self.received.push(byte)?;
        if self.is_up() { self.read_in_call(now, &line) } else { self.read_outside_call(&line) }
    }

    fn read_in_call(&mut self, now: Duration, line: &str) -> Option<ModemEvent> {
        let word = ResultCode::from_word(line);
        let code = match word {
            None if self.speaks_digits => ResultCode::from_digits(line)?,
            word => word?,
        };
        let event = match code {
            ResultCode::Ok | ResultCode::NoCarrier if self.pending == Some(AtCommand::HangUp) => {
                ModemEvent::HungUp
            }
            ResultCode::NoCarrier if self.carrier == Carrier::RaisedForCall => return None,
            ResultCode::NoCarrier if word.is_some() => ModemEvent::Lost,
            ResultCode::NoCarrier => {
                self.lost_at = Some(now + SILENCE_AFTER_DIGIT);
                return None;
            }
            _ => return None,
        };
        self.end();
        Some(event)
    }

    fn read_outside_call(&mut self, line: &str) -> Option<ModemEvent> {
        let expects_digits = self.pending.is_some() || self.speaks_digits;
        let digits = if expects_digits { ResultCode::from_digits(line) } else { None };
        let code = match ResultCode::from_word(line).or(digits) {
            None if self.is_calling() && line.starts_with("CONNECT ") => ResultCode::Connect,
            code => code?,
        };
        if code == ResultCode::NoCarrier && self.state == State::Unknown && self.pending.is_none() {
            self.end();
            return Some(ModemEvent::Lost);
        }
        self.speaks_digits = digits.is_some();
        match code {
            ResultCode::Ring => self.enter(State::Ringing),
            ResultCode::Connect => {
                let incoming = match self.pending {
                    Some(command) => command == AtCommand::Answer,
                    None => self.state == State::Ringing,
                };
                self.assume_up();
                return Some(ModemEvent::Connected { incoming });
            }
            _ => {
                self.pending = None;
                self.enter(State::OnHook);
            }
        }
        Some(ModemEvent::Said(code))
    }

    fn is_calling(&self) -> bool {
        matches!(self.pending, Some(AtCommand::Dial | AtCommand::Answer))
    }

    fn enter(&mut self, state: State) {
        if state != self.state {
            log::debug!("call: {:?} -> {state:?}", self.state);
            self.state = state;
        }
    }
}
