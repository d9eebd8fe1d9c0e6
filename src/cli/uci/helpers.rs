//! This module runs the helper threads that the option `Threads` asks for.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use super::{complain, error::UciError};
use crate::engine::{
    Control,
    search::{SearchResult, ThreadSearch},
};

/// A helper has no limit of time. It searches until this is set.
#[derive(Default)]
struct Dismissal(AtomicBool);

impl Control for Dismissal {
    fn should_stop(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

/// Runs the helpers for as long as the main search lasts on this thread.
pub fn with_helpers(
    helpers: Vec<ThreadSearch>,
    main_search: impl FnOnce() -> SearchResult,
) -> SearchResult {
    let dismissal = &Dismissal::default();
    thread::scope(|scope| {
        for helper in helpers {
            let help = move || helper.run(dismissal, &mut |_| ());
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, help) {
                complain(&UciError::NoMoreThreads(error.kind()));
                break;
            }
        }
        let found = main_search();
        dismissal.0.store(true, Ordering::Relaxed);
        found
    })
}
