//! This module holds one state of an archived game, and tells which of two states is the newer.

use crate::{
    chess::Game,
    formats::{GameResult, sav::SavedGame},
};

/// This field of a save names its game.
pub const ID: &str = "desk.id";
/// This field counts a game's saves. Plies cannot, because a takeback makes them fewer.
const REVISION: &str = "desk.revision";

/// How far a game has come decides where it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ArchiveStage {
    /// Nothing has been played that is worth a file.
    Blank,
    Unfinished,
    Finished,
}

/// This is a save with its place in the archive. What its other fields mean is up to whoever stored
/// it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchivedGame {
    /// It names the game's file, so it holds only letters, digits, `-` and `_`.
    pub id: String,
    pub stage: ArchiveStage,
    pub saved: SavedGame,
}

impl ArchivedGame {
    /// Saves of the first release have none.
    pub(super) fn revision(&self) -> Option<u64> {
        self.saved.fields.get(REVISION)?.parse().ok()
    }

    pub(super) fn stamp(&mut self, revision: u64) {
        self.saved.fields.insert(ID.to_owned(), self.id.clone());
        self.saved.fields.insert(REVISION.to_owned(), revision.to_string());
    }

    /// Revisions decide. Without two different ones, the time of saving does, and then the length.
    pub(super) fn is_newer_than(&self, other: &Self) -> bool {
        let age = |game: &Self| {
            // A file holds whole seconds.
            let at = game.saved.saved_at;
            let time = (at.date(), at.hour(), at.minute(), at.second());
            (time, game.revision(), game.saved.game.plies().len(), game.stage)
        };
        match (self.revision(), other.revision()) {
            (Some(ours), Some(theirs)) if ours != theirs => ours > theirs,
            _ => age(self) > age(other),
        }
    }

    /// Says whether this is a later state than `base`, and not just `base` saved once more by name.
    pub(super) fn overtakes(&self, base: &Self) -> bool {
        let same_revision = self.revision().is_some() && self.revision() == base.revision();
        self.is_newer_than(base) && !(same_revision && covers(&base.saved, &self.saved))
    }
}

/// Says whether `game` begins with all the moves of `earlier`.
pub fn continues(game: &Game, earlier: &Game) -> bool {
    game.start() == earlier.start() && game.plies().starts_with(earlier.plies())
}

/// Says whether `saved` has all the moves of `other`, and its result if it has one.
pub fn covers(saved: &SavedGame, other: &SavedGame) -> bool {
    continues(&saved.game, &other.game)
        && (other.result == GameResult::Open || other.result == saved.result)
}
