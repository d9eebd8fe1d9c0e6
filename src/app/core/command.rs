//! A front end tells the core what to do with these commands.

use std::path::PathBuf;

use super::{
    autosave::ResumeError,
    connection::{CallCommand, SendError},
    home::FileError,
    kriegspiel::{KriegspielCommand, KriegspielError},
    next_game::{Choices, NewGame},
    premove::PremoveError,
    stake::Stake,
};
use crate::{
    chess::{Game, Move},
    conference::{LineKind, Peer},
    engine::{EngineFault, Level},
    play::{Action, Refusal, Request},
    settings::{Settings, macros::MacroPart},
    transfer::Protocol,
};

pub enum Command {
    Game(GameCommand),
    Terminal(TerminalCommand),
    Call(Box<CallCommand>),
    /// This says whether the far end of the next line that is opened has only a terminal.
    ExpectGuest(bool),
    /// This begins a game. One that is going on is adjourned first, and can be resumed.
    Start(Box<NewGame>),
    /// This goes on with the archived game of this ID, and reconnects if it was played on a line.
    Resume(String),
    /// This answers the open question.
    Answer(bool),
    Say(String),
    SetId(String),
    /// This sets the computer's level, now and for later runs.
    SetLevel(Level),
    /// It seats this program for the computer, or else our own engine.
    SetEngine(Option<PathBuf>),
    /// This overrules what the connection finds out about the line, or stops doing so.
    SetLineKind(Option<LineKind>),
    /// This replaces the settings for this run.
    UseSettings(Box<Settings>),
    /// This changes a setting now and in `CCHESS.DFT`, without saving the run's other changes.
    Remember(Box<dyn Fn(&mut Settings)>),
    /// It makes this core the far end of a demo cable.
    ServeDemoCable,
    /// This leaves the program, and keeps the game.
    Quit,
}

/// These commands need nothing but the games.
pub enum GameCommand {
    /// It does this for the user's side.
    Act(Action),
    /// It has this move played as soon as the opponent has moved, if it is legal then.
    Premove(Move),
    CancelPremove,
    Await(Peer),
    StopWaiting,
    /// This asks something of the lobby.
    Request(Request),
    /// This adjourns the game in progress, if there is one.
    MakeWay,
    /// This asks whether to go on with a game that was played on the line that is now open.
    OfferResuming,
    /// This sets the colour and the clock of the games that follow.
    Choose(Choices),
    /// This puts a game on the board while none is being played.
    SetBoard(Box<Game>),
    /// This does the same with a game from a named save, which its continuation may then replace.
    Restore(Box<Game>),
    Kriegspiel(KriegspielCommand),
    Hint,
    MoveNow,
    /// This tries any failed save again, and fails if ending now would lose something.
    SaveAll,
}

/// These commands need nothing but the connection.
pub enum TerminalCommand {
    /// This sends what was typed or pasted at the terminal.
    Type(String),
    /// This sends text as it is written, control characters and all.
    Send(String),
    SendMacro(Vec<MacroPart>),
    Clear,
    MaskParity(bool),
    StartTranscript(PathBuf),
    HoldTranscript(bool),
    StopTranscript,
    /// It sends these files. XMODEM takes only one.
    Upload(Protocol, Vec<PathBuf>),
    DownloadByZmodem,
    /// This receives a file, which gets this name.
    DownloadByXmodem(String),
    /// This cancels the transfer, or else tells a receiver that waits for files that none will
    /// come.
    CancelTransfer,
    /// This tells how the front end shows the terminal.
    Show(TerminalShape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerminalShape {
    pub rows: usize,
    /// A status line stands below those rows.
    pub has_status_row: bool,
    pub is_shown: bool,
}

/// This is why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommandError {
    Refused(Refusal),
    /// The computer cannot play from this position.
    Unplayable(EngineFault),
    NotResumed(ResumeError),
    NotSent(SendError),
    Kriegspiel(KriegspielError),
    NoLineForTalk,
    NoHintNow,
    Premove(PremoveError),
    /// No engine may run while a game of ours is in progress on a server.
    FairPlay,
    /// The command would take the line from a game on a server.
    AtStake(Stake),
    Unsaved,
    File(FileError),
    XmodemTakesOneFile,
    TooLargeToSend,
}

impl From<Refusal> for CommandError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<ResumeError> for CommandError {
    fn from(error: ResumeError) -> Self {
        Self::NotResumed(error)
    }
}

impl From<SendError> for CommandError {
    fn from(error: SendError) -> Self {
        Self::NotSent(error)
    }
}

impl From<KriegspielError> for CommandError {
    fn from(error: KriegspielError) -> Self {
        Self::Kriegspiel(error)
    }
}

impl From<KriegspielCommand> for Command {
    fn from(command: KriegspielCommand) -> Self {
        Self::Game(GameCommand::Kriegspiel(command))
    }
}

impl From<GameCommand> for Command {
    fn from(command: GameCommand) -> Self {
        Self::Game(command)
    }
}

impl From<TerminalCommand> for Command {
    fn from(command: TerminalCommand) -> Self {
        Self::Terminal(command)
    }
}

impl From<CallCommand> for Command {
    fn from(command: CallCommand) -> Self {
        Self::Call(Box::new(command))
    }
}

impl From<NewGame> for Command {
    fn from(new: NewGame) -> Self {
        Self::Start(Box::new(new))
    }
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Game(GameCommand::Act(action))
    }
}
