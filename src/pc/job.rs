//! A job is slow work, which the host runs beside the machine so that the window never waits.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    time::Duration,
};

/// The host lends this to a running job.
pub trait JobHost {
    /// Returns the real time since the job began.
    fn elapsed(&self) -> Duration;
    /// Has the machine advanced soon, to collect what the job has reported.
    fn wake(&self);
}

/// A job is work for the host to run, once, on any thread.
pub struct Job(Box<Work>);

type Work = dyn FnOnce(&dyn JobHost) + Send;

impl Job {
    pub fn run(self, host: &dyn JobHost) {
        (self.0)(host);
    }
}

/// The owner of a job sets these, and the job reads them.
#[derive(Default)]
struct Wishes {
    stop: AtomicBool,
    cancel: AtomicBool,
}

/// This is the job's end of a `Task`.
pub struct Worker<'a, T> {
    host: &'a dyn JobHost,
    wishes: &'a Wishes,
    reports: mpsc::Sender<T>,
}

impl<T> Worker<'_, T> {
    pub fn should_stop(&self) -> bool {
        self.wishes.stop.load(Ordering::Acquire)
    }

    /// Returns whether the task has been dropped, so that no result is wanted.
    pub fn is_cancelled(&self) -> bool {
        self.wishes.cancel.load(Ordering::Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.host.elapsed()
    }

    /// Hands over a result, or a part of one.
    pub fn report(&self, value: T) {
        if self.reports.send(value).is_ok() {
            self.host.wake();
        }
    }
}

/// This is the owner's end of a job. Dropping it cancels the job.
pub struct Task<T> {
    wishes: Arc<Wishes>,
    reports: mpsc::Receiver<T>,
}

impl<T: Send + 'static> Task<T> {
    pub fn new(work: impl FnOnce(&Worker<'_, T>) + Send + 'static) -> (Self, Job) {
        let wishes = Arc::new(Wishes::default());
        let (sender, reports) = mpsc::channel();
        let task = Self { wishes: Arc::clone(&wishes), reports };
        (task, Job(Box::new(move |host| work(&Worker { host, wishes: &wishes, reports: sender }))))
    }
}

impl<T> Task<T> {
    /// Returns the oldest report not yet collected.
    pub fn poll(&self) -> Option<T> {
        self.reports.try_recv().ok()
    }

    /// Asks the job to finish early with what it has.
    pub fn hurry(&self) {
        self.wishes.stop.store(true, Ordering::Release);
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.wishes.cancel.store(true, Ordering::Relaxed);
        self.hurry();
    }
}
