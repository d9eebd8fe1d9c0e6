//! This module sets an engine to work for the study board: on the position shown, or on the whole
//! game.

use std::path::{Path, PathBuf};

use crate::{
    app::{
        core::{
            View,
            analysis::{AnalysisState, LiveAnalysis},
            library::{MoveTree, ReviewJob, ReviewProgress, Study, review::Assessment},
        },
        window::{message::ScreenError, order::WindowOrder, screen::Context},
    },
    engine::{EngineFault, SharedEngine},
};

enum Live {
    Off,
    /// It has been turned on, and begins at the next tick.
    Wanted,
    Running(Box<LiveAnalysis>),
}

pub struct Analyst {
    /// Without a program, the engine is our own.
    program: Option<PathBuf>,
    engine: SharedEngine,
    live: Live,
    review: Option<ReviewJob>,
}

impl Analyst {
    pub fn new(core: &View) -> Self {
        let program = core.preferences.analysis_engine();
        let engine = core.config.engines.analyst(program.as_deref());
        Self { program, engine, live: Live::Off, review: None }
    }

    pub fn program(&self) -> Option<&Path> {
        self.program.as_deref()
    }

    /// Returns the heading of the analysis, which names any engine but our own.
    pub fn heading(&self) -> &str {
        if self.program.is_some() { self.engine.name() } else { "Analysis" }
    }

    pub fn analysis(&self) -> Option<&LiveAnalysis> {
        match &self.live {
            Live::Running(analysis) => Some(analysis),
            Live::Off | Live::Wanted => None,
        }
    }

    pub fn review(&self) -> Option<&ReviewJob> {
        self.review.as_ref()
    }

    /// Analyses with that engine from now on, and in later runs.
    pub fn choose_engine(&mut self, program: Option<PathBuf>, cx: &mut Context) {
        let path = program.as_ref().map(|program| program.display().to_string());
        cx.remember(move |settings| settings.analysis_engine = path.clone());
        self.engine = cx.core().config.engines.analyst(program.as_deref());
        self.program = program;
        self.live = Live::Wanted;
    }

    pub fn toggle_analysis(&mut self) {
        self.live = if matches!(self.live, Live::Off) { Live::Wanted } else { Live::Off };
        log::debug!("study: analysis is on: {}", !matches!(self.live, Live::Off));
    }

    pub fn start_review(&mut self, tree: &MoveTree, cx: &mut Context) {
        if !cx.core().allows_analysis() {
            cx.complain(ScreenError::AnalysisForbidden);
            return;
        }
        // The live analysis keeps its own engine busy for a long time.
        let engine = cx.core().config.engines.analyst(self.program());
        let (review, job) = ReviewJob::start(&engine, tree);
        cx.order(WindowOrder::Job(job));
        self.review = Some(review);
    }

    pub fn stop_review(&mut self) {
        self.review = None;
    }

    /// Follows the position shown, and returns a review that has just finished.
    pub fn advance(&mut self, study: &Study, cx: &mut Context) -> Option<Vec<Assessment>> {
        let is_working = self.review.is_some() || !matches!(self.live, Live::Off);
        if is_working && !cx.core().allows_analysis() {
            (self.live, self.review) = (Live::Off, None);
            cx.complain(ScreenError::AnalysisForbidden);
        }
        match &mut self.live {
            Live::Off => {}
            Live::Running(analysis) if analysis.position() == study.node().position() => {
                if analysis.poll()
                    && let AnalysisState::Failed(fault) = analysis.state()
                    && *fault != EngineFault::NoMove
                {
                    cx.complain(ScreenError::AnalysisFailed(fault.clone()));
                }
            }
            Live::Wanted | Live::Running(_) => {
                let game = study.tree().game_for_engine(study.cursor());
                let (analysis, job) = LiveAnalysis::start(&self.engine, game);
                cx.order(WindowOrder::Job(job));
                self.live = Live::Running(Box::new(analysis));
            }
        }
        match self.review.as_mut()?.poll() {
            ReviewProgress::Running => None,
            ReviewProgress::Finished(assessments) => {
                self.review = None;
                Some(assessments)
            }
            ReviewProgress::Failed(fault) => {
                self.review = None;
                cx.complain(ScreenError::ReviewFailed(fault));
                None
            }
        }
    }
}
