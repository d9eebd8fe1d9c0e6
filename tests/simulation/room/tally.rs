//! The simulation counts what has happened in its rooms, and what has gone wrong.

use std::{fmt, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomFault {
    /// Someone was asked about a game, or began one, that was not offered to them.
    Phantom,
    /// The players' boards or results differ, or a watcher sees a game that was never played.
    Diverged,
    Disconnected,
    /// Someone who has been here for five seconds does not see a game that is going on.
    Unseen,
}

#[derive(Debug, Default)]
pub struct RoomTally {
    pub rooms: u64,
    pub games: u64,
    pub games_with_old: u64,
    /// Old copies began this many games that were offered to someone else.
    pub old_phantoms: u64,
    pub old_disconnections: u64,
    pub watched: u64,
    pub renames: u64,
    pub departures: u64,
    pub plies: u64,
    pub dropped_lines: u64,
    pub slowest_move: Duration,
    pub faults: Vec<(RoomFault, u64)>,
}

impl fmt::Display for RoomTally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, games_with_old, plies, watched, renames, departures, .. } = self;
        writeln!(
            f,
            "  {games} games, {games_with_old} of them with an old copy, and {plies} plies"
        )?;
        writeln!(f, "  {watched} watched, {renames} changes of nick, {departures} departures")?;
        writeln!(f, "  {} lines dropped by the server", self.dropped_lines)?;
        writeln!(
            f,
            "  {} games begun by an old copy that they were not offered to",
            self.old_phantoms
        )?;
        writeln!(f, "  {} old copies thrown off", self.old_disconnections)?;
        write!(f, "  {} faults: {:?}", self.faults.len(), self.faults)
    }
}
