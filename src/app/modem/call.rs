//! Whether a call is up, from what the modem says and from its carrier signal.
//!
//! It only listens, so it knows as much of a call dialed by hand as of one that we dialed.

use std::time::Duration;

use super::codes::{Code, Order, ShortLine};

/// A service can send a lone `3` too, but not the silence of a modem that has just hung up.
const SILENCE_AFTER_DIGIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// A result code, outside a call.
    Said(Code),
    Connected,
    /// The user typed ATH.
    HungUp,
    Lost,
}

#[derive(Debug, Default)]
pub struct Call {
    heard: ShortLine,
    typed: ShortLine,
    /// The last command that the modem has yet to answer.
    asked: Option<Asked>,
    speaks_digits: bool,
    is_up: bool,
    carrier: bool,
    /// Some modems never raise DCD, and some never drop it. One that raised it for this call is
    /// believed over any NO CARRIER in the text.
    carrier_rose: bool,
    lost_at: Option<Duration>,
    /// Otherwise someone may be there without a CONNECT: on a cable, or with `/P`.
    is_known: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Asked {
    Order(Order),
    Other,
}

impl Call {
    pub fn is_up(&self) -> bool {
        self.is_up
    }

    pub fn end(&mut self) {
        (self.is_up, self.carrier_rose, self.asked, self.lost_at) = (false, false, None, None);
        self.is_known = true;
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.lost_at
    }

    pub fn advance(&mut self, now: Duration) -> Option<News> {
        self.lost_at.take_if(|at| *at <= now).map(|_| self.finish(News::Lost))
    }

    /// Returns the command that this byte ends, if it dials.
    pub fn sent(&mut self, byte: u8) -> Option<String> {
        let line = self.typed.push(byte)?;
        let is_at = line.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("AT"));
        self.asked = Order::typed(&line).map(Asked::Order).or(is_at.then_some(Asked::Other));
        (!self.is_up && self.asked == Some(Asked::Order(Order::Dial))).then_some(line)
    }

    pub fn carrier(&mut self, carrier: bool) -> Option<News> {
        match (std::mem::replace(&mut self.carrier, carrier), carrier) {
            (true, false) if self.is_up || !self.is_known => return Some(self.finish(News::Lost)),
            (true, false) => self.carrier_rose = false,
            (false, true) if self.is_up || self.is_calling() => self.carrier_rose = true,
            (false, true) => self.is_known = false,
            _ => {}
        }
        None
    }

    pub fn heard(&mut self, now: Duration, byte: u8) -> Option<News> {
        self.lost_at = None;
        let line = self.heard.push(byte)?;
        let digits = Code::from_digits(&line);
        if self.is_up {
            let word = Code::from_word(&line);
            let digits = digits.filter(|_| self.speaks_digits);
            return match word.or(digits)? {
                Code::Ok | Code::NoCarrier if self.asked == Some(Asked::Order(Order::HangUp)) => {
                    Some(self.finish(News::HungUp))
                }
                Code::NoCarrier if self.carrier_rose => None,
                Code::NoCarrier if word.is_some() => Some(self.finish(News::Lost)),
                Code::NoCarrier => {
                    self.lost_at = Some(now + SILENCE_AFTER_DIGIT);
                    None
                }
                _ => None,
            };
        }
        let digits = digits.filter(|_| self.asked.is_some() || self.speaks_digits);
        let any_connect = self.is_calling() && line.starts_with("CONNECT ");
        let code = Code::from_word(&line).or(digits).or(any_connect.then_some(Code::Connect))?;
        if code == Code::NoCarrier && !self.is_known && self.asked.is_none() {
            return Some(self.finish(News::Lost));
        }
        (self.speaks_digits, self.is_known) = (digits.is_some(), true);
        if code != Code::Ring {
            self.asked = None;
        }
        self.is_up = code == Code::Connect;
        Some(if self.is_up { News::Connected } else { News::Said(code) })
    }

    pub fn is_calling(&self) -> bool {
        matches!(self.asked, Some(Asked::Order(Order::Dial | Order::Answer)))
    }

    fn finish(&mut self, news: News) -> News {
        self.end();
        news
    }
}
