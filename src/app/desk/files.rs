//! Saving and restoring by name (the manual's section X), and the game as PGN.

use std::path::Path;

use super::{archive, new_game};
use crate::{
    app::{
        Context, Home, WindowRequest,
        core::archive::{ID, continues, covers},
        ui::Dialog,
    },
    chess::{Color, Game, Position},
    formats::{self, sav::SavedGame},
    play::Action,
};

const PGN_FILE: &str = "CCHESS.PGN";
const NAMES_OFFERED: usize = 6;

#[derive(PartialEq)]
struct PositionText;

#[derive(PartialEq)]
struct FileName;

/// Puts a game on the board while none is being played.
pub fn set_board(game: Game, cx: &mut Context) -> Result<(), String> {
    cx.desk.review = None;
    cx.desk.table.set_board(cx.now, game.clone()).map_err(|refusal| format!("{refusal}."))?;
    new_game::note_set_up(Some(game), cx);
    Ok(())
}

/// The one game or position of a file in any format that `convert` reads.
pub fn read_game(path: &Path, home: &Home) -> Result<Game, String> {
    formats::read_game(path, &home.read(path)?)
        .map_err(|fault| format!("{}:{}: {fault}", home.name_of(path), fault.line))
}

fn read_save(path: &Path, home: &Home) -> Result<SavedGame, String> {
    let refuse = |error| format!("Cannot restore {}: {error}.", home.name_of(path));
    SavedGame::read(&home.read(path)?).map_err(refuse)
}

/// The game in hand or, without one, the board.
fn present_game(cx: &Context) -> SavedGame {
    match cx.desk.table.snapshot(cx.now) {
        Some(snapshot) => archive::to_save(snapshot, cx),
        None => {
            SavedGame::new(cx.desk.table.game().clone(), cx.desk.bottom, (cx.config.calendar)())
        }
    }
}

/// Asks for a file name. A blank one is `usual`, and the home folder's like it are offered.
pub fn ask_for_file(
    (title, button): (&str, &'static str),
    usual: &str,
    cx: &mut Context,
    mut on_path: impl FnMut(&Path, &mut Context) -> Result<(), String> + 'static,
) {
    let extension = |path: &Path| path.extension().map(std::ffi::OsStr::to_ascii_lowercase);
    let mut files = cx.home().disk.list(&cx.home().folder).unwrap_or_default();
    files.retain(|file| !file.is_folder && extension(&file.path) == extension(Path::new(usual)));
    files.sort_by_key(|file| std::cmp::Reverse(file.modified));
    let names =
        files.iter().take(NAMES_OFFERED).map(|file| cx.home().name_of(&file.path)).collect();
    let folder = format!("A bare name is in {}", cx.home().folder.display());
    let dialog = Dialog::form(title)
        .columns(60)
        .field_with_offers(FileName, "File", usual, names)
        .text("")
        .text(&folder);
    let usual = usual.to_owned();
    cx.show(dialog.buttons(&[button, "Cancel"]), move |_, form, cx| {
        let name = Some(form.value(FileName).trim()).filter(|name| !name.is_empty());
        on_path(&cx.home().resolve(name.unwrap_or(&usual)), cx)
    });
}

/// Does it at once, or after asking if the file holds something else.
pub fn write_or_ask(
    path: &Path,
    would_lose: Option<&str>,
    cx: &mut Context,
    write: impl FnOnce(&Path, &mut Context) -> Result<(), String> + 'static,
) -> Result<(), String> {
    let Some(what) = would_lose else { return write(path, cx) };
    let (question, path) =
        (format!("{} {what}. Replace it?", cx.home().name_of(path)), path.to_owned());
    cx.ask(&question, move |cx| write(&path, cx).unwrap_or_else(|error| cx.complain(error)));
    Ok(())
}

pub fn ask_to_save(then_exit: bool, cx: &mut Context) {
    let title = if then_exit { "Save and exit" } else { "Save position" };
    ask_for_file((title, "Save"), &cx.settings.save_file.clone(), cx, move |path, cx| {
        let would_lose = match read_save(path, cx.home()) {
            Ok(old) => loss_in_replacing(&old, cx),
            Err(_) => cx.home().has(path).then_some("is damaged, or is not a save"),
        };
        write_or_ask(path, would_lose, cx, move |path, cx| {
            cx.home().write(path, &present_game(cx).write())?;
            cx.notice(&format!("Saved as {}.", cx.home().name_of(path)));
            if then_exit && cx.desk.in_game() {
                super::act(Action::Exit, cx);
            }
            Ok(())
        })
    });
}

/// Nothing is lost if `old` is an earlier state of this game, or the save that it was restored from.
fn loss_in_replacing(old: &SavedGame, cx: &Context) -> Option<&'static str> {
    let new = present_game(cx);
    if old.fields.get(ID).is_some_and(|id| Some(id) == new.fields.get(ID)) {
        return (!covers(&new, old)).then_some("holds more of this game than the board does");
    }
    let is_origin = old.game == new.game || cx.desk.restored.as_ref() == Some(&old.game);
    (!is_origin || !continues(&new.game, &old.game)).then_some("holds another game")
}

/// Returns the side of the player who saved it.
pub fn restore(path: &Path, cx: &mut Context) -> Result<Color, String> {
    let SavedGame { game, our_color, .. } = read_save(path, cx.home())?;
    set_board(game.clone(), cx)?;
    cx.desk.restored = Some(game);
    cx.notice(&format!("Restored {}.", cx.home().name_of(path)));
    Ok(our_color)
}

pub fn ask_to_restore(cx: &mut Context) {
    ask_for_file(
        ("Restore position", "Restore"),
        &cx.settings.save_file.clone(),
        cx,
        |path, cx| restore(path, cx).map(drop),
    );
}

pub fn ask_to_restart(cx: &mut Context) {
    ask_for_file(("Restart saved game", "Open"), &cx.settings.save_file.clone(), cx, |path, cx| {
        let color = restore(path, cx)?;
        new_game::ask(cx.desk.table.game().clone(), color, false, cx);
        Ok(())
    });
}

pub fn ask_for_position(cx: &mut Context) {
    let dialog = Dialog::form("Set up a position").columns(72);
    let dialog = dialog
        .text("Type or paste a FEN or a Javachess position, or name its file.")
        .field(PositionText, "Position", "");
    cx.show(dialog.buttons(&["Set up", "Cancel"]), |_, form, cx| {
        let text = form.value(PositionText);
        let path = cx.home().resolve(text);
        let position: Position = match formats::read_position(text) {
            Ok(position) => position,
            Err(_) if cx.home().disk.open(&path).is_ok() => {
                read_game(&path, cx.home())?.position().clone()
            }
            Err(fault) => return Err(format!("No such file, and no position: {fault}.")),
        };
        set_board(Game::new(position), cx)
    });
}

fn as_pgn(cx: &Context) -> String {
    formats::to_pgn(&present_game(cx).to_record())
}

pub fn ask_to_export(cx: &mut Context) {
    ask_for_file(("Save as PGN", "Save"), PGN_FILE, cx, |path, cx| {
        write_or_ask(path, cx.home().has(path).then_some("exists already"), cx, |path, cx| {
            cx.home().write(path, as_pgn(cx).as_bytes())?;
            cx.notice(&format!("Saved as {}.", cx.home().name_of(path)));
            Ok(())
        })
    });
}

pub fn copy(cx: &mut Context) {
    cx.window(WindowRequest::Copy(as_pgn(cx)));
    cx.notice("The game is copied as PGN.");
}
