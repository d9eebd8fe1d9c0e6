//! A position or a game that is pasted outside a text field is opened.

use std::path::Path;

use super::{
    message::{ScreenError, ScreenNotice},
    route::Route,
    screen::Context,
};
use crate::{
    app::core::{GameCommand, library::CatalogEntry},
    chess::{Color, Game},
    formats::{self, MAX_GAME_BYTES, ParsedGame, Problem},
};

const TITLE: &str = "Pasted";

/// Returns whether the text was meant as a position or a game. With the playing board in sight, a
/// position is set up there. All else opens for study.
pub fn open(text: &str, board_is_in_sight: bool, cx: &mut Context) -> bool {
    if text.len() > MAX_GAME_BYTES {
        cx.complain(ScreenError::PasteTooLarge);
        return true;
    }
    let parsed = formats::read_all(Path::new(TITLE), text.as_bytes());
    let fault = parsed.iter().find_map(ParsedGame::first_fault);
    if parsed.is_empty() || fault.is_some_and(|fault| fault.problem == Problem::UnknownFormat) {
        return false;
    }
    let fault = fault.cloned();
    let records: Vec<_> = parsed.into_iter().filter_map(|game| game.record).collect();
    match &records[..] {
        [] => {}
        [only] if board_is_in_sight && only.items.is_empty() && !only.start.is_chess960() => {
            match cx.try_command(GameCommand::SetBoard(Box::new(Game::new(only.start.clone())))) {
                Ok(()) => {
                    cx.viewpoint_mut().look_at_latest();
                    cx.back_to_board();
                    cx.notice(ScreenNotice::PastedPositionSetUp);
                }
                Err(error) => cx.complain(error),
            }
        }
        _ => {
            let games = records.into_iter().map(|it| CatalogEntry::in_memory(it, Color::White));
            cx.go(Route::Games { title: TITLE.to_owned(), games: games.collect() });
        }
    }
    if let Some(fault) = fault {
        cx.complain(ScreenError::BadPaste(fault));
    }
    true
}
