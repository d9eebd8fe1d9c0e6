//! Each of the machine's jobs gets a thread.

use std::{
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::Wake;
use crate::pc::job::{Job, JobHost};

/// Cancelled jobs get this long to let go of what they hold, such as an outside engine.
const WIND_DOWN: Duration = Duration::from_secs(2);

pub struct Jobs {
    wake: Wake,
    /// Each thread holds a clone, so the channel closes when the last has ended.
    alive: Option<mpsc::Sender<()>>,
    all_ended: mpsc::Receiver<()>,
}

struct JobThread {
    began: Instant,
    wake: Wake,
}

impl JobHost for JobThread {
    fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    fn wake(&self) {
        (self.wake)();
    }
}

impl Jobs {
    pub fn new(wake: Wake) -> Self {
        let (alive, all_ended) = mpsc::channel();
        Self { wake, alive: Some(alive), all_ended }
    }

    pub fn start(&self, job: Job) {
        let host = JobThread { began: Instant::now(), wake: Arc::clone(&self.wake) };
        let alive = self.alive.clone();
        let started = thread::Builder::new().name("job".into()).spawn(move || {
            job.run(&host);
            drop(alive);
        });
        if let Err(error) = started {
            crate::host::warn(&format!("cannot start a thread: {error}"));
        }
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.alive = None;
        let _ = self.all_ended.recv_timeout(WIND_DOWN);
    }
}
