//! Kriegspiel has two screens: the list of games, and above it one that follows the core's scene
//! with a page for each kind of that. They see only scenes, and so have nothing to leak.

mod calls;
mod cover;
mod forms;
mod game;
mod guesses;
mod list;
mod new_game;
mod parts;
mod review;
mod turn;
mod unlock;
mod waiting;

use std::path::Path;

pub use self::{game::show_game, list::Exit};
use crate::app::{core::kriegspiel::is_game, window::screen::Context};

/// Lists the games in the home folder.
pub fn open_home(exit: Exit, cx: &mut Context) {
    list::show(cx.home().folder.clone(), exit, cx);
}

/// Opens a game above the list of its folder, or only the list of a folder's games.
pub fn open(path: &Path, exit: Exit, cx: &mut Context) {
    if cx.home().disk.is_folder(path) || !(is_game(path) || cx.home().has(path)) {
        return list::show(path.to_owned(), exit, cx);
    }
    if !cx.core().kriegspiel().is_open() {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        list::show(folder.unwrap_or(Path::new(".")).to_owned(), exit, cx);
    }
    list::open_game(path, cx);
}
