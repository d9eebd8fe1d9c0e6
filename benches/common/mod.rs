//! What the `timing` and `footprint` benchmarks share. Both read Linux's `/proc`.

use std::{fs, process::ExitCode, thread, time::Duration};

use crate::support::Guard;

/// Start-up, the advert and the game's first tune are over by then.
pub const SETTLING: Duration = Duration::from_secs(5);
const IDLE_TIME: Duration = Duration::from_secs(10);

/// Returns the share of one core that all of a program's threads use while it is left alone.
pub fn idle_percent(program: &Guard) -> f64 {
    idle_percent_over(IDLE_TIME, program)
}

pub fn idle_percent_over(time: Duration, program: &Guard) -> f64 {
    let nanoseconds = || -> f64 {
        let threads = glob::glob(&format!("/proc/{}/task/*/schedstat", program.0.id())).unwrap();
        let ran = |text: String| text.split(' ').next().unwrap().parse::<f64>().unwrap();
        threads.flatten().flat_map(fs::read_to_string).map(ran).sum()
    };
    thread::sleep(SETTLING);
    let before = nanoseconds();
    thread::sleep(time);
    assert!(before > 0.0, "this kernel keeps no scheduler statistics");
    (nanoseconds() - before) / time.as_nanos() as f64 * 100.0
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A report prints each result, and remembers whether any missed its target.
#[derive(Default)]
pub struct Report {
    missed: bool,
}

impl Report {
    pub fn check(&mut self, holds: bool, result: &str) {
        println!("{} {result}", if holds { "ok    " } else { "MISSED" });
        self.missed |= !holds;
    }

    pub fn finish(self) -> ExitCode {
        ExitCode::from(u8::from(self.missed))
    }
}
