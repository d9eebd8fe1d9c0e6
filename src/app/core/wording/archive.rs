//! This is the English for the archive and the autosave.

use crate::{
    app::core::{
        archive::{ArchiveNotice, DiskFailure, OpenError, ReadError},
        autosave::ResumeError,
        home::Home,
        resumable::Resumable,
    },
    play::Seat,
};

pub(super) const OVERTAKEN: &str =
    "Another copy of the program has taken the game further, so it is closed here.";

pub(super) fn notice(notice: &ArchiveNotice, home: &Home) -> String {
    match notice {
        ArchiveNotice::SaveFailed(DiskFailure { path, error }) => {
            let cause = home.explain("write", path, error);
            format!("{cause} Play goes on, and saving is tried again.")
        }
        ArchiveNotice::SavingAgain => "The game is being kept again.".to_owned(),
        ArchiveNotice::MovesKept(path) => {
            format!("The game as it was is kept as {}.", home.name_of(path))
        }
        ArchiveNotice::Overtaken(_) => OVERTAKEN.to_owned(),
        ArchiveNotice::Unreadable(path, ReadError::Disk(error)) => {
            format!("{} It is left as it is.", home.explain("read", path, error))
        }
        ArchiveNotice::Unreadable(path, ReadError::Format(error)) => {
            format!("Cannot restore {}: {error}. It is left as it is.", home.name_of(path))
        }
        ArchiveNotice::NotSaved(saved) => {
            format!(
                "This game could not be saved: {}",
                crate::formats::to_pgn(&saved.to_record()).trim_end()
            )
        }
    }
}

pub(super) fn resume_error(error: &ResumeError) -> String {
    match error {
        ResumeError::Open(OpenError::Elsewhere) => {
            "Another copy of the program is playing that game.".to_owned()
        }
        ResumeError::Open(OpenError::Missing) => {
            "That game's file has gone, or cannot be read.".to_owned()
        }
        ResumeError::Unplayable { id, error } => {
            format!("Cannot restore {id}.SAV: {error}. It is left as it is.")
        }
    }
}

/// Names a game in a list.
pub fn label(game: &Resumable) -> String {
    format!("{}, {}", undated_label(game), game.saved_at().strftime("%b %-d %H:%M"))
}

pub fn undated_label(game: &Resumable) -> String {
    let snapshot = game.snapshot();
    let whom =
        if game.opponent() == Seat::Person { "Two players" } else { snapshot.opponent_name() };
    let number = snapshot.game.position().move_number();
    format!("{whom}, move {number}")
}

pub fn long_takeback(plies: usize) -> String {
    format!("Take back {plies} half moves? The game as it is now is kept in a file.")
}
