//! This module lets an engine search in a job.

use std::time::Duration;

use crate::{
    engine::{Control, EngineActivity},
    pc::job::Worker,
};

/// The search stops when the job's task is hurried, and is cancelled when the task is dropped.
pub struct JobControl<'a, T> {
    worker: &'a Worker<'a, T>,
    as_report: Option<fn(EngineActivity) -> T>,
}

impl<'a, T> JobControl<'a, T> {
    pub fn new(worker: &'a Worker<'a, T>) -> Self {
        Self { worker, as_report: None }
    }

    /// Has the job report what the engine is busy with.
    pub fn reporting_activity(self, as_report: fn(EngineActivity) -> T) -> Self {
        Self { as_report: Some(as_report), ..self }
    }
}

impl<T> Control for JobControl<'_, T> {
    fn should_stop(&self) -> bool {
        self.worker.should_stop()
    }

    fn elapsed(&self) -> Duration {
        self.worker.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        self.worker.is_cancelled()
    }

    fn announce(&self, activity: EngineActivity) {
        if let Some(as_report) = self.as_report {
            self.worker.report(as_report(activity));
        }
    }
}
