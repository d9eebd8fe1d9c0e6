//! This is the chess clock.

use std::{fmt, str::FromStr, time::Duration};

use crate::chess::{ByColor, Color};

const MAX_MINUTES: f64 = 1440.0;
const MAX_INCREMENT: f64 = 3600.0;
const LONGEST_WARNING: Duration = Duration::from_secs(20);

/// It reads and displays as minutes and the seconds added a move: `5+3`. It is kept in tenths of a
/// second. Only a server's may have a base of zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "give the clock as 5+3: up to {MAX_MINUTES} minutes, and up to {MAX_INCREMENT} seconds added a move"
)]
pub struct TimeControlError;

impl TimeControl {
    /// This is offered in a lobby if the user has chosen no clock. It leaves a newcomer time to think.
    pub const USUAL: Self =
        Self { base: Duration::from_secs(600), increment: Duration::from_secs(5) };

    /// Returns the value of PGN's TimeControl tag, which counts seconds: `300+3`.
    pub fn to_pgn(self) -> String {
        let [base, increment] = [self.base, self.increment].map(|time| time.as_secs_f64());
        if self.increment.is_zero() { base.to_string() } else { format!("{base}+{increment}") }
    }
}

impl From<(Duration, Duration)> for TimeControl {
    fn from((base, increment): (Duration, Duration)) -> Self {
        Self { base, increment }
    }
}

impl From<TimeControl> for (Duration, Duration) {
    fn from(control: TimeControl) -> Self {
        (control.base, control.increment)
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let read = |text: &str, most: f64, seconds: f64| {
            let value: f64 = text.trim().replace(',', ".").parse().map_err(|_| TimeControlError)?;
            if !(0.0..=most).contains(&value) {
                return Err(TimeControlError);
            }
            let tenths = (value * seconds * 10.0).round() as u64;
            Ok(Duration::from_millis(tenths * 100))
        };
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let base = read(minutes, MAX_MINUTES, 60.0)?;
        let increment = read(seconds, MAX_INCREMENT, 1.0)?;
        if base.is_zero() { Err(TimeControlError) } else { Ok(Self { base, increment }) }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Three decimals of a minute tell tenths of a second apart.
        let minutes = (self.base.as_secs_f64() / 60.0 * 1000.0).round() / 1000.0;
        write!(f, "{minutes}+{}", self.increment.as_millis() as f64 / 1000.0)
    }
}

/// These are both clocks at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    pub control: TimeControl,
    pub left: ByColor<Duration>,
    pub running: Option<Color>,
    read_at: Duration,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        let left = ByColor::new_with(|_| control.base);
        Self { control, left, running: None, read_at: Duration::ZERO }
    }

    /// Returns the clocks as a server has just reported them.
    pub fn reading(
        now: Duration,
        control: TimeControl,
        left: ByColor<Duration>,
        running: Option<Color>,
    ) -> Self {
        Self { control, left, running, read_at: now }
    }

    /// Returns the same clocks, read later.
    pub fn at(mut self, now: Duration) -> Self {
        if let Some(color) = self.running {
            self.left[color] = self.left[color].saturating_sub(now.saturating_sub(self.read_at));
        }
        Self { read_at: now, ..self }
    }

    /// Returns the clocks as they are stored: to the millisecond, and with no tie to this run's
    /// time.
    pub fn stopped(self) -> Self {
        let left = self.left.map(|left| Duration::from_millis(left.as_millis() as u64));
        Self { left, ..Self::new(self.control) }
    }

    /// Ends a move.
    pub fn press(&mut self, color: Color) {
        self.left[color] = self.centiseconds(color).saturating_add(self.control.increment);
    }

    /// Returns a side's time, cut to what the line carries.
    pub fn centiseconds(&self, color: Color) -> Duration {
        Duration::from_millis(self.left[color].as_millis() as u64 / 10 * 10)
    }

    /// Returns when the running clock will show `left`.
    pub fn when_down_to(&self, left: Duration) -> Option<Duration> {
        self.read_at.checked_add(self.left[self.running?].saturating_sub(left))
    }

    /// A player with this little time is warned.
    pub fn low_mark(&self) -> Duration {
        (self.control.base / 4).min(LONGEST_WARNING)
    }
}
