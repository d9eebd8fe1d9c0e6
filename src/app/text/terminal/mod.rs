//! This is a stranger's terminal at the far end of a line. Bytes come in and become typed lines,
//! and replies go out as bytes. All the limits on what a stranger can type are kept here.

mod display;
mod grid;
mod keyboard;
mod layout;
mod transmitter;

use std::{collections::VecDeque, mem, time::Duration};

use self::{
    display::GuestDisplay,
    keyboard::{GuestKey, Keyboard},
    transmitter::Transmitter,
};
pub use self::{keyboard::Wire, layout::Style};
use super::{reply::Reply, view::GameView, vocabulary};
use crate::conference::Charset;

/// Each line fits 40 columns.
pub const HELP: &str = "\
ansi, color, vt100, plain   the board
echo off      if you see letters twice";

const MAX_LINE_CHARS: usize = 200;
/// Keys beyond this many are a flood, and all that waits is thrown away.
const MAX_WAITING_KEYS: usize = 4096;
/// Keys wait while this many bytes have yet to be sent, so that replies cannot pile up.
const MAX_BACKLOG_BYTES: usize = 4096;
/// This many lines are read at once, and after them one in each `LINE_TIME`.
const BURST_LINES: u32 = 20;
const LINE_TIME: Duration = Duration::from_millis(100);

/// These ask for the device's attributes (ECMA-48, 8.3.24), for the screen's size as BBSes do, and
/// for the cursor's position (8.3.35). The blanks wipe them off a terminal that has printed them.
const PROBE: &[u8] = b"\x1B[c\x1B[255n\x1B[6n\r              \r";
/// Only a program that is made for BBSes tells its size, which it does as a cursor in this column.
const PC_COLUMNS: usize = 80;

#[derive(Debug)]
pub struct CallerTerminal {
    keyboard: Keyboard,
    waiting: VecDeque<GuestKey>,
    /// It holds one character more than a line may have, if the line is too long.
    typed: String,
    echoes: bool,
    probe: Probe,
    /// Code page 437 can reach the terminal.
    has_eight_bits: bool,
    /// The last line was empty, and was typed under the board.
    was_blank: bool,
    /// The lines that were read so far have used up the allowance until then.
    allowance_used_until: Duration,
    display: GuestDisplay,
    replies: Vec<Reply>,
    transmitter: Transmitter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Probe {
    None,
    Awaited,
    /// The terminal says that it is one of DEC's, and has yet to report its cursor.
    MayBeDec,
}

impl CallerTerminal {
    pub fn new(wire: Wire, style: Style) -> Self {
        let mut transmitter = Transmitter::default();
        Self {
            keyboard: Keyboard::new(wire, &mut transmitter),
            waiting: VecDeque::new(),
            typed: String::new(),
            echoes: true,
            probe: Probe::None,
            has_eight_bits: true,
            was_blank: false,
            allowance_used_until: Duration::ZERO,
            display: GuestDisplay::new(style),
            replies: Vec::new(),
            transmitter,
        }
    }

    /// Asks the terminal what it is. It counts as a plain one until it answers.
    pub fn probe(&mut self, line: Charset) {
        self.has_eight_bits = line != Charset::Ascii;
        self.keyboard.take_parity();
        self.display = GuestDisplay::new(Style::Plain);
        self.echoes = true;
        self.transmitter.queue(PROBE);
        self.probe = Probe::Awaited;
    }

    pub fn receive(&mut self, now: Duration, bytes: &[u8]) {
        for key in self.keyboard.read(bytes, &mut self.transmitter) {
            match (key, self.probe) {
                (GuestKey::Xoff, _) => self.transmitter.stop(now),
                (GuestKey::Xon, _) => self.transmitter.go_on(),
                (GuestKey::DecAttributes | GuestKey::CursorReport { .. }, Probe::None) => {}
                (GuestKey::DecAttributes, _) => self.probe = Probe::MayBeDec,
                (GuestKey::CursorReport { column }, _) => self.end_probe(column),
                _ if self.waiting.len() < MAX_WAITING_KEYS => self.waiting.push_back(key),
                _ => {
                    self.waiting.clear();
                    // The next key is in the middle of some line, which must not be read.
                    self.typed = " ".repeat(MAX_LINE_CHARS + 1);
                    self.tell([Reply::line("Too much at once. It was ignored.")]);
                }
            }
        }
    }

