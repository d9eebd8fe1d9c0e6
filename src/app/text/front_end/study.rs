//! This module gives the engine's opinion of a position, and its review of a game.

use std::time::Duration;

use super::{Outcome, TextError};
use crate::{
    app::{
        core::{
            CommandError, View,
            analysis::{AnalysisState, LiveAnalysis},
            library::{
                Eval, MoveTree, ReviewJob, ReviewProgress,
                review::{self, Assessment, Judgement},
            },
        },
        text::{reply::Reply, view::GameView},
    },
    chess::{Game, Move, Position},
    engine::SharedEngine,
    formats::GameRecord,
    pc::job::Job,
};

/// Lines cannot be rewritten, so the analysis is given once, after this long.
const TIME_TO_ANALYSE: Duration = Duration::from_secs(3);
const PLIES_SHOWN: usize = 6;

#[derive(Default)]
pub struct TextStudy {
    work: Option<Work>,
    job: Option<Job>,
}

enum Work {
    Analysis { live: Box<LiveAnalysis>, until: Option<Duration> },
    Review { job: ReviewJob, tree: MoveTree },
}

impl TextStudy {
    pub fn analyse(&mut self, game: &Game, core: &View) -> Outcome {
        let (live, job) = LiveAnalysis::start(&analyst(core)?, game.clone());
        let until = Some(core.now + TIME_TO_ANALYSE);
        (self.work, self.job) = (Some(Work::Analysis { live: Box::new(live), until }), Some(job));
        Ok(vec![Reply::line("Analysing...")])
    }

    pub fn review(&mut self, game: &Game, core: &View) -> Outcome {
        if game.plies().is_empty() {
            return Err(TextError::NoMoves);
        }
        let tree = MoveTree::new(game.start().clone(), &GameRecord::from_game(game).items);
        let (review, job) = ReviewJob::start(&analyst(core)?, &tree);
        let (total, seconds) = (review.total(), review.duration().as_secs().max(2));
        let reply =
            Reply::Line(format!("Reviewing {total} positions, in about {seconds} seconds..."));
        (self.work, self.job) = (Some(Work::Review { job: review, tree }), Some(job));
        Ok(vec![reply])
    }

    pub fn poll_job(&mut self) -> Option<Job> {
        self.job.take()
    }

    pub fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    pub fn deadline(&self) -> Option<Duration> {
        match &self.work {
            Some(Work::Analysis { until, .. }) => *until,
            Some(Work::Review { .. }) | None => None,
        }
    }

    /// Returns the result, once there is one.
    pub fn poll(&mut self, core: &View) -> Vec<Reply> {
        let lines = match &mut self.work {
            None => return Vec::new(),
            Some(_) if !core.allows_analysis() => vec![CommandError::FairPlay.to_string()],
            Some(Work::Analysis { live, until }) => {
                live.poll();
                if until.is_some_and(|until| until <= core.now) {
                    *until = None;
                }
                match (live.state(), live.latest()) {
                    (AnalysisState::Failed(fault), _) => vec![format!("No analysis: {fault}.")],
                    (AnalysisState::Finished, _) => opinion(live),
                    (_, Some(_)) if until.is_none() => opinion(live),
                    _ => return Vec::new(),
                }
            }
            Some(Work::Review { job, tree }) => match job.poll() {
                ReviewProgress::Running => return Vec::new(),
                ReviewProgress::Failed(fault) => vec![format!("No review: {fault}.")],
                ReviewProgress::Finished(assessments) => verdict(tree, &assessments),
            },
        };
        self.work = None;
        lines.into_iter().map(Reply::Line).collect()
    }
}

fn analyst(core: &View) -> Result<SharedEngine, CommandError> {
    if !core.allows_analysis() {
        return Err(CommandError::FairPlay);
    }
    Ok(core.config.engines.analyst(core.preferences.analysis_engine().as_deref()))
}

fn opinion(live: &LiveAnalysis) -> Vec<String> {
    let Some(analysis) = live.latest() else { return Vec::new() };
    let mut lines = vec![format!("Depth {}. A plus is good for White.", analysis.depth)];
    for line in analysis.lines() {
        let score = Eval::from_score(line.score, live.position().turn()).signed();
        lines.push(format!("{score}: {}", in_notation(live.position(), line.moves())));
    }
    lines
}

fn verdict(tree: &mut MoveTree, assessments: &[Assessment]) -> Vec<String> {
    review::annotate(tree, assessments);
    let mut lines = Vec::new();
    for [before, after] in assessments.array_windows() {
        let node = tree.node(after.node);
        if let Some(judgement) = Judgement::of_nags(node.nags()) {
            let position = tree.node(before.node).position();
            lines.push(format!(
                "{judgement}: {}, from {} to {}. Better was {}.",
                in_notation(position, node.mv()),
                before.eval.signed(),
                after.eval.signed(),
                in_notation(position, before.best_line.iter().copied())
            ));
        }
    }
    for judgement in Judgement::ALL {
        let count = review::plies_judged(tree, judgement).map(|plies| plies.len());
        lines.push(format!("{judgement}: White {}, Black {}.", count.white, count.black));
    }
    lines
}

fn in_notation(start: &Position, moves: impl IntoIterator<Item = Move>) -> String {
    let Ok(game) = Game::from_moves(start.clone(), moves.into_iter().take(PLIES_SHOWN)) else {
        return String::new();
    };
    GameView::of_moves(&game).move_pairs(|ply| game.plies()[ply].name.clone(), " ").join(" ")
}
