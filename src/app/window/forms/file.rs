//! These dialogs ask for a file's name, and whether a file may be replaced.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::app::{
    core::named_save::SaveLoss,
    window::{message::ScreenError, screen::Context, widgets::Dialog},
};

const NAMES_OFFERED: usize = 6;

#[derive(PartialEq)]
struct FileName;

/// Asks for a file name. A blank one is `usual`, and the home folder's like it are offered.
pub fn ask_for_file(
    (title, button): (&str, &'static str),
    usual: &str,
    cx: &mut Context,
    mut on_path: impl FnMut(&Path, &mut Context) -> Result<(), ScreenError> + 'static,
) {
    let extension = |path: &Path| path.extension().map(std::ffi::OsStr::to_ascii_lowercase);
    let mut files = cx.home().disk.list(&cx.home().folder).unwrap_or_default();
    files.retain(|file| !file.is_folder && extension(&file.path) == extension(Path::new(usual)));
    files.sort_by_key(|file| std::cmp::Reverse(file.modified));
    let names =
        files.iter().take(NAMES_OFFERED).map(|file| cx.home().name_of(&file.path)).collect();
    let folder = format!("A bare name is in {}", cx.home().folder.display());
    let dialog = Dialog::form(title)
        .field_with_offers(FileName, "File", usual, names)
        .text("")
        .text(&folder);
    let usual = usual.to_owned();
    cx.show(dialog.submit_or_cancel(button), move |_, form, cx| {
        on_path(&path_in(form, &usual, cx), cx)
    });
}

/// Asks for a log file. A blank answer is the default one.
pub fn ask_for_log(
    title: &str,
    button: &'static str,
    cx: &mut Context,
    on_path: fn(PathBuf, &mut Context) -> Result<(), ScreenError>,
) {
    let usual = cx.core().settings.log_file.clone();
    let dialog = Dialog::form(title).field(FileName, "Log file", &usual);
    cx.show(dialog.submit_or_cancel(button), move |_, form, cx| {
        on_path(path_in(form, &usual, cx), cx)
    });
}

fn path_in(form: &Dialog<FileName>, usual: &str, cx: &Context) -> PathBuf {
    let name = form.value(FileName).trim();
    cx.home().resolve(if name.is_empty() { usual } else { name })
}

/// Writes at once, or after asking if that would lose something.
pub fn write_or_ask(
    path: &Path,
    loss: Option<SaveLoss>,
    cx: &mut Context,
    write: impl FnOnce(&Path, &mut Context) -> Result<(), ScreenError> + 'static,
) -> Result<(), ScreenError> {
    let Some(loss) = loss else { return write(path, cx) };
    cx.home().check_replaceable(path)?;
    let question = format!("{} {loss}. Replace it?", cx.home().name_of(path));
    let path = path.to_owned();
    cx.ask(&question, move |cx| {
        if let Err(error) = write(&path, cx) {
            cx.complain(error);
        }
    });
    Ok(())
}

/// As in DOS, case does not count, and `.*` matches no extension too.
pub fn matches_mask(mask: &str, name: &str) -> bool {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let mut masks = [Some(mask), mask.strip_suffix(".*")].into_iter().flatten();
    masks.any(|mask| Pattern::new(mask).is_ok_and(|pattern| pattern.matches_with(name, options)))
}
