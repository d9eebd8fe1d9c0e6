//! The benchmarks that watch a running program share this. It reads Linux's `/proc`.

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
    thread::sleep(SETTLING);
    let before = cpu_nanoseconds(program);
    thread::sleep(time);
    (cpu_nanoseconds(program) - before) / time.as_nanos() as f64 * 100.0
}

/// Returns how long all of a program's threads have run.
pub fn cpu_nanoseconds(program: &Guard) -> f64 {
    let threads = glob::glob(&format!("/proc/{}/task/*/schedstat", program.0.id())).unwrap();
    let ran = |text: String| text.split(' ').next().unwrap().parse::<f64>().unwrap();
    let total = threads.flatten().flat_map(fs::read_to_string).map(ran).sum();
    assert!(total > 0.0, "this kernel keeps no scheduler statistics");
    total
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
