//! These dialogs save and restore by name (the manual's section X), and write the game as PGN.

use std::path::Path;

use crate::{
    app::{
        core::{
            GameCommand,
            named_save::{self, SaveLoss},
        },
        window::{
            forms::file::{ask_for_file, write_or_ask},
            message::{ScreenError, ScreenNotice},
            route::Route,
            screen::Context,
            widgets::Dialog,
        },
    },
    chess::{Color, Game},
    formats::{self, sav::SavedGame},
    play::Action,
};

const PGN_FILE: &str = "CCHESS.PGN";

#[derive(PartialEq)]
struct PositionText;

pub fn ask_to_save(then_exit: bool, cx: &mut Context) {
    let title = if then_exit { "Save and exit" } else { "Save position" };
    ask_for_file((title, "Save"), &usual_save(cx), cx, move |path, cx| {
        let (game, restored) = (cx.view().present_game(), cx.core().gameplay.restored());
        let loss = named_save::loss_in_saving(&game, restored, path, cx.home());
        write_or_ask(path, loss, cx, move |path, cx| {
            write(path, &cx.view().present_game().write(), cx)?;
            if then_exit && cx.core().in_game() {
                cx.act(Action::Exit);
            }
            Ok(())
        })
    });
}

pub fn ask_to_export(cx: &mut Context) {
    ask_for_file(("Save as PGN", "Save"), PGN_FILE, cx, |path, cx| {
        write_or_ask(path, cx.home().has(path).then_some(SaveLoss::Unknown), cx, |path, cx| {
            write(path, formats::to_pgn(&cx.view().present_game().to_record()).as_bytes(), cx)
        })
    });
}

pub fn ask_to_restore(cx: &mut Context) {
    ask_for_file(("Restore position", "Restore"), &usual_save(cx), cx, |path, cx| {
        restore(path, cx)?;
        Ok(())
    });
}

pub fn ask_to_restart(cx: &mut Context) {
    ask_for_file(("Restart saved game", "Open"), &usual_save(cx), cx, |path, cx| {
        let color = restore(path, cx)?;
        cx.go(Route::NewGame { game: Box::new(cx.core().games.game().clone()), color });
        Ok(())
    });
}

pub fn ask_for_position(cx: &mut Context) {
    let dialog = Dialog::form("Set up a position")
        .columns(72)
        .text("Type or paste a FEN or a Javachess position, or name its file.")
        .field(PositionText, "Position", "");
    cx.show(dialog.submit_or_cancel("Set up"), |_, form, cx| {
        let text = form.value(PositionText);
        let path = cx.home().resolve(text);
        let position = match formats::read_position(text) {
            Ok(position) => position,
            Err(_) if cx.home().disk.open(&path).is_ok() => {
                named_save::read_game(&path, cx.home())?.position().clone()
            }
            Err(fault) => return Err(ScreenError::NeitherFileNorPosition(fault)),
        };
        cx.viewpoint_mut().look_at_latest();
        Ok(cx.try_command(GameCommand::SetBoard(Box::new(Game::new(position))))?)
    });
}

fn usual_save(cx: &Context) -> String {
    cx.core().settings.save_file.clone()
}

fn write(path: &Path, bytes: &[u8], cx: &mut Context) -> Result<(), ScreenError> {
    cx.home().write_named(path, bytes)?;
    cx.notice(ScreenNotice::Saved { name: cx.home().name_of(path) });
    Ok(())
}

/// Returns the side of the player who saved it.
fn restore(path: &Path, cx: &mut Context) -> Result<Color, ScreenError> {
    let SavedGame { game, our_color, .. } = named_save::read_save(path, cx.home())?;
    cx.viewpoint_mut().look_at_latest();
    cx.try_command(GameCommand::Restore(Box::new(game)))?;
    cx.notice(ScreenNotice::Restored { name: cx.home().name_of(path) });
    Ok(our_color)
}
