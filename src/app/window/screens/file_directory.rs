//! The file directory (Alt-F) lists a folder as DOS's DIR does.

use std::path::Path;

use crate::{
    app::window::{
        forms::file::matches_mask,
        message::ScreenError,
        screen::Context,
        widgets::{Dialog, fit},
    },
    pc::disk::DirEntry,
};

const ALL: &str = "*.*";
const ROWS: usize = 14;

#[derive(PartialEq)]
struct Mask;

pub fn ask_for_mask(cx: &mut Context) {
    let dialog = Dialog::form("File directory").field(Mask, "Mask", ALL).submit_or_cancel("List");
    cx.show(dialog, |_, dialog, cx| list(dialog.value(Mask), cx));
}

fn list(mask: &str, cx: &mut Context) -> Result<(), ScreenError> {
    let home = cx.home();
    let path = home.resolve(mask);
    let path = if home.disk.is_folder(&path) { path.join(ALL) } else { path };
    let folder = path.parent().unwrap_or(Path::new("."));
    let mask = path.file_name().unwrap_or_default().to_string_lossy();
    let entries = home.disk.list(folder).map_err(|error| home.explain("list", folder, &error))?;
    let rows: Vec<String> = entries.iter().filter_map(|entry| describe(entry, &mask)).collect();
    if rows.is_empty() {
        return Err(ScreenError::NoMatch { mask: mask.into_owned(), folder: folder.to_owned() });
    }
    let heading = format!("{}\n", folder.join(&*mask).display());
    let dialog = Dialog::new("File directory").columns(70).text(&heading).list(rows, 0, ROWS);
    cx.show(dialog.cancel_button("Close"), |_, _, _| Ok(()));
    Ok(())
}

fn describe(entry: &DirEntry, mask: &str) -> Option<String> {
    let name = entry.path.file_name()?.to_string_lossy();
    let size = if entry.is_folder { "<DIR>".to_owned() } else { entry.bytes.to_string() };
    let modified = entry.modified.strftime("%Y-%m-%d %H:%M");
    matches_mask(mask, &name).then(|| format!("{} {size:>11}  {modified}", fit(&name, 36)))
}
