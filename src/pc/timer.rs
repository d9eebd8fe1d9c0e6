//! The millisecond loop is CCHESS's delay, counted in `LOOP` instructions.

use std::time::Duration;

/// An 8088 takes this many cycles for one `LOOP`. It fits both of the manual's values (section XII).
const CYCLES_PER_LOOP: f64 = 18.4;
/// By section XII, a smaller value asks the program to find the right one.
const CALIBRATE_BELOW: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MillisecondLoop {
    millisecond: Duration,
}

impl MillisecondLoop {
    /// Returns the loop value that makes a true millisecond.
    fn calibrate(cpu_mhz: f64) -> u32 {
        (cpu_mhz * 1000.0 / CYCLES_PER_LOOP).round() as u32
    }

    pub fn new(loop_value: u32, cpu_mhz: f64) -> Self {
        let loops =
            if loop_value < CALIBRATE_BELOW { Self::calibrate(cpu_mhz) } else { loop_value };
        let seconds = f64::from(loops) * CYCLES_PER_LOOP / (cpu_mhz * 1e6);
        Self {
            millisecond: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::from_millis(1)),
        }
    }

    /// Returns the real time that this many emulated milliseconds take.
    pub fn delay(self, milliseconds: u32) -> Duration {
        self.millisecond.saturating_mul(milliseconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manuals_values_and_calibration_give_a_true_second() {
        for (value, mhz) in [(260, 4.77), (432, 8.0), (0, 4.77), (9, 33.0)] {
            let second = MillisecondLoop::new(value, mhz).delay(1000).as_secs_f64();
            assert!((second - 1.0).abs() < 0.01, "{value} at {mhz} MHz: {second}");
        }
    }

    #[test]
    fn twice_the_value_takes_twice_the_time() {
        let [once, twice] = [260, 520].map(|value| MillisecondLoop::new(value, 4.77).delay(350));
        assert!((twice.as_secs_f64() / once.as_secs_f64() - 2.0).abs() < 1e-4);
    }
}
