//! Every part of Kriegspiel is lent these.

use std::{collections::VecDeque, time::Duration};

use super::command::{KriegspielNews, KriegspielNotice};
use crate::{
    app::core::{home::Home, resumable::LineSettings},
    kriegspiel::Entropy,
    pc::job::{Job, Task, Worker},
    play::Cue,
};

pub enum KriegspielEvent {
    News(KriegspielNews),
    Notice(KriegspielNotice),
    Job(Job),
    /// A game has been opened that was played on this line, under this ID.
    Reconnect(LineSettings, String),
}

pub struct Services {
    pub now: Duration,
    pub home: Home,
    pub entropy: Entropy,
    /// It is not fit for secrets.
    pub random: fastrand::Rng,
    pub our_id: String,
    pub line: Option<LineSettings>,
    pub events: VecDeque<KriegspielEvent>,
}

impl Services {
    pub fn cue(&mut self, cue: Cue) {
        self.events.push_back(KriegspielEvent::News(KriegspielNews::Cue(cue)));
    }

    pub fn notify(&mut self, notice: KriegspielNotice) {
        self.events.push_back(KriegspielEvent::Notice(notice));
    }

    pub fn spawn<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Worker<'_, T>) + Send + 'static,
    ) -> Task<T> {
        let (task, job) = Task::new(work);
        self.events.push_back(KriegspielEvent::Job(job));
        task
    }
}
