//! This module says how a chess clock reads and looks.

use std::time::Duration;

use super::Style;
use crate::{chess::Color, play::Clocks};

/// Below this a clock shows tenths.
const LAST_SECONDS: Duration = Duration::from_secs(10);

pub fn clock_style(clocks: &Clocks, color: Color) -> Style {
    let left = clocks.left[color];
    if clocks.running != Some(color) {
        Style::Plain
    } else if left <= clocks.low_mark() {
        Style::Alarm
    } else {
        Style::Chosen
    }
}

/// Rounds up, so that it reads zero only when the flag has fallen.
pub fn clock_face(left: Duration) -> String {
    let (tenths, seconds) = (left.as_millis().div_ceil(100), left.as_millis().div_ceil(1000));
    match seconds {
        _ if tenths < LAST_SECONDS.as_millis() / 100 => {
            format!("0:0{}.{}", tenths / 10, tenths % 10)
        }
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

pub fn until_clock_changes(left: Duration) -> Option<Duration> {
    let step = if left <= LAST_SECONDS { 100 } else { 1000 };
    let milliseconds = (left.as_millis() as u64).checked_sub(1)?;
    Some(Duration::from_millis(milliseconds % step + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_reads_zero_only_when_it_has_run_out() {
        let faces = [0, 1, 9_900, 9_901, 299_001, 3_600_000]
            .map(|ms| clock_face(Duration::from_millis(ms)));
        assert_eq!(faces, ["0:00.0", "0:00.1", "0:09.9", "0:10", "5:00", "1:00:00"]);
    }
}
