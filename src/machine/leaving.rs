//! The program leaves in two steps: what is queued is sent, and then a modem's call is ended.

use std::time::Duration;

use super::error::RunError;
use crate::app::{
    LinkState,
    core::{View, connection::Connection},
};

/// An exit waits this long for a line that has stopped taking what is queued.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Leaving {
    result: Result<(), RunError>,
    stage: Stage,
}

/// This says how long the program stays for what is queued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stay {
    Briefly,
    /// A script's last words are all sent, however slow the line.
    WhileSending,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Sending { give_up_at: Duration, stay: Stay },
    HangingUp,
}

impl Leaving {
    /// The failure of an `earlier` attempt to leave still counts.
    pub fn new(
        now: Duration,
        result: Result<(), RunError>,
        stay: Stay,
        earlier: Option<Self>,
    ) -> Self {
        log::debug!("machine: leaving");
        let result = earlier.map_or(Ok(()), |earlier| earlier.result).and(result);
        Self { result, stage: Stage::Sending { give_up_at: now + PATIENCE, stay } }
    }

    pub fn deadline(&self) -> Option<Duration> {
        match self.stage {
            Stage::Sending { give_up_at, .. } => Some(give_up_at),
            Stage::HangingUp => None,
        }
    }

    /// Says whether the time to hang up has just come: what was queued has left, or cannot.
    pub fn advance(&mut self, now: Duration, core: &View) -> bool {
        let connection = core.connection;
        let Stage::Sending { give_up_at, stay } = &mut self.stage else { return false };
        let sends_all = *stay == Stay::WhileSending;
        if sends_all && connection.port().is_sending() {
            *give_up_at = now + PATIENCE;
        }
        let is_hopeless = matches!(connection.state(), LinkState::Closed | LinkState::Down { .. });
        let has_work = core.has_unsent() || (sends_all && connection.link().is_opening());
        if has_work && !is_hopeless && now < *give_up_at {
            return false;
        }
        log::debug!("machine: hanging up");
        self.stage = Stage::HangingUp;
        true
    }

    /// Returns whether the run's work was done, once there is nothing left to wait for.
    pub fn result(&self, connection: &Connection) -> Option<&Result<(), RunError>> {
        let has_hung_up = matches!(self.stage, Stage::HangingUp) && !connection.is_hanging_up();
        has_hung_up.then_some(&self.result)
    }
}
