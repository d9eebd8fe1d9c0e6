//! Our own engine as a player.

use shakmaty::Position as _;

use super::{
    Book, Control, EngineFault, Level, Request, Thinker, Thought, WithBook, playable,
    search::{Limits, Searcher},
};
use crate::chess::Game;

/// Deep enough to drive a bare king into a mate.
const FINISHING_DEPTH: u8 = 8;

/// The search alone, without a book. It takes no memory until it first thinks.
#[derive(Default)]
pub struct Computer {
    searcher: Option<(Level, Searcher)>,
}

/// The computer with the built-in book.
pub fn built_in() -> Box<dyn Thinker> {
    Box::new(WithBook::new(Book::built_in(), Computer::default()))
}

impl Thinker for Computer {
    fn name(&self) -> String {
        "Computer".to_owned()
    }

    fn think(
        &mut self,
        game: &Game,
        Request { level, clocks, seed }: Request,
        control: &dyn Control,
    ) -> Result<Thought, EngineFault> {
        let mut limits = level.limits(seed);
        // Nobody enjoys being chased by an opponent who cannot finish.
        if !playable(game)?.them().more_than_one() {
            limits = Limits { depth: limits.depth.max(FINISHING_DEPTH), ..Limits::default() };
        }
        limits.budget = Some(level.budget(clocks));

        self.searcher.take_if(|(made_for, _)| *made_for != level);
        let megabytes = if level == Level::FULL { Searcher::DEFAULT_MEGABYTES } else { 1 };
        let (_, searcher) = self.searcher.get_or_insert_with(|| (level, Searcher::new(megabytes)));
        searcher.search(game, &limits, control, &mut |_| ()).map(|found| found.thought())
    }
}
