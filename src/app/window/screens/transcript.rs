//! This dialog starts a transcript.

use crate::app::{
    core::TerminalCommand,
    window::{forms::file::ask_for_log, screen::Context},
};

pub fn ask_to_start(cx: &mut Context) {
    ask_for_log("Transcript", "Start", cx, |path, cx| {
        Ok(cx.try_command(TerminalCommand::StartTranscript(path))?)
    });
}
