//! This module has the English for every notice and error of the core, and of the modules below.

pub mod archive;
mod command;
mod computer;
mod connection;
mod entry;
mod fics;
mod files;
mod kriegspiel;
mod library;
mod lichess;
pub mod lobby;
pub mod play;
mod servers;
mod transfer;

pub use entry::confirmation;

use super::{event::Notice, home::Home};

pub fn notice(notice: &Notice, home: &Home) -> String {
    match notice {
        Notice::Play(notice) => notice.to_string(),
        Notice::Kriegspiel(notice) => notice.to_string(),
        Notice::Line(notice) => notice.to_string(),
        Notice::Unsent(error) => error.to_string(),
        Notice::Computer(notice) => notice.to_string(),
        Notice::Archive(notice) => archive::notice(notice, home),
        Notice::Unresumable(error) => archive::resume_error(error),
        Notice::PremoveDropped(dropped) => dropped.to_string(),
        Notice::MadeWay => "The earlier game is adjourned.".to_owned(),
        Notice::Overtaken => archive::OVERTAKEN.to_owned(),
        Notice::NotBegun(error) => error.to_string(),
        Notice::FromHost(words) => words.clone(),
        Notice::SettingsUnread(error) => format!(
            "{}. The file is left as it is, and the defaults are used for this run.",
            error.to_string().trim_end_matches('.')
        ),
        Notice::SettingsUnsaved(error) => error.to_string(),
        Notice::TransferEnded(outcome) => transfer::outcome(outcome, home),
        Notice::TranscriptOn(path) => format!("Transcript on, added to {}.", home.name_of(path)),
        Notice::TranscriptOff(path) => format!("Transcript off. It is in {}.", home.name_of(path)),
        Notice::TranscriptFailed(error) => format!("{error} The transcript is off."),
    }
}
