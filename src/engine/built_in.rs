//! This is our own engine as a player.

use std::iter;

use shakmaty::Position as _;

use super::{
    Analysis, AnalysisRequest, BestMove, Budget, Control, Engine, EngineFault, Level, MoveRequest,
    playable,
    search::{Limits, SearchResult, Searcher},
};
use crate::chess::Game;

/// This is deep enough to drive a bare king into a mate.
const FINISHING_DEPTH: u8 = 8;

/// This is the search alone, without a book. It takes no memory until it is first asked.
#[derive(Default)]
pub struct BuiltInEngine {
    searcher: Option<(Level, Searcher)>,
}

impl BuiltInEngine {
    /// A searcher serves one level, so that a weak level cannot recall what a strong one found.
    fn searcher_for(&mut self, level: Level) -> &mut Searcher {
        if self.searcher.as_ref().is_some_and(|(made_for, _)| *made_for != level) {
            self.searcher = None;
        }
        let new_searcher = || {
            if level == Level::FULL {
                Searcher::new(Searcher::DEFAULT_MEGABYTES)
            } else {
                Searcher::compact()
            }
        };
        let (_, searcher) = self.searcher.get_or_insert_with(|| (level, new_searcher()));
        searcher
    }
}

impl Engine for BuiltInEngine {
    fn name(&self) -> String {
        "Computer".to_owned()
    }

    fn best_move(
        &mut self,
        game: &Game,
        request: MoveRequest,
        control: &dyn Control,
    ) -> Result<BestMove, EngineFault> {
        let mut limits = request.level.limits(request.seed);
        // Nobody enjoys being chased by an opponent who cannot finish.
        if !playable(game)?.them().more_than_one() {
            limits = Limits { depth: limits.depth.max(FINISHING_DEPTH), ..Limits::default() };
        }
        limits.budget = Some(request.level.budget(request.time_left));
        let found = self.searcher_for(request.level).search(game, &limits, control, &mut |_| ())?;
        Ok(BestMove { mv: found.analysis.best.mv, score: Some(found.analysis.best.score) })
    }

    fn analyse(
        &mut self,
        game: &Game,
        request: &AnalysisRequest,
        control: &dyn Control,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineFault> {
        // One control may serve many searches, so the time counts from now.
        let budget = Budget::exactly(control.elapsed().saturating_add(request.time));
        let limits = Limits {
            budget: Some(budget),
            multi_pv: request.lines,
            search_moves: request.search_moves.clone(),
            ..Limits::default()
        };
        let searcher = self.searcher_for(Level::FULL);
        let mut report = |found: &SearchResult| report(&calibrated(found));
        Ok(calibrated(&searcher.search(game, &limits, control, &mut report)?))
    }
}

fn calibrated(found: &SearchResult) -> Analysis {
    let mut analysis = found.analysis.clone();
    for line in iter::once(&mut analysis.best).chain(&mut analysis.alternatives) {
        line.score = line.score.calibrated();
    }
    analysis
}
