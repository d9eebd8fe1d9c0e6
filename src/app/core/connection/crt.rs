//! This terminal shows the line on the CRT side.

use std::time::Duration;

use super::{
    decoder::Decoder,
    music::MusicQueue,
    options::{LineOptions, Playing},
};
use crate::{
    ansi::{MusicNote, Response, Terminal, TerminalOptions},
    conference::{Charset, holds_command},
};

/// Music comes in one piece. After this long a pause, `ESC [ M` has only deleted a line.
const MUSIC_PAUSE: Duration = Duration::from_millis(300);
/// This is more than the word that begins a command.
const WATCHED_BYTES: usize = 8;

/// This keeps commands off the screen while they are secret, and leaves no empty row for them.
#[derive(Debug)]
enum Censor {
    Off,
    /// These are the last few characters.
    Watching(String),
    InCommand,
    AfterCommand,
}

#[derive(Debug)]
pub struct Crt {
    terminal: Terminal,
    decoder: Decoder,
    charset: Charset,
    music: MusicQueue,
    received_at: Duration,
    censor: Censor,
}

impl Crt {
    pub fn new(options: &LineOptions) -> Self {
        Self {
            terminal: Terminal::new(options.terminal_rows),
            decoder: Decoder::default(),
            charset: Charset::Cp437,
            music: MusicQueue::default(),
            received_at: Duration::ZERO,
            censor: Censor::Off,
        }
    }

    pub fn configure(&mut self, options: &LineOptions, charset: Charset) {
        self.charset = charset;
        match (&self.censor, options.playing) {
            (Censor::Off, Playing::InSecret) => self.censor = Censor::Watching(String::new()),
            (_, Playing::InSecret) => {}
            _ => self.censor = Censor::Off,
        }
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
        let character = self.decoder.push(self.charset, byte)?;
        if self.is_censored(character) {
            return None;
        }
        match self.terminal.receive(character)? {
            Response::Music(notes) => {
                self.music.add(notes);
                None
            }
            response => Some(response),
        }
    }

    fn is_censored(&mut self, character: char) -> bool {
        let ends_line = matches!(character, '\r' | '\n' | '\0');
        match &mut self.censor {
            Censor::Off => return false,
            Censor::Watching(last) => {
                last.push(character);
                if !holds_command(last) {
                    last.drain(
                        ..last.floor_char_boundary(last.len().saturating_sub(WATCHED_BYTES)),
                    );
                    return false;
                }
                self.terminal.erase_row();
                self.censor = Censor::InCommand;
            }
            Censor::InCommand if ends_line => self.censor = Censor::AfterCommand,
            Censor::AfterCommand if !ends_line => {
                self.censor = Censor::Watching(character.into());
                return false;
            }
            Censor::InCommand | Censor::AfterCommand => {}
        }
        true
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
