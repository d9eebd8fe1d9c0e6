//! These types hold what the user is told about FICS, as data. `app::core::wording::fics` has the
//! English.

use crate::play::event::{PlayNotice, Refusal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FicsNotice {
    LoggedIn {
        name: String,
        is_guest: bool,
    },
    /// We have a password, but the server has no account of this name.
    NotRegistered(String),
    LogInByHand,
    Silent,
    VariantDeclined {
        from: String,
        variant: String,
    },
    /// The server has begun a game of this variant, or shows us one.
    VariantLeft(String),
    /// The line has dropped during our game.
    GameInterrupted,
    /// The server no longer has a game that we had.
    GameGone,
    /// This player has lost a game by leaving it.
    Forfeited(String),
    /// The game goes on from a board that the moves we have do not lead to.
    MovesMissing,
    AskingToResume(String),
    /// The game was played under this account, and we are someone else now.
    GameOfAccount(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FicsRefusal {
    NotAHandle(String),
    Clock,
    Position,
    Variant(String),
    NobodyToTalkTo,
    TalkTooLong,
}

/// This says why the session has ended and should not be begun again unasked. A string is
/// the server's last words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FicsFailure {
    LoginHangs(String),
    LoginRefused(String),
    HangsUp,
    LoggedOut(String),
}

impl From<FicsNotice> for PlayNotice {
    fn from(notice: FicsNotice) -> Self {
        Self::Remote(notice.to_string())
    }
}

impl From<FicsRefusal> for Refusal {
    fn from(refusal: FicsRefusal) -> Self {
        Self::Remote(refusal.to_string())
    }
}
