//! This module has the English for the window's own notices and errors.

use std::fmt;

use super::message::{MonitorError, ScreenError, ScreenNotice};
use crate::{
    app::core::{CommandError, library::MAX_FILE_BYTES},
    formats::MAX_GAME_BYTES,
    pc::{monitor::Monitor, video::Adapter},
};

impl fmt::Display for ScreenNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromHost(words) => f.write_str(words),
            Self::DebugMode => {
                f.write_str("Debug mode: F9 shows the line's bytes and the UART's registers.")
            }
            Self::PictureSaved(path) => write!(f, "Picture saved as {}", path.display()),

            Self::Echo(true) => f.write_str("Echo is on (half duplex)."),
            Self::Echo(false) => f.write_str("Echo is off (full duplex)."),
            Self::SuppressBlankLines(true) => f.write_str("Blank lines are suppressed."),
            Self::SuppressBlankLines(false) => f.write_str("Blank lines are shown."),
            Self::ParityMask(true) => f.write_str("Parity mask is on: the high bit is dropped."),
            Self::ParityMask(false) => f.write_str("Parity mask is off."),
            Self::TranscriptHeld(true) => f.write_str("Transcript on hold."),
            Self::TranscriptHeld(false) => f.write_str("Transcript resumed."),
            Self::BreakSent => f.write_str("Break sent."),
            Self::IdKeptForNow => {
                f.write_str("Your ID cannot change now. A saved one is used from the next run on.")
            }

            Self::NoGameToClick => f.write_str(
                "No game is in progress. Start one under Commands, or move pieces under Setup.",
            ),
            Self::GameCopied => f.write_str("The game is copied as PGN."),
            Self::PositionCopied => f.write_str("The position is copied as FEN."),
            Self::PastedPositionSetUp => f.write_str("The pasted position is set up."),

            Self::Saved { name } => write!(f, "Saved as {name}."),
            Self::Restored { name } => write!(f, "Restored {name}."),
            Self::NoGamesYet => {
                f.write_str("There are none yet. Every game that you play is kept here.")
            }

            Self::StudiedPositionCopied => f.write_str("The position is copied as a FEN."),
            Self::NothingToSave => f.write_str("There is no change to save."),
            Self::StudySaved { name } => write!(f, "Saved in {name}."),
            Self::StudyRescued { name } => {
                write!(f, "The studied game had unsaved changes. Saved in {name}.")
            }
            Self::Exported { name, written, chosen, faulty: 0 } => {
                write!(f, "Saved {written} of {chosen} as {name}.")
            }
            Self::Exported { name, written, chosen, faulty } => {
                write!(f, "Saved {written} of {chosen} as {name}; {faulty} had faults.")
            }
        }
    }
}

