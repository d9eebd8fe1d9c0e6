//! The user looks at the game from one side, and perhaps at an earlier position.

use crate::{
    app::core::View,
    chess::{Color, Move, Outcome, Position},
    play::{Action, Phase},
};

/// This is the game that a screen shows, as `status` reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    pub phase: Phase,
    pub fen: String,
    pub moves: Vec<Move>,
    pub result: String,
}

pub struct Viewpoint {
    /// This side is nearest to the user.
    bottom: Color,
    /// This many plies are shown while the user looks back through the game.
    looking_at: Option<usize>,
    games_begun: u64,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { bottom: Color::White, looking_at: None, games_begun: 0 }
    }
}

impl Viewpoint {
    pub fn bottom(&self) -> Color {
        self.bottom
    }

    pub fn set_bottom(&mut self, side: Color) {
        self.bottom = side;
    }

    pub fn games_begun(&self) -> u64 {
        self.games_begun
    }

    pub fn begin_game(&mut self, side: Color) {
        self.bottom = side;
        self.games_begun += 1;
    }

    /// A game that is offered is seen from the side that we would play.
    pub fn side_shown(&self, core: &View) -> Color {
        core.games.offered().map_or(self.bottom, |(_, color)| color)
    }

    pub fn is_looking_back(&self) -> bool {
        self.looking_at.is_some()
    }

    pub fn plies_shown(&self, core: &View) -> usize {
        self.looking_at.unwrap_or(usize::MAX).min(core.game().plies().len())
    }

    pub fn position<'a>(&self, core: &View<'a>) -> &'a Position {
        core.game().position_after(self.plies_shown(core))
    }

    /// Shows the position after `plies` of a game that has `length` of them.
    pub fn look_at(&mut self, plies: usize, length: usize) {
        self.looking_at = (plies < length).then_some(plies);
    }

    pub fn look_at_latest(&mut self) {
        self.looking_at = None;
    }

    /// Takes back the user's last move or, while they look back, all moves after the position shown.
    pub fn takeback(&self, core: &View) -> Action {
        Action::Takeback(match self.looking_at {
            Some(shown) => core.games.game().plies().len().saturating_sub(shown),
            None => core.plies_to_undo(),
        })
    }

    pub fn shown(&self, core: &View) -> Shown {
        let outcome = if core.games.offered().is_some() { None } else { core.games.outcome() };
        Shown {
            phase: core.games.phase(),
            fen: self.position(core).fen(),
            moves: core.game().moves().take(self.plies_shown(core)).collect(),
            result: Outcome::score(outcome).to_owned(),
        }
    }
}
