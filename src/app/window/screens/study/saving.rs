//! This module saves the open game, and tells the table where it is now.

use std::path::Path;

use super::{game_list::GameList, open_game::OpenGame};
use crate::app::{
    core::{
        home::Home,
        library::{FileSpan, Location, SaveError},
    },
    window::message::ScreenError,
};

/// Work that nobody could be asked about is added to this file of the home.
pub const RESCUE_FILE: &str = "UNSAVED.PGN";

/// Saves the game over its old text, if that is in a PGN file. Returns the name of that file.
pub fn in_place(
    game: &mut OpenGame,
    games: &mut GameList,
    home: &Home,
) -> Option<Result<String, ScreenError>> {
    let span = games.table().entries()[game.index()].location().in_pgn()?.clone();
    let record = game.study().to_record();
    Some(match span.replace(&*home.disk, &record) {
        Ok(saved) => {
            games.table_mut().note_replaced(game.index(), record, &saved);
            Ok(finish(game, span.path(), home))
        }
        Err(error) => Err(explain(error, span.path(), home)),
    })
}

/// Adds the game to a file, and returns that file's name.
pub fn at_end_of(
    path: &Path,
    game: &mut OpenGame,
    games: &mut GameList,
    home: &Home,
) -> Result<String, ScreenError> {
    let record = game.study().to_record();
    let span =
        FileSpan::append(&*home.disk, path, &record).map_err(|it| explain(it, path, home))?;
    games.table_mut().relocate(game.index(), record, Location::File(span));
    Ok(finish(game, path, home))
}

fn finish(game: &mut OpenGame, path: &Path, home: &Home) -> String {
    game.study_mut().mark_saved();
    home.name_of(path)
}

fn explain(error: SaveError, path: &Path, home: &Home) -> ScreenError {
    match error {
        SaveError::Io(error) => home.explain("save in", path, &error).into(),
        error => ScreenError::StudyUnsaved { name: home.name_of(path), error },
    }
}