impl fmt::Display for ScreenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(error) => error.fmt(f),
            Self::File(error) => error.fmt(f),
            Self::Monitor(error) => write!(f, "The usual monitor is used: {error}"),

            Self::Entry(error) => error.fmt(f),
            Self::EntryOffTurn(error) => write!(f, "{error} To say it, press Esc first."),
            Self::EntryMayBeTalk(error) => write!(f, "{error} Esc and Enter send it as talk."),
            Self::NoLineForTalk => {
                write!(f, "{} Choose one under Commands.", CommandError::NoLineForTalk)
            }
            Self::Illegal(objection) => objection.fmt(f),
            Self::BoardChanged => f.write_str("The board has changed, so the move was not made."),
            Self::TerminalInhibited => f.write_str(
                "F1 is inhibited during a game. Commands has a switch that ends the game.",
            ),
            Self::BackscreenOnTurn => f.write_str("The backscreen is shown only off turn."),

            Self::PasteTooLarge => write!(
                f,
                "A paste may have {} MiB. Save this as a file, and open that.",
                MAX_GAME_BYTES >> 20
            ),
            Self::BadPaste(fault) => write!(f, "Line {} of the paste: {fault}.", fault.line),
            Self::NeitherFileNorPosition(fault) => {
                write!(f, "No such file, and no position: {fault}.")
            }
            Self::BadPosition(fault) => write!(f, "Not a position: {fault}."),
            Self::BadPlacement(word) => write!(f, "\"{word}\" is not like WKe1, xe4 or e2e4."),

            Self::PasswordsDiffer => f.write_str("The two differ. Type the password again, twice."),
            Self::BadValue { label, error } => write!(f, "{label}: {error}."),
            Self::BadClock(error) => write!(f, "Choose None, or {error}."),
            Self::BadAddress(error) => f.write_str(&sentence(error)),
            Self::BadNumber(error) => write!(f, "Number or URL: {error}."),
            Self::BadId(error) => f.write_str(&sentence(error)),
            Self::BadIdInSetup(error) => write!(f, "Your ID: {error}."),
            Self::EngineGone(name) => write!(f, "The engine {name} is no longer installed."),
            Self::NoOpponentGiven => f.write_str("Give your opponent's ID."),
            Self::NoPlayerToChallenge => {
                f.write_str("Type the name of the player whom you challenge.")
            }
            Self::NoFileToSend => f.write_str("Name the file to send."),
            Self::NoFileToReceive => f.write_str("Name the file to receive."),

            Self::DamagedMacros(error) => write!(f, "{error}. Mend the file, and press Alt-M."),
            Self::DamagedDirectory(error) => {
                write!(f, "{error}. The file is left as it is: mend it, and press Alt-D.")
            }
            Self::DamagedSettings(error) => {
                write!(f, "Not saved, since the file is damaged. {error}")
            }
            Self::NoMatch { mask, folder } => {
                write!(f, "No file matches {mask} in {}.", folder.display())
            }
            Self::NoSuchFile(name) => write!(f, "There is no {name}."),
            Self::NoFileName => f.write_str("Type a name for the file."),
            Self::NoSuchFolder => f.write_str("There is no such folder."),
            Self::FileExists => f.write_str("That file exists already. Choose another name."),
            Self::GamesUnreadable { name, more: 0 } => {
                write!(f, "{name} cannot be read, and is not listed.")
            }
            Self::GamesUnreadable { name, more } => {
                write!(f, "{name} and {more} more cannot be read, and are not listed.")
            }

            Self::Unreplayable { name, fault } => write!(f, "Cannot replay {name}: {fault}."),
            Self::NoGamesIn(path) => write!(f, "There are no games in {}.", path.display()),
            Self::NoGamesToShow => f.write_str("There are no games to show."),
            Self::BadMove(error) => write!(f, "Not played: {error}."),
            Self::Edit(error) => error.fmt(f),
            Self::StillListing => {
                f.write_str("The game can be saved as soon as all games are listed.")
            }
            Self::StillSaving => f.write_str("The game is still being saved."),
            Self::StudyUnsaved(failure) => failure.fmt(f),
            Self::AnalysisForbidden => {
                f.write_str("No analysis is allowed while your game on a server is in progress.")
            }
            Self::AnalysisFailed(fault) => write!(f, "No analysis: {fault}."),
            Self::NothingToReview => f.write_str("This game has no moves to review."),
            Self::ReviewFailed(fault) => write!(f, "No review: {fault}."),
            Self::ExportOverReplayed => {
                f.write_str("That file is being studied. Choose another name.")
            }
            Self::ExportTooLarge => write!(
                f,
                "That is over the limit of {} MiB. Use cchess convert.",
                MAX_FILE_BYTES >> 20
            ),
            Self::ExportStopped => f.write_str("Stopped."),
            Self::NothingToExport => f.write_str("There is no game to export."),
        }
    }
}

impl fmt::Display for MonitorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(name) => {
                write!(f, "no palette or file is called \"{name}\"; there are {}", monitor_names())
            }
            Self::File(error) => error.fmt(f),
            Self::BadPalette { path, error } => write!(f, "{}: {error}", path.display()),
        }
    }
}

fn monitor_names() -> String {
    let mut names: Vec<&str> = Adapter::ALL.into_iter().flat_map(Monitor::names_for).collect();
    names.sort_unstable();
    names.dedup();
    names.join(", ")
}

/// Gives a clause a capital and a full stop.
fn sentence(clause: &impl ToString) -> String {
    let mut text = clause.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}
