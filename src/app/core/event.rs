//! The core gives events to its front end, and orders to the machine around it.

use std::path::PathBuf;

use super::{
    archive::ArchiveNotice,
    autosave::ResumeError,
    command::CommandError,
    computer::ComputerNotice,
    connection::{CallEvent, LineNotice, LinkRequest, SendError, TraceDirection},
    home::FileError,
    kriegspiel::{KriegspielNews, KriegspielNotice},
    premove::DroppedPremove,
};
use crate::{
    ansi::MusicNote,
    chess::Color,
    link::TerminalMode,
    pc::job::Job,
    play::{self, Cue, lichess::ToHost},
    transfer::TransferResult,
};

/// A front end shows or sounds these as it sees fit. The core needs no reply to any of them.
#[derive(Debug)]
pub enum Event {
    /// The command line has begun no game. The front end opens the file that it names, if any.
    Ready,
    /// This is a line of talk. It begins with its speaker.
    Talk(String),
    /// On the demo cable, the commands that are otherwise hidden are what there is to see.
    Traffic(TraceDirection, String),
    Notice(Notice),
    Cue(Cue),
    Kriegspiel(KriegspielNews),
    /// An archived game goes on, in which the user has this side.
    Resumed(Color),
    Bell,
    Music(Vec<MusicNote>),
    /// A file is being transferred, and the connection has progress to show.
    TransferBegun,
    /// These files have come whole.
    Downloaded(Vec<PathBuf>),
    /// A ZMODEM receiver at the far end waits for files.
    UploadWanted,
    Call(CallEvent),
}

/// The user should be told this. [`wording::notice`](super::wording::notice) has the English.
#[derive(Debug)]
pub enum Notice {
    Play(play::PlayNotice),
    Kriegspiel(KriegspielNotice),
    Line(LineNotice),
    /// A game could not send one of its lines.
    Unsent(SendError),
    Computer(ComputerNotice),
    /// A game has been adjourned, so that another can begin.
    MadeWay,
    PremoveDropped(DroppedPremove),
    Archive(ArchiveNotice),
    Unresumable(ResumeError),
    /// The game that the user was asked about has gone on in another copy of the program.
    Overtaken,
    /// What the command line asked for could not be done.
    NotBegun(CommandError),
    /// The host found this amiss with the engine or the book, in its own words.
    FromHost(String),
    SettingsUnread(FileError),
    SettingsUnsaved(FileError),
    TransferEnded(TransferResult),
    TranscriptOn(PathBuf),
    TranscriptOff(PathBuf),
    TranscriptFailed(FileError),
}

impl Notice {
    /// Says whether the error tone goes with it.
    pub fn is_error(&self) -> bool {
        match self {
            Self::Line(notice) => notice.is_error(),
            Self::Computer(notice) => notice.is_fault(),
            Self::TransferEnded(outcome) => outcome.has_failed(),
            Self::NotBegun(_) | Self::TranscriptFailed(_) => true,
            _ => false,
        }
    }

    /// Says whether a run that nobody watches should print it.
    pub fn is_warning(&self) -> bool {
        match self {
            Self::Line(notice) => notice.is_warning(),
            Self::Computer(notice) => notice.is_fault(),
            Self::TransferEnded(outcome) => outcome.has_failed(),
            Self::Archive(ArchiveNotice::SavingAgain | ArchiveNotice::MovesKept(_)) => false,
            Self::Archive(_) | Self::Unresumable(_) => true,
            Self::FromHost(_) | Self::SettingsUnread(_) => true,
            _ => false,
        }
    }
}

/// The machine carries these out, or passes them on to the host.
pub enum Order {
    /// This opens a link in place of any other.
    OpenLink(LinkRequest),
    CloseLink,
    ReopenWhenLost(bool),
    FlowControl(bool),
    TerminalMode(TerminalMode),
    Lichess(ToHost),
    Job(Job),
    /// This writes a line to standard error.
    Warn(String),
    /// This runs a logon script in place of any other. Its failure is a notice, not an exit.
    RunLogon(String),
    StopLogon,
    /// This builds a second machine with the computer in its seat, and joins it to our UART.
    PlugDemoCable {
        seed: [u8; 32],
    },
    Exit(Result<(), OpenFailure>),
}

/// The link of a run that nobody watches could not be opened. These are the link's own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenFailure(pub String);
