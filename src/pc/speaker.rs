//! The PC speaker sounds a square wave from timer channel 2, gated by port 61h.

use std::time::Duration;

use super::timer::MillisecondLoop;

/// This is the 8253's input clock.
const TIMER_HZ: f64 = 1_193_182.0;
/// A flood of bells must not queue minutes of sound.
const MAX_BACKLOG: Duration = Duration::from_secs(1);

/// A note is a pitch in hertz, or 0 for a rest, and its length in emulated milliseconds.
pub type Note = (u16, u32);

/// A tone is a stretch of time with the timer and the gate left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    /// It is `None` while the gate is closed.
    pub divisor: Option<u16>,
    pub length: Duration,
}

impl Tone {
    pub fn hertz(self) -> Option<f64> {
        self.divisor.map(|divisor| TIMER_HZ / f64::from(divisor))
    }
}

#[derive(Debug, Default)]
pub struct PcSpeaker {
    queued: Vec<Tone>,
    busy_until: Duration,
}

impl PcSpeaker {
    /// Plays the notes after those that are still sounding.
    pub fn play(&mut self, now: Duration, timer: MillisecondLoop, notes: &[Note]) {
        if self.busy_until > now + MAX_BACKLOG {
            return;
        }
        for &(hertz, milliseconds) in notes {
            let divisor = (hertz > 0).then(|| (TIMER_HZ / f64::from(hertz)).round() as u16);
            let length = timer.delay(milliseconds);
            self.busy_until = self.busy_until.max(now) + length;
            self.queued.push(Tone { divisor, length });
        }
    }

    /// Returns what the host has yet to sound.
    pub fn take_tones(&mut self) -> Vec<Tone> {
        std::mem::take(&mut self.queued)
    }
}
