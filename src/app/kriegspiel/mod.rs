//! Kriegspiel's screens. Each replaces the one before:
//!
//! ```text
//! Lobby ─▶ Door ─▶ (Curtain) ─▶ Table ─▶ Review
//!                      ▲──────────┘
//! ```
//!
//! They reach the game only through a `Session`, which gives them views and nothing else.

mod curtain;
mod door;
mod file;
mod forms;
mod lobby;
mod pencil;
mod review;
mod scene;
mod session;
mod table;

use std::path::{Path, PathBuf};

use super::{Context, Flow, Sound};
pub use file::is_game;

/// Where the list's Exit leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The program was started for Kriegspiel.
    Quit,
    Back,
}

/// Lists the games in the home folder.
pub fn open_home(cx: &mut Context) {
    Place { folder: cx.home().folder.clone(), exit: Exit::Back }.show(cx, None);
}

/// Opens a game, or the list of a folder's games.
pub fn open(path: &Path, exit: Exit, cx: &mut Context) {
    if cx.home().disk.is_folder(path) || !(is_game(path) || cx.home().has(path)) {
        Place { folder: path.to_owned(), exit }.show(cx, None);
    } else {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        door::knock(cx, Place { folder: folder.unwrap_or(Path::new(".")).to_owned(), exit }, path);
    }
}

/// The list that a game was opened from, and returns to.
#[derive(Clone, Debug)]
struct Place {
    folder: PathBuf,
    exit: Exit,
}

impl Place {
    /// Shows the list in place of the present screen, perhaps with the reason for that.
    fn show(&self, cx: &mut Context, problem: Option<&str>) -> Flow {
        let lobby = lobby::Lobby::new(self.clone(), cx);
        cx.open(lobby);
        if let Some(problem) = problem {
            cx.tell("Kriegspiel", problem);
            cx.sound(Sound::Error);
        }
        Flow::Close
    }
}
