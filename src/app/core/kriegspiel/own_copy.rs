//! Each player of a game by file has an own copy in the home folder. It holds what they may not
//! write to the shared file while they wait, and their moves, should an older file replace that.

use std::path::PathBuf;

use super::file::{EXTENSION, GameFile};
use crate::{app::core::home::Home, chess::Color, conference::color_letter, kriegspiel::Envelope};

const FOLDER: &str = "kriegspiel";

/// Both players may use one home, so the name has the side too.
pub fn path(home: &Home, id: &str, side: Color) -> PathBuf {
    // The ID comes from a file that anyone may have written.
    let id: String = id.chars().filter(char::is_ascii_alphanumeric).collect();
    home.folder.join(FOLDER).join(format!("{id}-{}.{EXTENSION}", color_letter(side)))
}

/// A copy that cannot be read counts as none, since the shared file has the game.
pub fn read(home: &Home, id: &str, side: Color) -> Option<Envelope> {
    GameFile::read(home, &path(home, id, side)).ok()?.envelope().ok()?
}
