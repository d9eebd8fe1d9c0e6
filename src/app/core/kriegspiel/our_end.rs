//! Our end of a live game is the referee's, with one side played here, or else a player's.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    chess::{Color, Role, Square},
    conference::GameId,
    kriegspiel::{Act, ActError, Audit, KriegspielView, RefereedGame},
    play::{
        Clocks, Wire,
        kriegspiel::{
            FarLine, KriegspielCall, PlayerEnd, Reach, RefereeEnd, StoredPlayer, StoredReferee,
        },
    },
};

#[derive(Clone, Debug)]
pub enum OurEnd {
    /// The user plays this side.
    Referee(Box<RefereeEnd>, Color),
    Player(Box<PlayerEnd>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredEnd {
    Referee { end: StoredReferee, plays_white: bool },
    Player(StoredPlayer),
}

impl OurEnd {
    pub fn restore(stored: &StoredEnd) -> Option<Self> {
        Some(match stored {
            StoredEnd::Referee { end, plays_white } => {
                Self::Referee(Box::new(RefereeEnd::restore(end)?), Color::from_white(*plays_white))
            }
            StoredEnd::Player(end) => Self::Player(Box::new(PlayerEnd::restore(end)?)),
        })
    }

    /// Returns `None` while there is nothing to lose.
    pub fn stored(&self, now: Duration) -> Option<StoredEnd> {
        Some(match self {
            Self::Referee(end, side) => {
                StoredEnd::Referee { end: end.stored(now)?, plays_white: side.is_white() }
            }
            Self::Player(end) => StoredEnd::Player(end.stored(now)),
        })
    }

    pub fn is_unsaved(&self) -> bool {
        match self {
            Self::Referee(end, _) => end.is_unsaved(),
            Self::Player(end) => end.is_unsaved(),
        }
    }

    pub fn mark_saved(&mut self) {
        match self {
            Self::Referee(end, _) => end.mark_saved(),
            Self::Player(end) => end.mark_saved(),
        }
    }

    pub fn id(&self) -> GameId {
        match self {
            Self::Referee(end, _) => end.id(),
            Self::Player(end) => end.id(),
        }
    }

    pub fn side(&self) -> Color {
        match self {
            Self::Referee(_, side) => *side,
            Self::Player(end) => end.side(),
        }
    }

    pub fn view(&self) -> KriegspielView {
        match self {
            Self::Referee(end, side) => end.game().view(*side),
            Self::Player(end) => end.view().clone(),
        }
    }

    /// Returns the whole game, once it is over and its calls are known to be right.
    pub fn finished(&self) -> Option<&RefereedGame> {
        match (self, self.audit()) {
            (Self::Referee(end, _), _) if end.game().outcome().is_some() => Some(end.game()),
            (_, Some(Audit::Agrees(game))) => Some(game),
            _ => None,
        }
    }

    pub fn audit(&self) -> Option<&Audit> {
        if let Self::Player(end) = self { end.audit() } else { None }
    }

    pub fn unanswered(&self) -> Option<Act> {
        if let Self::Player(end) = self { end.unanswered() } else { None }
    }

    /// Says whether the game is over, and this end waits for nothing more.
    pub fn is_settled(&self) -> bool {
        match self {
            Self::Referee(end, _) => end.game().outcome().is_some() && end.is_delivered(),
            Self::Player(end) => end.audit().is_some(),
        }
    }

    pub fn has_begun(&self) -> bool {
        match self {
            Self::Referee(end, _) => end.has_begun(),
            Self::Player(end) => end.has_begun(),
        }
    }

    pub fn reach(&self) -> Reach {
        match self {
            Self::Referee(end, side) => end.reach(!*side),
            Self::Player(end) => end.reach(),
        }
    }

    pub fn clocks(&self, now: Duration) -> Option<Clocks> {
        match self {
            Self::Referee(end, _) => end.clocks(now),
            Self::Player(end) => end.clocks(now),
        }
    }

    pub fn act(&mut self, now: Duration, act: Act) -> Result<(), ActError> {
        match self {
            Self::Referee(end, side) => end.act(now, *side, act),
            Self::Player(end) => end.act(now, act),
        }
    }

    pub fn guess(&mut self, square: Square, role: Option<Role>) -> Result<(), ActError> {
        match self {
            Self::Referee(end, side) => end.guess(*side, square, role),
            Self::Player(end) => end.guess(square, role),
        }
    }

    pub fn hear(&mut self, now: Duration, line: &FarLine) -> bool {
        match self {
            Self::Referee(end, side) => end.hear(now, !*side, line),
            Self::Player(end) => end.hear(now, line),
        }
    }

    pub fn look_for(&mut self, now: Duration) {
        match self {
            Self::Referee(end, side) => end.look_for(now, !*side),
            Self::Player(end) => end.look_for(now),
        }
    }

    pub fn advance(&mut self, now: Duration) {
        match self {
            Self::Referee(end, _) => end.advance(now),
            Self::Player(end) => end.advance(now),
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        match self {
            Self::Referee(end, _) => end.deadline(),
            Self::Player(end) => end.deadline(),
        }
    }

    pub fn retry_due(&self) -> Option<Duration> {
        match self {
            Self::Referee(end, side) => end.retry_due(!*side),
            Self::Player(end) => end.retry_due(),
        }
    }

    pub fn transmit(&mut self, now: Duration, wire: &mut dyn Wire) {
        match self {
            Self::Referee(end, side) => end.transmit(now, !*side, wire),
            Self::Player(end) => end.transmit(now, wire),
        }
    }

    pub fn farewell(&self) -> KriegspielCall {
        match self {
            Self::Referee(end, side) => end.farewell(!*side),
            Self::Player(end) => end.farewell(),
        }
    }
}
