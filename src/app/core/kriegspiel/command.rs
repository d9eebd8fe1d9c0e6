//! These are Kriegspiel's commands, and what it says in return. `wording` has the English.

use std::path::PathBuf;

use crate::{
    app::core::home::FileError,
    chess::{Color, NotationError, Role, Square},
    conference::Peer,
    kriegspiel::{Act, ActError, KriegspielLevel, KsgError, Passing, Rules, SeenError},
    play::{Cue, kriegspiel::KriegspielTerms},
};

/// These say which guessed piece each square is to hold.
pub type GuessEdits = Vec<(Square, Option<Role>)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KriegspielCommand {
    /// This opens a `.ksg` file. An empty one is a new game.
    Open(PathBuf),
    /// This makes an empty file of that name, and opens it.
    Create {
        folder: PathBuf,
        name: String,
    },
    /// This answers `Scene::SetUp`, with `OneMachine` or `ByFile`.
    SetUp(Rules, Passing),
    /// This answers `Scene::Password` or `Scene::NewPassword`.
    Password(String),
    PlayComputer {
        terms: KriegspielTerms,
        color: Color,
        level: KriegspielLevel,
    },
    /// This offers a game on the line. We referee it, unless the wish names a referee.
    Offer(Wish),
    Await(Wish),
    /// This answers the open question.
    Answer(bool),
    Act(Act),
    Guess(GuessEdits),
    /// This message goes with the next move of a game by file.
    Say(String),
    /// At one machine, this hides the board of the player who has moved.
    HandOver,
    Uncover,
    /// This calls the other end at once. It also says that any logon is done. In a game by file
    /// it puts our move back into a file that has lost it.
    CallAgain,
    /// This begins a finished game anew, with the colours swapped.
    Rematch,
    /// This closes the game, which is kept.
    Leave,
}

/// The user wants such a game on the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wish {
    pub opponent: Peer,
    pub terms: KriegspielTerms,
    /// We take this side if the offer is ours.
    pub color: Color,
    /// This is the ID of a third party that referees.
    pub referee: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KriegspielNews {
    /// There is a scene or a question to show, where there was none.
    Opened,
    Cue(Cue),
}

/// A bare string is the name of the player concerned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KriegspielNotice {
    Refused(String),
    Withdrawn(String),
    OffersAnother {
        from: String,
        to: String,
    },
    OffersDuringGame(String),
    /// The opponent in the open game offers another.
    OffersAnew(String),
    WaitsToGoOn(String),
    NotResumed(KriegspielError),
}

/// A `name` is a file's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KriegspielError {
    Act(ActError),
    NotATry {
        line: String,
        why: NotationError,
    },
    /// The line is no try, but would give one away if it were sent as talk.
    MayBeATry,
    BadGuess,
    NoGuess(Square),
    /// The user has typed `save`.
    SavesItself,
    NothingToResend,
    /// The command does not fit the scene.
    NotNow,

    File(FileError),
    BadFile {
        name: String,
        error: KsgError,
    },
    NotSaved(Box<KriegspielError>),
    ChangedOutside {
        name: String,
    },
    InUse {
        name: String,
    },
    Exists {
        name: String,
    },
    BadName(NameError),
    BadSeenFile(SeenError),
    NoPassword,
    WrongPassword,
    /// The password that Black has chosen is White's.
    PasswordTaken,

    NoLine,
    /// A chess server, a guest and `--classic` have no way to carry it.
    NotOnThisLine,
    ChessInProgress,
    OwnId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NameError {
    Empty,
    NotPlain,
    Device(String),
    TooLong(usize),
}

impl From<ActError> for KriegspielError {
    fn from(error: ActError) -> Self {
        Self::Act(error)
    }
}

impl From<FileError> for KriegspielError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}
