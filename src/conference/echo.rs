//! This module tells our own lines, come back, from those of a peer who has our ID and says the
//! same.
//!
//! The two look alike, so a command that repeats one of ours is held while a line with a random
//! number goes out. Only an echo returns that.

use std::{collections::VecDeque, time::Duration};

use super::Line;

const PROBE: &str = "line test ";
/// A line can come back this long after it has left.
const RETURN_TIME: Duration = Duration::from_secs(10);
/// A finding that there is no echo is trusted for this long.
const TRUST_TIME: Duration = Duration::from_secs(60);
const MAX_REMEMBERED: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Theirs,
    Ours,
    /// Our test line is back: the line echoes.
    Proven,
    /// It is another copy's test line, which is not for the screen.
    TheirProbe,
    /// It repeats a line of ours, and nothing says whose it is.
    Unsure,
}

#[derive(Debug, Default)]
pub struct Echo {
    /// These lines may yet come back, each until its time.
    sent: VecDeque<(String, Duration)>,
    echoing: bool,
    trusted_until: Duration,
    probe: Option<String>,
    held: Vec<Line>,
    held_until: Option<Duration>,
}

impl Echo {
    pub fn note_sent(&mut self, line: &str, gone_at: Duration) {
        if self.sent.len() == MAX_REMEMBERED {
            self.sent.pop_front();
        }
        self.sent.push_back((line.trim().to_owned(), gone_at + RETURN_TIME));
    }

    /// Says whether the line, perhaps behind a prompt, is one that we have just sent.
    pub fn repeats(&self, now: Duration, line: &str) -> bool {
        self.before_repeat(now, line).is_some()
    }

    /// Returns what stands before the line of ours that this one repeats.
    pub fn before_repeat<'a>(&self, now: Duration, line: &'a str) -> Option<&'a str> {
        let (sent, _) =
            self.sent.iter().find(|(sent, until)| *until > now && ends_with_words(line, sent))?;
        line.trim_end().strip_suffix(sent.as_str())
    }

    /// Judges a line that arrives on a direct link.
    pub fn judge(&mut self, now: Duration, line: &str) -> Verdict {
        while self.sent.pop_front_if(|(_, until)| *until <= now).is_some() {
            self.echoing = false;
        }
        let repeated = self.sent.iter().position(|(sent, _)| ends_with_words(line, sent));
        if let Some(index) = repeated {
            self.sent.remove(index);
        }
        if self.probe.as_ref().is_some_and(|probe| ends_with_words(line, probe)) {
            self.confirm();
            Verdict::Proven
        } else if is_probe(line) {
            // Only a peer says another number, so what is held can go at once.
            if self.held_until.is_some() {
                self.held_until = Some(now);
            }
            Verdict::TheirProbe
        } else if repeated.is_some() && self.echoing {
            Verdict::Ours
        } else if repeated.is_some() && now >= self.trusted_until {
            Verdict::Unsure
        } else {
            Verdict::Theirs
        }
    }

    /// From now on, repeats of our lines are ours.
    pub fn confirm(&mut self) {
        *self = Self { sent: std::mem::take(&mut self.sent), echoing: true, ..Self::default() };
    }

    /// Keeps a line back. Gives the test line to send, unless one is out already.
    pub fn hold(
        &mut self,
        line: &Line,
        until: Duration,
        rng: &mut fastrand::Rng,
    ) -> Option<String> {
        if self.held.len() < MAX_REMEMBERED {
            self.held.push(line.clone());
        }
        if self.held_until.is_some() {
            return None;
        }
        self.held_until = Some(until);
        self.probe = Some(format!("{PROBE}{:06}", rng.u32(..1_000_000)));
        self.probe.clone()
    }

    /// Returns the held lines, once they have turned out to be a peer's.
    pub fn release(&mut self, now: Duration) -> Vec<Line> {
        if self.held_until.take_if(|until| *until <= now).is_none() {
            return Vec::new();
        }
        self.trusted_until = now + TRUST_TIME;
        std::mem::take(&mut self.held)
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.held_until
    }
}

fn ends_with_words(line: &str, words: &str) -> bool {
    line.trim_end()
        .strip_suffix(words)
        .is_some_and(|before| !before.ends_with(char::is_alphanumeric))
}

fn is_probe(line: &str) -> bool {
    let number = line.rsplit_once(") ").and_then(|(_, said)| said.strip_prefix(PROBE));
    number
        .is_some_and(|number| number.len() == 6 && number.bytes().all(|byte| byte.is_ascii_digit()))
}
