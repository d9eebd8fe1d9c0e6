//! The terminal that shows the line on the CRT side.

use std::time::Duration;

use super::{decoder::Decoder, options::LineOptions};
use crate::{
    ansi::{Response, Terminal, TerminalOptions},
    conference::Charset,
};

/// Music comes in one piece. After this long a pause, `ESC [ M` has only deleted a line.
const MUSIC_PAUSE: Duration = Duration::from_millis(300);

#[derive(Debug)]
pub struct Crt {
    terminal: Terminal,
    decoder: Decoder,
    charset: Charset,
    received_at: Duration,
}

impl Crt {
    pub fn new(options: &LineOptions) -> Self {
        Self {
            terminal: Terminal::new(options.terminal_rows),
            decoder: Decoder::default(),
            charset: Charset::Cp437,
            received_at: Duration::ZERO,
        }
    }

    pub fn configure(&mut self, options: &LineOptions, charset: Charset) {
        self.charset = charset;
        self.terminal.set_options(TerminalOptions {
            rows: options.terminal_rows,
            has_status_row: false,
            shows_controls: charset == Charset::Cp437,
            suppresses_blank_lines: options.suppress_blank_lines,
        });
    }

    pub fn terminal(&self) -> &Terminal {
        &self.terminal
    }

    pub fn terminal_mut(&mut self) -> &mut Terminal {
        &mut self.terminal
    }

    pub fn receive(&mut self, now: Duration, byte: u8) -> Option<Response> {
        self.received_at = now;
        self.terminal.receive(self.decoder.push(self.charset, byte)?)
    }

    pub fn advance(&mut self, now: Duration) {
        if now >= self.received_at + MUSIC_PAUSE {
            self.terminal.decide();
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.terminal.is_undecided().then_some(self.received_at + MUSIC_PAUSE)
    }
}
