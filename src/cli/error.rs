//! These errors say why the program does not start, or ends badly.

use std::path::PathBuf;

use super::book::UnreadableBook;
use crate::{
    app::text::referee::RefereeFault,
    app::{
        core::home::FileError,
        text::door::{DropFileError, STRONGEST_LEVEL},
        window::MonitorError,
    },
    conference::IdError,
    engine::EngineFault,
    host::{runner::ScriptFileError, window::WindowError},
    link::AddressError,
    machine::RunError,
    pc::serial::MAX_SPEED,
};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Clap(#[from] clap::Error),
    #[error(transparent)]
    Usage(#[from] UsageError),
    #[error(transparent)]
    Work(#[from] WorkError),
}

/// The command line is wrong, and the exit status is 2.
#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error(
        "--play computer cannot go with a chess server, whose fair play rules forbid an engine"
    )]
    ComputerOnServer,
    #[error("--seek and --watch need a server or a room: name it with --connect")]
    NoLobby,
    #[error("\"{0}\" is not a switch, a parameter or a file; see --help")]
    UnknownWord(String),
    #[error("give one file, or the folder that holds them")]
    SeveralFiles,
    #[error("there is no COM{0}: use COM1 to COM4, or --port PATH")]
    NoSuchPort(u8),
    #[error(
        "{0} is not a speed of the UART: use 300, 1200, 2400, 9600 or another that divides \
         {MAX_SPEED}"
    )]
    NoSuchSpeed(u32),
    /// This names what is given twice, in the plural.
    #[error("two {0} are given: keep one")]
    GivenTwice(&'static str),
    #[error("/C allows only CGA and /G forces Hercules: give one of them")]
    TwoAdapters,
    #[error("--id: {0}")]
    Id(IdError),
    #[error("--palette: {0}")]
    Palette(MonitorError),
    #[error("{option}: {cause}")]
    Address { option: &'static str, cause: AddressError },
    #[error("COM{com} and {option} both name a line: give one of them")]
    TwoLines { com: u8, option: &'static str },
    #[error("/P takes over a serial port, so it cannot go with {option}")]
    PiggybackWithoutPort { option: &'static str },
    #[error("--play hotseat and --play demo need no line: leave it out")]
    NeedlessLine,
    #[error("--guest needs a serial port, --listen, or --connect to anything but a chess server")]
    NoLineForGuest,

    #[error("{0} is for Kriegspiel: begin with cchess kriegspiel")]
    OnlyInKriegspiel(&'static str),
    #[error("Kriegspiel cannot be played with {0}")]
    NotInKriegspiel(&'static str),
    #[error("{0} needs a line: --port, --connect, --listen or COM1")]
    NoLineFor(&'static str),
    #[error("--level: Kriegspiel's levels are 1 to 3")]
    KriegspielLevel,
    #[error("--level: a door's levels are 1 to {STRONGEST_LEVEL}")]
    DoorLevel,
    #[error("--connect: the referee sits in an IRC channel, such as irc://HOST/CHANNEL")]
    RefereeWithoutChannel,
}

/// The work has failed, and the exit status is 1.
#[derive(Debug, thiserror::Error)]
pub enum WorkError {
    #[error("there is no file {}", .0.display())]
    NoFile(PathBuf),
    #[error("cannot read {}: {cause}", path.display())]
    NoDropFile { path: PathBuf, cause: std::io::Error },
    #[error("{}: {cause}", path.display())]
    BadDropFile { path: PathBuf, cause: DropFileError },
    #[error("this user has no data folder: give one with --home")]
    NoHome,
    #[error("--home: {} is not a folder", .0.display())]
    HomeIsNoFolder(PathBuf),
    #[error("no random numbers: {0}")]
    NoRandomNumbers(getrandom::Error),
    #[error("{0}")]
    File(FileError),
    #[error(transparent)]
    Book(UnreadableBook),
    #[error(transparent)]
    Script(ScriptFileError),
    #[error(transparent)]
    Engine(EngineFault),
    #[error(transparent)]
    Window(WindowError),
    #[error(transparent)]
    Referee(RefereeFault),
    #[error(transparent)]
    Run(RunError),
}
