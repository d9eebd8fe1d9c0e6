//! This module keeps what has come in since a script's last `wait` matched.

use std::time::Duration;

use memchr::memmem;

use crate::{
    ansi::{AnsiToken, Parser},
    app::core::tail::Tail,
};

/// A script that never waits must not hoard the whole conference.
const KEPT_BYTES: usize = 256 << 10;

#[derive(Debug)]
pub struct Arrivals {
    heard: Tail,
    /// No match begins before this, so a flood is searched once.
    searched: usize,
    last_heard: Duration,
    parser: Parser,
}

pub enum Search {
    Found,
    /// The text is there, but its line may go on until then.
    Settling(Duration),
    Missing,
}

impl Arrivals {
    pub fn new() -> Self {
        let heard = Tail::new(KEPT_BYTES);
        Self { heard, searched: 0, last_heard: Duration::ZERO, parser: Parser::default() }
    }

    pub fn extend(&mut self, now: Duration, bytes: &[u8]) {
        self.last_heard = now;
        for &byte in bytes {
            // A prompt reads the same however it is coloured.
            if let Some(AnsiToken::Print(_) | AnsiToken::Control(_)) = self.parser.push(byte.into())
            {
                self.searched = self.searched.saturating_sub(self.heard.push(byte));
            }
        }
    }

    /// Finds the text once its line has ended, or has been silent for `pause`.
    pub fn take(&mut self, now: Duration, text: &[u8], pause: Duration) -> Search {
        let bytes = self.heard.bytes();
        let Some(start) = memmem::find(&bytes[self.searched..], text) else {
            self.searched = bytes.len().saturating_sub(text.len());
            return Search::Missing;
        };
        self.searched += start;
        let end = self.searched + text.len();
        let line_ended = memchr::memchr2(b'\r', b'\n', &bytes[end..]).is_some();
        if !line_ended && now < self.last_heard + pause {
            return Search::Settling(self.last_heard + pause);
        }
        self.heard.forget(end);
        self.searched = 0;
        Search::Found
    }
}
