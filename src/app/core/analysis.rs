//! Any engine can analyse one position live.

use std::time::Duration;

use super::job_control::JobControl;
use crate::{
    chess::{Game, Position},
    engine::{Analysis, AnalysisRequest, EngineActivity, EngineFault, SharedEngine},
    pc::job::{Job, Task},
};

/// The search ends by itself, so that a board that is left open does not keep a core busy.
const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const LINES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnalysisState {
    /// The engine's program is loading.
    Starting,
    Searching,
    Finished,
    /// The fault is `NoMove` where the game has ended in mate or stalemate.
    Failed(EngineFault),
}

/// The job sends these.
enum Report {
    Activity(EngineActivity),
    Opinion(Analysis),
    Done(Result<Analysis, EngineFault>),
}

/// Dropping it cancels the search. For another position, start another with the same engine.
pub struct LiveAnalysis {
    task: Task<Report>,
    position: Position,
    state: AnalysisState,
    latest: Option<Analysis>,
}

impl LiveAnalysis {
    /// Begins with the game's last position, and returns the job that the host must run.
    ///
    /// The engine must come from `EngineSource::analyst`, and not from the computer's seat. Then a
    /// game that is going on never waits for it.
    pub fn start(engine: &SharedEngine, game: Game) -> (Self, Job) {
        log::debug!("analysis: of {} by {}", game.position(), engine.name());
        let (engine, position) = (engine.clone(), game.position().clone());
        let request =
            AnalysisRequest { lines: LINES, ..AnalysisRequest::best_line(LONGEST_SEARCH) };
        let (task, job) = Task::new(move |worker| {
            let mut engine = engine.lock();
            // The user may have moved on while this job waited for the engine.
            if worker.is_cancelled() {
                return;
            }
            let control = JobControl::new(worker).reporting_activity(Report::Activity);
            let mut report = |analysis: &Analysis| worker.report(Report::Opinion(analysis.clone()));
            worker.report(Report::Done(engine.analyse(&game, &request, &control, &mut report)));
        });
        (Self { task, position, state: AnalysisState::Searching, latest: None }, job)
    }

    /// Collects what the engine has found, and returns whether there was any news.
    pub fn poll(&mut self) -> bool {
        let mut has_news = false;
        while let Some(report) = self.task.poll() {
            has_news = true;
            match report {
                Report::Activity(EngineActivity::Starting) => self.enter(AnalysisState::Starting),
                Report::Activity(EngineActivity::Searching) => self.enter(AnalysisState::Searching),
                Report::Opinion(analysis) => self.latest = Some(analysis),
                Report::Done(Ok(analysis)) => {
                    self.latest = Some(analysis);
                    self.enter(AnalysisState::Finished);
                }
                Report::Done(Err(fault)) => self.enter(AnalysisState::Failed(fault)),
            }
        }
        has_news
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn state(&self) -> &AnalysisState {
        &self.state
    }

    /// Returns the depth and up to three lines, whose scores are for the side to move.
    pub fn latest(&self) -> Option<&Analysis> {
        self.latest.as_ref()
    }

    fn enter(&mut self, state: AnalysisState) {
        log::debug!("analysis: {:?} -> {state:?}", self.state);
        self.state = state;
    }
}
