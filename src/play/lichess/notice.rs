//! These types hold what the user is told and asked about Lichess. `app::core::wording::lichess`
//! has the English.

use std::time::Duration;

use super::http::TokenSource;
use crate::{
    chess::{ByColor, Outcome},
    play::{
        event::{PlayNotice, Refusal, Topic},
        lobby::Pace,
    },
};

/// A failure says why a call or a stream has come to nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RequestFailure {
    /// The host has given this reason.
    Network(String),
    Silent,
    Closed,
    Server {
        status: u16,
    },
    /// Lichess has answered 429, and nothing is sent for this long.
    Paused(Duration),
    Backlog,
    Unreadable,
    Unauthorized,
    Refused {
        status: u16,
        words: Option<String>,
    },
}

impl RequestFailure {
    /// Says whether the same request may well succeed later.
    pub fn is_passing(&self) -> bool {
        !matches!(self, Self::Unauthorized | Self::Refused { .. })
    }
}

/// This says how we stand with the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Connecting,
    /// The host has given this reason.
    Unusable(String),
    Anonymous,
    /// A browser can finish the login at this address.
    LoggingIn(String),
    Online {
        name: String,
    },
    Retrying(RequestFailure),
    LoggingOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LichessNotice {
    Condition(Condition),
    Failed(RequestFailure),
    Restored,
    /// The host has worded this.
    TokenFile(String),
    TokenRefused(TokenSource),
    LoginFailed(String),
    LoginLapsed,
    LoggedOut,
    NotRevoked(RequestFailure),
    Seeking(Pace),
    SeekPosted,
    SeekLapsed,
    ChallengeLapsed(String),
    ChallengeDeclined {
        by: String,
        words: String,
    },
    ChallengeWaits(String),
    VariantDeclined {
        from: String,
        variant: String,
    },
    TooFastDeclined(String),
    /// It is a variant or, if none is named, too fast for the Board API.
    CannotPlay {
        opponent: String,
        variant: Option<String>,
    },
    GameWaits(String),
    GamePutAside,
    Unreadable,
    OfferSent,
    OpponentGone {
        name: String,
        claim_in: Option<Duration>,
    },
    NewRating {
        rating: i32,
        change: i32,
    },
    NoGameOf(String),
    /// The game that Lichess TV has just left ended so.
    TvResult {
        names: ByColor<String>,
        outcome: Outcome,
    },
    CannotWatch {
        name: String,
        variant: String,
    },
    NobodyToTalkTo,
    NoConsole,
}

impl From<LichessNotice> for PlayNotice {
    fn from(notice: LichessNotice) -> Self {
        Self::Remote(notice.to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LichessRefusal {
    NotAName,
    NoEngine,
    SetUpPosition,
    SeekTooFast,
    ChallengeTooFast,
    OddClock,
    OddDays,
    NoSuchLevel,
    NoAdjournment,
    MustFinish,
    CannotPlay,
    AlreadyLoggedIn,
}

impl From<LichessRefusal> for Refusal {
    fn from(refusal: LichessRefusal) -> Self {
        Self::Remote(refusal.to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LichessQuestion {
    LogIn,
    ClaimWin { opponent: String },
}

impl LichessQuestion {
    pub const LOG_IN: &str = "log-in";
    pub const CLAIM_WIN: &str = "claim-win";
}

impl From<LichessQuestion> for Topic {
    fn from(question: LichessQuestion) -> Self {
        let id = match question {
            LichessQuestion::LogIn => LichessQuestion::LOG_IN,
            LichessQuestion::ClaimWin { .. } => LichessQuestion::CLAIM_WIN,
        };
        Self::Remote { id: id.to_owned(), words: question.to_string() }
    }
}

/// A verdict is an ending that the rules of chess have no name for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerEnding {
    Left,
    NeverMoved,
    Cheating,
    /// This is the status as Lichess spells it.
    Other(String),
}

/// Ordinary chess is played on these channels of Lichess TV.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TvChannel {
    Best,
    Classical,
    Rapid,
    Blitz,
    Bullet,
}

impl TvChannel {
    pub const ALL: [Self; 5] =
        [Self::Best, Self::Classical, Self::Rapid, Self::Blitz, Self::Bullet];

    /// Returns its place in the API, which is also its ID in the lobby.
    pub fn path(self) -> &'static str {
        match self {
            Self::Best => "tv",
            Self::Classical => "tv/classical",
            Self::Rapid => "tv/rapid",
            Self::Blitz => "tv/blitz",
            Self::Bullet => "tv/bullet",
        }
    }

    pub fn at(path: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.path().eq_ignore_ascii_case(path.trim()))
    }
}
