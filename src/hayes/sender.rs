//! This module sends text that has pauses in it.

use std::{collections::VecDeque, time::Duration};

use crate::settings::macros::MacroPart;

/// A pause counts from when the last character has left the UART, or a guard time would be short.
#[derive(Debug, Default)]
pub struct CommandSender {
    pieces: VecDeque<MacroPart>,
    paused_until: Option<Duration>,
}

impl CommandSender {
    pub fn queue(&mut self, pieces: impl IntoIterator<Item = MacroPart>) {
        self.pieces.extend(pieces);
    }

    pub fn is_done(&self) -> bool {
        self.pieces.is_empty() && self.paused_until.is_none()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.paused_until
    }

    /// Returns the next text that is due. `drained` says that the UART has sent all it was given.
    pub fn poll(&mut self, now: Duration, drained: bool) -> Option<String> {
        while self.paused_until.is_none_or(|until| until <= now) {
            self.paused_until = None;
            if !drained && matches!(self.pieces.front(), Some(MacroPart::Pause(_))) {
                return None;
            }
            match self.pieces.pop_front()? {
                MacroPart::Text(text) => return Some(text),
                MacroPart::Pause(pause) => self.paused_until = Some(now + pause),
            }
        }
        None
    }
}
