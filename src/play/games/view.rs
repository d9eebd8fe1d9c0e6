//! The screen and `status` read the open games through these types.

use crate::play::{
    event::Question,
    game::{GameState, Offer, Seat},
    open_games::OpenGames,
    remote::Intent,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// There is no game, or one that we have adjourned.
    Idle,
    Awaiting,
    Starting,
    /// In a game on this machine alone, it is a person's turn.
    OurTurn,
    TheirTurn,
    Watching,
    /// The game has a result or, after an exit, none.
    Over,
}

impl Phase {
    /// Returns the word that `status` prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Awaiting => "awaiting",
            Self::Starting => "starting",
            Self::OurTurn => "our-turn",
            Self::TheirTurn => "their-turn",
            Self::Watching => "watching",
            Self::Over => "over",
        }
    }

    pub fn in_game(self) -> bool {
        matches!(self, Self::OurTurn | Self::TheirTurn)
    }
}

pub(super) fn phase(games: &OpenGames, intent: Intent) -> Phase {
    if let Some(game) = games.playing() {
        let seat = game.seats()[game.turn()];
        let is_ours = if game.is_local() { seat == Seat::Person } else { seat != Seat::Line };
        return if is_ours { Phase::OurTurn } else { Phase::TheirTurn };
    }
    match (intent, games.shown()) {
        (Intent::Starting(..), _) => Phase::Starting,
        (_, Some(game)) if game.is_watched() && !game.is_over() => Phase::Watching,
        (_, Some(game)) if !games.has_moved_on() && game.is_over() => Phase::Over,
        (_, Some(_)) if !games.has_moved_on() => Phase::Idle,
        (Intent::Awaiting(_), _) => Phase::Awaiting,
        (Intent::None, _) => Phase::Idle,
    }
}

/// Returns the first offer that a player at this machine has to answer.
pub(super) fn standing_offer(game: &GameState) -> Option<(Offer, Question)> {
    for offer in Offer::ALL {
        if let Some(question) = Question::about_offer(game, offer)
            && question.seat != Seat::Line
        {
            return Some((offer, question));
        }
    }
    None
}
