//! These are the rules of saving and restoring by name (the manual's section X).

use std::path::Path;

use super::{
    archive::{ID, continues, covers},
    home::{FileError, Home},
};
use crate::{
    chess::Game,
    formats::{self, sav::SavedGame},
};

/// Writing to a file would lose this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveLoss {
    LaterMoves,
    AnotherGame,
    UnreadableSave,
    /// The file is not one that can be compared with what would replace it.
    Unknown,
}

/// Reads the one game or position of a file in any format that `convert` reads.
pub fn read_game(path: &Path, home: &Home) -> Result<Game, FileError> {
    formats::read_game(path, &home.read(path)?)
        .map_err(|fault| FileError::BadGame { name: home.name_of(path), fault })
}

pub fn read_save(path: &Path, home: &Home) -> Result<SavedGame, FileError> {
    SavedGame::read(&home.read(path)?)
        .map_err(|error| FileError::BadSave { name: home.name_of(path), error })
}

/// Nothing is lost if the file has an earlier state of `new`, or the game that was `restored` for it.
pub fn loss_in_saving(
    new: &SavedGame,
    restored: Option<&Game>,
    path: &Path,
    home: &Home,
) -> Option<SaveLoss> {
    let Ok(old) = read_save(path, home) else {
        // Nothing replaces a folder, and the write says so.
        let is_file = home.has(path) && !home.disk.is_folder(path);
        return is_file.then_some(SaveLoss::UnreadableSave);
    };
    if old.fields.get(ID).is_some_and(|id| Some(id) == new.fields.get(ID)) {
        return (!covers(new, &old)).then_some(SaveLoss::LaterMoves);
    }
    let is_origin = old.game == new.game || restored == Some(&old.game);
    (!is_origin || !continues(&new.game, &old.game)).then_some(SaveLoss::AnotherGame)
}
