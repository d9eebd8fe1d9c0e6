//! `CCHESS_LOG=debug` writes each change of state to standard error.

use std::{env, sync::LazyLock, time::Instant};

use log::{Log, Metadata, Record};

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

struct StandardError;

pub fn start() {
    let Ok(level) = env::var("CCHESS_LOG") else { return };
    let Ok(level) = level.parse() else {
        return super::warn(&format!("CCHESS_LOG is \"{level}\", which is no level. Try debug."));
    };
    LazyLock::force(&STARTED);
    if log::set_logger(&StandardError).is_ok() {
        log::set_max_level(level);
    }
}

impl Log for StandardError {
    /// A library's records are left out, since they may hold what passes through it.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            super::warn(&format!("[{:.3}] {}", STARTED.elapsed().as_secs_f64(), record.args()));
        }
    }

    fn flush(&self) {}
}
