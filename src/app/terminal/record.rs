//! The commands that start, hold and end a transcript.

use std::path::PathBuf;

use crate::app::{Context, ui::Dialog};

#[derive(PartialEq)]
struct LogFile;

pub fn flush(cx: &mut Context) {
    let home = &cx.config.home;
    if let Err((path, error)) = cx.connection.transcript_mut().flush(&*home.disk) {
        let error = home.explain("write", &path, &error);
        cx.complain(format!("{error} The transcript is off."));
    }
}

pub fn toggle_transcript(cx: &mut Context) {
    flush(cx);
    if let Some(path) = cx.connection.transcript_mut().stop() {
        return cx.notice(&format!("Transcript off. It is in {}.", cx.home().name_of(&path)));
    }
    ask_for_log("Transcript", "Start", cx, |path, cx| {
        let home = &cx.config.home;
        let started = cx.connection.transcript_mut().start(&path, &*home.disk);
        started.map_err(|error| home.explain("write", &path, &error))?;
        cx.notice(&format!("Transcript on, added to {}.", cx.home().name_of(&path)));
        Ok(())
    });
}

pub fn toggle_hold(cx: &mut Context) {
    let holds = !cx.connection.transcript().is_held();
    cx.connection.transcript_mut().set_held(holds);
    cx.notice(if holds { "Transcript on hold." } else { "Transcript resumed." });
}

/// A blank answer is the default log file.
pub(super) fn ask_for_log(
    title: &str,
    button: &'static str,
    cx: &mut Context,
    then: fn(PathBuf, &mut Context) -> Result<(), String>,
) {
    let dialog = Dialog::form(title)
        .field(LogFile, "Log file", &cx.settings.log_file)
        .buttons(&[button, "Cancel"]);
    cx.show(dialog, move |_, dialog, cx| {
        let name = Some(dialog.value(LogFile).trim()).filter(|name| !name.is_empty());
        then(cx.home().resolve(name.unwrap_or(&cx.settings.log_file)), cx)
    });
}
