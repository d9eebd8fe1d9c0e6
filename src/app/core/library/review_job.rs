//! This module reviews a game beside the machine, so that the screen never waits.

use std::time::Duration;

use super::{
    MoveTree,
    review::{self, Assessment},
};
use crate::{
    app::core::job_control::JobControl,
    engine::{EngineFault, SharedEngine},
    pc::job::{Job, Task},
};

/// A game of 40 moves takes 12 seconds.
const TIME_A_POSITION: Duration = Duration::from_millis(150);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReviewProgress {
    Running,
    /// The assessments are in the order of the game.
    Finished(Vec<Assessment>),
    Failed(EngineFault),
}

/// Dropping it cancels the review.
pub struct ReviewJob {
    task: Task<Result<Assessment, EngineFault>>,
    total: usize,
    /// These run from the game's end backwards.
    assessed: Vec<Assessment>,
}

impl ReviewJob {
    /// Returns the job that the host must run. The engine must not be that of the computer's seat.
    pub fn start(engine: &SharedEngine, tree: &MoveTree) -> (Self, Job) {
        let positions = review::positions(tree);
        log::debug!("review: of {} positions by {}", positions.len(), engine.name());
        let (engine, tree, total) = (engine.clone(), tree.clone(), positions.len());
        let (task, job) = Task::new(move |worker| {
            let control = JobControl::new(worker);
            // Going backwards, the engine remembers where each move has led.
            for node in positions.into_iter().rev() {
                if worker.should_stop() {
                    break;
                }
                let found =
                    review::assess(&tree, node, &mut *engine.lock(), TIME_A_POSITION, &control);
                let has_failed = found.is_err();
                worker.report(found);
                if has_failed {
                    break;
                }
            }
        });
        (Self { task, total, assessed: Vec::new() }, job)
    }

    /// Collects what the engine has found.
    pub fn poll(&mut self) -> ReviewProgress {
        while let Some(found) = self.task.poll() {
            match found {
                Ok(assessment) => self.assessed.push(assessment),
                Err(fault) => {
                    log::debug!("review: failed, {fault}");
                    return ReviewProgress::Failed(fault);
                }
            }
        }
        if self.assessed.len() < self.total {
            return ReviewProgress::Running;
        }
        log::debug!("review: finished");
        ReviewProgress::Finished(self.assessed.iter().rev().cloned().collect())
    }

    pub fn assessed(&self) -> &[Assessment] {
        &self.assessed
    }

    pub fn total(&self) -> usize {
        self.total
    }

    pub fn duration(&self) -> Duration {
        TIME_A_POSITION * self.total as u32
    }
}
