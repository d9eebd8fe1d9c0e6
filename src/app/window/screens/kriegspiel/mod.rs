//! Each of Kriegspiel's screens replaces the one before:
//!
//! ```text
//! GameList ─▶ UnlockScreen ─▶ (Cover) ─▶ TurnScreen ─▶ Review
//!                                ▲───────────┘
//! ```
//!
//! They reach the game only through an `OpenGame`, which gives them views and nothing else.

mod calls;
mod cover;
mod file;
mod forms;
mod guesses;
mod list;
mod open_game;
mod parts;
mod review;
mod turn;
mod unlock;

use std::path::{Path, PathBuf};

use open_game::OpenGame;

use crate::{
    app::window::{
        order::WindowOrder,
        screen::{Context, Flow},
        sound::Sound,
    },
    chess::Color,
    kriegspiel::Passing,
};
pub use file::is_game;

/// This says where the list's Exit leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The program was started for Kriegspiel.
    Quit,
    Back,
}

/// Lists the games in the home folder.
pub fn open_home(cx: &mut Context) {
    Origin { folder: cx.home().folder.clone(), exit: Exit::Back }.show(cx, None);
}

/// Opens a game, or the list of a folder's games.
pub fn open(path: &Path, exit: Exit, cx: &mut Context) {
    if cx.home().disk.is_folder(path) || !(is_game(path) || cx.home().has(path)) {
        Origin { folder: path.to_owned(), exit }.show(cx, None);
    } else {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        unlock::open(
            cx,
            Origin { folder: folder.unwrap_or(Path::new(".")).to_owned(), exit },
            path,
        );
    }
}

/// Goes to the screen that the game calls for, in place of the present one.
fn show_game(mut game: OpenGame, side: Color, cx: &mut Context) -> Flow {
    game.note_as_seen(cx.home());
    match review::Review::new(&game, side) {
        Some(review) => cx.open(review),
        None if game.passing() == Passing::OneMachine => cx.open(cover::Cover::new(game, None)),
        None => cx.open(turn::TurnScreen::new(game, side)),
    }
    Flow::Close
}

/// Hides a player's board, and the cursor, which still points at the move.
fn hand_over(game: OpenGame, cx: &mut Context) -> Flow {
    cx.order(WindowOrder::HideCursor);
    cx.open(cover::Cover::new(game, Some(cx.now())));
    Flow::Close
}

/// This is the list that a game was opened from, and returns to.
#[derive(Clone, Debug)]
struct Origin {
    folder: PathBuf,
    exit: Exit,
}

impl Origin {
    /// Shows the list in place of the present screen, perhaps with the reason for that.
    fn show(&self, cx: &mut Context, problem: Option<&str>) -> Flow {
        cx.open(list::GameList::new(self.clone(), cx));
        if let Some(problem) = problem {
            cx.tell("Kriegspiel", problem);
            cx.sound(Sound::Error);
        }
        Flow::Close
    }
}
