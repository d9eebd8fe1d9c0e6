//! Our own engine as a player.

use shakmaty::Position as _;

use super::{
    BestMove, Control, Engine, EngineFault, Level, MoveRequest, playable,
    search::{Limits, Searcher},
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
        let megabytes = if level == Level::FULL { Searcher::DEFAULT_MEGABYTES } else { 1 };
        let (_, searcher) = self.searcher.get_or_insert_with(|| (level, Searcher::new(megabytes)));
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
        Ok(BestMove { mv: found.best, score: Some(found.score) })
    }
}
