//! A headless run has no window and no sound.

use std::{
    sync::{Arc, mpsc},
    time::Instant,
};

use super::runner::{Runner, ScriptSource};
use crate::{app::Config, machine::RunError};

pub fn run(config: Config, script: Option<ScriptSource>) -> Result<(), RunError> {
    let (waker, woken) = mpsc::sync_channel(1);
    let mut runner = Runner::new(config, script, Arc::new(move || _ = waker.try_send(())));
    loop {
        runner.step();
        while runner.poll_request().is_some() {}
        if let Some(result) = runner.exit() {
            return result;
        }
        match runner.deadline() {
            Some(deadline) => {
                _ = woken.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            }
            None => _ = woken.recv(),
        }
    }
}
