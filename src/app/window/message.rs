//! The window has these notices and errors of its own. Their English is in `wording`.
//!
//! A `name` is a file's, as [`Home::name_of`](crate::app::core::home::Home::name_of) gives it.

use std::path::PathBuf;

use crate::{
    app::core::{
        CommandError,
        entry::{EntryError, Objection},
        home::FileError,
        kriegspiel::KriegspielError,
        library::{EditError, SaveFailure},
    },
    chess::NotationError,
    conference::IdError,
    engine::EngineFault,
    formats::Fault,
    link::AddressError,
    pc::monitor::PaletteError,
    play::TimeControlError,
    settings::InvalidValue,
};

/// This tells the user what has been done.
#[derive(Debug)]
pub enum ScreenNotice {
    /// These are the machine's or the host's own words.
    FromHost(String),
    DebugMode,
    PictureSaved(PathBuf),

    // Switches
    Echo(bool),
    SuppressBlankLines(bool),
    ParityMask(bool),
    TranscriptHeld(bool),
    BreakSent,
    IdKeptForNow,

    // The board
    NoGameToClick,
    GameCopied,
    PositionCopied,
    PastedPositionSetUp,

    // Files
    Saved {
        name: String,
    },
    Restored {
        name: String,
    },
    NoGamesYet,

    // Study
    StudiedPositionCopied,
    NothingToSave,
    StudySaved {
        name: String,
    },
    /// Nobody could be asked about the unsaved changes.
    StudyRescued {
        name: String,
    },
    Exported {
        name: String,
        written: usize,
        chosen: usize,
        faulty: usize,
    },
}

/// This tells the user why something was not done.
#[derive(Debug)]
pub enum ScreenError {
    Command(CommandError),
    File(FileError),
    Monitor(MonitorError),

    // The board
    Entry(EntryError),
    /// The line may have been meant as talk, for which Esc was needed before it.
    EntryOffTurn(EntryError),
    /// The line may have been meant as talk, and is kept at the prompt.
    EntryMayBeTalk(EntryError),
    NoLineForTalk,
    Illegal(Objection),
    BoardChanged,
    TerminalInhibited,
    BackscreenOnTurn,

    // Positions
    PasteTooLarge,
    BadPaste(Fault),
    NeitherFileNorPosition(Fault),
    BadPosition(Fault),
    /// This word neither puts a piece on the board nor moves one.
    BadPlacement(String),

    // Forms
    PasswordsDiffer,
    BadValue {
        label: &'static str,
        error: InvalidValue,
    },
    BadClock(TimeControlError),
    BadAddress(AddressError),
    BadNumber(AddressError),
    BadId(IdError),
    BadIdInSetup(IdError),
    EngineGone(String),
    NoOpponentGiven,
    NoPlayerToChallenge,
    NoFileToSend,
    NoFileToReceive,

    // Files
    DamagedMacros(FileError),
    DamagedDirectory(FileError),
    DamagedSettings(FileError),
    NoMatch {
        mask: String,
        folder: PathBuf,
    },
    NoSuchFile(String),
    NoFileName,
    FileExists,
    NoSuchFolder,
    GamesUnreadable {
        name: String,
        more: usize,
    },

    // Study
    Unreplayable {
        name: String,
        fault: Box<Fault>,
    },
    NoGamesIn(PathBuf),
    NoGamesToShow,
    BadMove(NotationError),
    Edit(EditError),
    StillListing,
    StillSaving,
    StudyUnsaved(SaveFailure),
    AnalysisForbidden,
    AnalysisFailed(EngineFault),
    NothingToReview,
    ReviewFailed(EngineFault),
    ExportOverReplayed,
    ExportTooLarge,
    ExportStopped,
    NothingToExport,
}

/// This is why a monitor could not be plugged in.
#[derive(Debug)]
pub enum MonitorError {
    /// Neither a built-in monitor nor a file has this name.
    Unknown(String),
    File(FileError),
    BadPalette {
        path: PathBuf,
        error: PaletteError,
    },
}

impl From<CommandError> for ScreenError {
    fn from(error: CommandError) -> Self {
        Self::Command(error)
    }
}

impl From<KriegspielError> for ScreenError {
    fn from(error: KriegspielError) -> Self {
        Self::Command(error.into())
    }
}

impl From<FileError> for ScreenError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}
