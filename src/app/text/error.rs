//! These errors say why a typed line did nothing, in the words of the text front ends.

use crate::{
    app::core::{
        CommandError,
        entry::{EntryError, Objection},
        home::FileError,
        kriegspiel::KriegspielError,
    },
    engine::LevelError,
    formats::Fault,
    kriegspiel::KriegspielLevelError,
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
    /// The line is neither a move nor a word.
    #[error("\"{0}\" is not a move like E2E4. HELP lists the words.")]
    Unknown(String),
    /// The word needs something else after it, as in this example.
    #[error("Type it like this: {0}")]
    Usage(&'static str),
    /// The list that this word gives has no such number.
    #[error("{0} lists no such number.")]
    NotListed(&'static str),
    #[error("No question is open.")]
    NoQuestion,

    #[error("Not set: {0}.")]
    BadClock(TimeControlError),
    #[error("Not set: {0}.")]
    BadLevel(LevelError),
    #[error("Not begun: {0}.")]
    BadKriegspielLevel(KriegspielLevelError),
    #[error("The two passwords differ. Choose one again.")]
    PasswordsDiffer,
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

    #[error("{name}: {error}")]
    Unreplayable { name: String, error: Box<TextError> },
    #[error("The file has no game {0}.")]
    NoSuchGameInFile(usize),
    #[error("Line {}: {}.", .0.line, .0)]
    BadGame(Fault),
    #[error("This is a replay. NEXT and BACK step through it, and CLOSE ends it.")]
    IsReplaying,
    #[error("Nothing is being replayed. Type REPLAY, or OPEN and a file's name.")]
    NotReplaying,
    #[error("No move has been made.")]
    NoMoves,
}

impl From<CommandError> for TextError {
    fn from(error: CommandError) -> Self {
        Self::Command(error)
    }
}

impl From<KriegspielError> for TextError {
    fn from(error: KriegspielError) -> Self {
        Self::Command(error.into())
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
