//! These errors say why a typed line did nothing, in the words of the text front ends.

use crate::{
    app::core::{
        CommandError,
        entry::{EntryError, Objection},
        home::FileError,
    },
    engine::LevelError,
    formats::Fault,
    link::AddressError,
    play::{Refusal, TimeControlError},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("{0}")]
    Command(CommandError),
    #[error("{0}")]
    File(FileError),
    #[error("{0}")]
    Entry(EntryError),
    #[error("{0}")]
    Illegal(Objection),

    #[error("Not set: {0}.")]
    BadClock(TimeControlError),
    #[error("Not set: {0}.")]
    BadLevel(LevelError),
    #[error("There is no such game. GAMES lists them.")]
    NoSuchUnfinishedGame,
    #[error("The game is kept after each move. SAVE FILE makes a copy.")]
    NoFileToSaveIn,
    #[error("{name} holds something else, and is left as it is. Give another name.")]
    WouldReplace { name: String },

    /// These are the link's own words.
    #[error("{0}")]
    OpenFailed(String),
    #[error("No line is open. Type PLAY COMPUTER or PLAY FRIEND.")]
    NoLine,
    #[error("Not dialed: {0}.")]
    BadAddress(AddressError),
    #[error("A call is up. HANGUP ends it.")]
    CallIsUp,
    #[error("There is a lobby only on a server or in a room.")]
    NoLobby,
    #[error("LOBBY lists no such number.")]
    NotInLobby,

    #[error("{name}: {error}")]
    Unreplayable { name: String, error: Box<TextError> },
    #[error("The file has no game {0}.")]
    NoSuchGameInFile(usize),
    #[error("Line {}: {}.", .0.line, .0)]
    BadGame(Fault),
    #[error("A file is open. NEXT and BACK step through it, and CLOSE ends that.")]
    FileIsOpen,
    #[error("That was the last move. The result is {result}.")]
    PastLastMove { result: String },
    #[error("There are no moves to review.")]
    NothingToReview,
}

impl From<CommandError> for TextError {
    fn from(error: CommandError) -> Self {
        Self::Command(error)
    }
}

impl From<Refusal> for TextError {
    fn from(refusal: Refusal) -> Self {
        Self::Command(refusal.into())
    }
}

impl From<FileError> for TextError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}
