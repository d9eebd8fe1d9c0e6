//! This terminal shows the line on the CRT side.

use std::time::Duration;

use super::{decoder::Decoder, music::MusicQueue, options::LineOptions};
use crate::{
    ansi::{MusicNote, Response, Terminal, TerminalOptions},
    conference::Charset,
};

/// Music comes in one piece. After this long a pause, `ESC [ M` has only deleted a line.
const MUSIC_PAUSE: Duration = Duration::from_millis(300);

#[derive(Debug)]
pub struct Crt {
    terminal: Terminal,
    decoder: Decoder,
    charset: Charset,
    music: MusicQueue,
    received_at: Duration,
}

impl Crt {
    pub fn new(options: &LineOptions) -> Self {
        Self {
            terminal: Terminal::new(options.terminal_rows),
            decoder: Decoder::default(),
            charset: Charset::Cp437,
            music: MusicQueue::default(),
            received_at: Duration::ZERO,
        }
    }

    pub fn configure(&mut self, options: &LineOptions, charset: Charset) {
        self.charset = charset;
        self.terminal.set_options(TerminalOptions {
            rows: options.terminal_rows,
            has_status_row: options.terminal_has_status_row,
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

    /// Music is queued here, and is never the response.
    pub fn receive(&mut self, now: Duration, byte: u8) -> Option<Response> {
        self.received_at = now;
        match self.terminal.receive(self.decoder.push(self.charset, byte)?)? {
            Response::Music(notes) => {
                self.music.add(notes);
                None
            }
            response => Some(response),
        }
    }

    pub fn stop_music(&mut self) {
        self.music.stop();
    }

    /// Returns the notes that the speaker should get now. Behind the board there is no music.
    pub fn advance(&mut self, now: Duration, options: &LineOptions) -> Option<Vec<MusicNote>> {
        if now >= self.received_at + MUSIC_PAUSE {
            self.terminal.decide();
        }
        if !options.terminal_is_shown {
            self.music.stop();
        }
        self.music.poll(now, options.timer)
    }

    pub fn deadline(&self) -> Option<Duration> {
        let pause = self.terminal.is_undecided().then_some(self.received_at + MUSIC_PAUSE);
        pause.into_iter().chain(self.music.deadline()).min()
    }
}
