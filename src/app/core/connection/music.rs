//! This module hands ANSI music to the speaker a little at a time, so that a long tune can be
//! stopped.

use std::{collections::VecDeque, time::Duration};

use crate::{ansi::MusicNote, pc::timer::MillisecondLoop};

/// Beyond this many waiting notes and rests, music is dropped.
const MAX_NOTES: usize = 4096;
/// The speaker is given about this much at once.
const PORTION: Duration = Duration::from_millis(500);
/// It gets the next portion this long before it would fall silent.
const LEAD: Duration = Duration::from_millis(150);

#[derive(Debug, Default)]
pub struct MusicQueue {
    notes: VecDeque<MusicNote>,
    sounds_until: Duration,
}

impl MusicQueue {
    pub fn add(&mut self, notes: Vec<MusicNote>) {
        let room = MAX_NOTES - self.notes.len();
        self.notes.extend(notes.into_iter().take(room));
    }

    pub fn stop(&mut self) {
        self.notes.clear();
    }

    pub fn poll(&mut self, now: Duration, timer: MillisecondLoop) -> Option<Vec<MusicNote>> {
        if self.deadline()? > now {
            return None;
        }
        self.sounds_until = self.sounds_until.max(now);
        let mut portion = Vec::new();
        while self.sounds_until < now + PORTION
            && let Some(note) = self.notes.pop_front()
        {
            self.sounds_until += timer.delay(note.1);
            portion.push(note);
        }
        Some(portion)
    }

    pub fn deadline(&self) -> Option<Duration> {
        (!self.notes.is_empty()).then_some(self.sounds_until.saturating_sub(LEAD))
    }
}