    /// Returns the next line, which has no control characters. Call `refresh` after each.
    pub fn poll_line(&mut self, now: Duration) -> Option<String> {
        while self.next_key_at().is_some_and(|due| due <= now) {
            let is_too_long = self.typed.chars().count() > MAX_LINE_CHARS;
            match self.waiting.pop_front()? {
                GuestKey::Enter => return Some(self.end_line(now, is_too_long)),
                GuestKey::EraseLine => self.typed.clear(),
                _ if is_too_long => {}
                GuestKey::Erase => _ = self.typed.pop(),
                // Our own modem would take the echo of +++ for its escape.
                GuestKey::Char('+') if self.typed.ends_with('+') => {}
                GuestKey::Char(next) => self.typed.push(next),
                GuestKey::Xon
                | GuestKey::Xoff
                | GuestKey::DecAttributes
                | GuestKey::CursorReport { .. } => {}
            }
        }
        None
    }

    /// Carries out a line that is about the terminal itself, and says whether it was one.
    pub fn obey(&mut self, line: &str, has_board: bool) -> bool {
        let (word, rest) = vocabulary::split(line);
        let style = match (word.as_str(), rest.to_lowercase().as_str()) {
            ("echo", setting @ ("on" | "off")) => {
                self.echoes = setting == "on";
                self.tell([Reply::Line(format!("Echo is {setting}."))]);
                return true;
            }
            ("ansi", "") => Style::Ansi,
            ("color" | "colour", "") => Style::Color,
            ("vt100", "") => Style::Vt100,
            ("plain", "") => Style::Plain,
            _ => return false,
        };
        self.set_style(style);
        self.tell([if has_board { Reply::Board } else { Reply::line("The board will be so.") }]);
        if style == Style::Ansi {
            self.tell([Reply::line("If it looks wrong, type COLOR.")]);
        }
        true
    }

    pub fn tell(&mut self, replies: impl IntoIterator<Item = Reply>) {
        self.replies.extend(replies);
    }

    /// Brings the screen up to date. Without a prompt, typed keys are not shown.
    pub fn refresh(&mut self, view: Option<&GameView>, prompt: &str) {
        self.display.set_prompt(prompt);
        let (replies, echo) = (mem::take(&mut self.replies), self.echo());
        self.display.update(&replies, view, &echo);
        self.transmitter.queue(&self.display.take_output());
    }

    /// Returns what the line can take now, if each byte takes it that long.
    pub fn poll_bytes(&mut self, now: Duration, character_time: Duration) -> Vec<u8> {
        self.transmitter.poll(now, character_time)
    }

    /// Returns all that has yet to be sent, because the call is ending.
    pub fn take_unsent(&mut self) -> Vec<u8> {
        self.transmitter.take_all()
    }

    pub fn has_unsent(&self) -> bool {
        self.transmitter.backlog() > 0
    }

    pub fn has_waiting_keys(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Returns when `poll_line` next has a key to take.
    pub fn next_key_at(&self) -> Option<Duration> {
        if self.waiting.is_empty() || self.transmitter.backlog() >= MAX_BACKLOG_BYTES {
            return None;
        }
        Some(self.allowance_used_until.saturating_sub(LINE_TIME * BURST_LINES))
    }

    /// Returns when `poll_bytes` next has something to give.
    pub fn next_bytes_at(&self) -> Option<Duration> {
        self.transmitter.deadline()
    }

    fn echo(&self) -> String {
        let is_shown = self.echoes && !self.typed.trim().is_empty();
        if is_shown { self.display.charset().fit(&self.typed) } else { String::new() }
    }

    fn end_line(&mut self, now: Duration, is_too_long: bool) -> String {
        self.allowance_used_until = self.allowance_used_until.max(now) + LINE_TIME;
        self.answer_blank_line(self.typed.is_empty() && self.display.shows_board());
        self.display.end_line(&self.echo(), self.echoes);
        let line = mem::take(&mut self.typed);
        if is_too_long {
            self.tell([Reply::Line(format!("A line may have {MAX_LINE_CHARS} characters."))]);
            return String::new();
        }
        Charset::Utf8.fit(&line).trim().to_owned()
    }

    /// A cable does not tell when its terminal has been restarted, and has lost the picture.
    fn answer_blank_line(&mut self, is_blank: bool) {
        if is_blank && self.was_blank {
            self.tell([Reply::Board]);
        } else if is_blank {
            self.tell([Reply::line("Press Enter again to draw the board afresh.")]);
        }
        self.was_blank = is_blank && !self.was_blank;
    }

    fn end_probe(&mut self, column: usize) {
        // A terminal that sends parity cannot take an eighth bit either.
        self.has_eight_bits &= !self.keyboard.take_parity();
        let is_dec = self.probe == Probe::MayBeDec && column < PC_COLUMNS;
        self.set_style(if is_dec { Style::Vt100 } else { Style::Ansi });
    }

    fn set_style(&mut self, wanted: Style) {
        let style =
            if wanted == Style::Ansi && !self.has_eight_bits { Style::Color } else { wanted };
        log::debug!("terminal: {style:?}");
        self.probe = Probe::None;
        self.display.set_style(style);
    }
}
