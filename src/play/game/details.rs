//! The details are what is known of a game beside its moves, its players and its result.

use std::{collections::BTreeMap, time::Duration};

use crate::chess::ByColor;

/// A remote fills in what it knows. All of it is saved with the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// This is the name of the remote that the game is played through. A local game has none.
    pub remote: Option<String>,
    pub ratings: ByColor<Option<u16>>,
    pub rated: bool,
    /// A correspondence game allows this many days a move, and has no clocks.
    pub days_per_move: Option<u8>,
    /// These are a server's own words for how the game ended, such as "BOB forfeits by
    /// disconnection".
    pub reason: Option<String>,
    /// Each ply left its player this much time. That is unknown for a move that we did not see made.
    pub move_clocks: Vec<Option<Duration>>,
    /// These are further PGN tags, such as Site and Event.
    pub tags: BTreeMap<String, String>,
    /// These hold whatever the remote needs in order to take the game up again.
    pub notes: BTreeMap<String, String>,
}

impl Details {
    pub fn of_remote(name: &str) -> Self {
        Self { remote: Some(name.to_owned()), ..Self::default() }
    }
}
