//! A stake is what leaving now would do to a game of ours on a server.

use crate::play::{
    Games,
    fics::Fics,
    lichess::{self, Lichess},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// FICS keeps no game of a guest's.
    Forfeit,
    AdjournmentOrForfeit,
    /// Lichess keeps the game, and lets our clock run.
    RunningClock,
}

pub fn of(games: &Games) -> Option<Stake> {
    if let Some(us) = games.remote().and_then(Fics::playing_as) {
        return Some(if us.is_guest { Stake::Forfeit } else { Stake::AdjournmentOrForfeit });
    }
    games.remote::<Lichess>()?;
    games.open().iter().any(lichess::is_timed_game_of_ours).then_some(Stake::RunningClock)
}
