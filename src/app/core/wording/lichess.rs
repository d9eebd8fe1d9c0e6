//! This is what is said of Lichess.

use std::fmt::{self, Display, Formatter};

use crate::play::{
    Pace,
    lichess::{
        Condition, LichessNotice, LichessQuestion, LichessRefusal, RequestFailure, ServerEnding,
        TokenSource, TvChannel,
    },
};

impl Display for RequestFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Network(reason) => write!(f, "Lichess cannot be reached: {reason}."),
            Self::Silent => f.write_str("Lichess has fallen silent."),
            Self::Closed => f.write_str("Lichess has closed the connection."),
            Self::Server { status } => write!(f, "Lichess is not working (status {status})."),
            Self::Paused(time) => write!(f, "Lichess asks us to wait {} seconds.", time.as_secs()),
            Self::Backlog => f.write_str("Not sent: too much is already waiting for Lichess."),
            Self::Unreadable => f.write_str("Lichess's answer cannot be read."),
            Self::Unauthorized => f.write_str("Lichess does not accept the token."),
            Self::Refused { words: Some(words), .. } => write!(f, "Lichess says: {words}"),
            Self::Refused { status, words: None } => {
                write!(f, "Lichess refuses (status {status}).")
            }
        }
    }
}

/// These few words fit the lobby's top bar.
impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Connecting => "Calling...",
            Self::Unusable(_) => "Not connected",
            Self::Anonymous => "Not logged in",
            Self::LoggingIn(_) => "Waiting for your browser...",
            Self::Online { name } => return write!(f, "You are {name}"),
            Self::Retrying(_) => "Waiting to try again...",
            Self::LoggingOut => "Logging out...",
        })
    }
}

fn announce(condition: &Condition, f: &mut Formatter<'_>) -> fmt::Result {
    match condition {
        Condition::Connecting => f.write_str("Calling Lichess..."),
        Condition::Unusable(reason) => f.write_str(reason),
        Condition::Anonymous => {
            f.write_str("Log in to play on Lichess. Watching needs no account.")
        }
        Condition::LoggingIn(page) => write!(f, "Log in with your browser, at {page}"),
        Condition::Online { name } => write!(f, "Logged in to Lichess as {name}."),
        Condition::Retrying(why @ RequestFailure::Paused(_)) => why.fmt(f),
        Condition::Retrying(why) => write!(f, "{why} Trying again..."),
        Condition::LoggingOut => f.write_str("Logging out..."),
    }
}

impl Display for LichessNotice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(condition) => announce(condition, f),
            Self::Failed(why) => why.fmt(f),
            Self::Restored => f.write_str("Lichess is back."),
            Self::TokenFile(reason) => f.write_str(reason),
            Self::TokenRefused(TokenSource::Environment) => {
                f.write_str("Lichess does not accept the token in CCHESS_LICHESS_TOKEN.")
            }
            Self::TokenRefused(TokenSource::Login) => {
                f.write_str("Your login to Lichess has expired or was revoked. Log in again.")
            }
            Self::LoginFailed(reason) => write!(f, "Not logged in: {reason}."),
            Self::LoginLapsed => f.write_str("Not logged in: the browser never answered."),
            Self::LoggedOut => f.write_str("Logged out. Lichess has revoked the token."),
            Self::NotRevoked(why) => write!(
                f,
                "{why} The token is forgotten here; revoke it under Security in your account."
            ),
            Self::Seeking(Pace::Clock(clock)) => write!(f, "Seeking an opponent at {clock}..."),
            Self::Seeking(_) => f.write_str("Seeking an opponent..."),
            Self::SeekPosted => f.write_str(
                "Your seek stays on Lichess until someone takes it. The game will be in the lobby.",
            ),
            Self::SeekLapsed => f.write_str("Lichess has ended your seek. Nobody took it."),
            Self::ChallengeLapsed(name) => write!(f, "Your challenge to {name} has lapsed."),
            Self::ChallengeDeclined { by, words } => write!(f, "{by} declines: {words}"),
            Self::ChallengeWaits(name) => write!(f, "{name} challenges you."),
            Self::VariantDeclined { from, variant } => {
                write!(f, "Declined a challenge from {from}: CCHESS does not play {variant} here.")
            }
            Self::TooFastDeclined(name) => {
                write!(f, "Declined a challenge from {name}: Lichess allows CCHESS no bullet.")
            }
            Self::CannotPlay { opponent, variant } => {
                let kind = variant.as_deref().unwrap_or("fast");
                write!(f, "Your {kind} game against {opponent} must be played in the browser.")
            }
            Self::GameWaits(name) => write!(f, "Your game against {name} is waiting in the lobby."),
            Self::GamePutAside => f.write_str("The game goes on at Lichess. The lobby lists it."),
            Self::Unreadable => f.write_str("Lichess has sent a game that cannot be read."),
            Self::OfferSent => f.write_str("Your offer is sent to Lichess."),
            Self::OpponentGone { name, claim_in: None } => write!(f, "{name} has left the game."),
            Self::OpponentGone { name, claim_in: Some(time) } => {
                write!(f, "{name} has left. You can claim the win in {} seconds.", time.as_secs())
            }
            Self::NewRating { rating, change } => {
                write!(f, "Your rating is now {rating} ({change:+}).")
            }
            Self::NoGameOf(name) => write!(f, "Lichess has no game of {name}. Check the name."),
            Self::TvResult { names, outcome } => {
                write!(f, "{} against {}: {outcome}.", names.white, names.black)
            }
            Self::CannotWatch { name, variant } => {
                write!(f, "{name} is playing {variant}, which CCHESS cannot show.")
            }
            Self::NoConsole => f.write_str("Not sent: Lichess has no console. F5 shows its lobby."),
            Self::NobodyToTalkTo => {
                f.write_str("Not sent: on Lichess you talk only in your games.")
            }
        }
    }
}

impl Display for LichessRefusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAName => "That is not the name of a player on Lichess",
            Self::NoEngine => "Lichess forbids an engine to play for you",
            Self::SetUpPosition => "A game offered on Lichess begins from the usual position",
            Self::SeekTooFast => {
                "Lichess allows CCHESS no seek faster than rapid, such as 8+0 or 5+5"
            }
            Self::ChallengeTooFast => {
                "Lichess allows CCHESS no game faster than blitz, such as 3+0"
            }
            Self::OddClock => {
                "Lichess takes up to 180 whole minutes, and up to 60 whole seconds a move"
            }
            Self::OddDays => "Lichess allows 1, 2, 3, 5, 7, 10 or 14 days a move",
            Self::NoSuchLevel => "Lichess's computer has the levels 1 to 8",
            Self::NoAdjournment => "Lichess cannot adjourn a game",
            Self::MustFinish => "It is too late to abort the game; resign, or offer a draw",
            Self::CannotPlay => "That game must be played in the browser",
            Self::AlreadyLoggedIn => "You are logged in already",
        })
    }
}

impl Display for LichessQuestion {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::LogIn => {
                f.write_str("Playing on Lichess needs an account. Log in with your browser?")
            }
            Self::ClaimWin { opponent } => write!(f, "{opponent} has left. Claim the win?"),
        }
    }
}

impl Display for ServerEnding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Left => f.write_str("a player left the game"),
            Self::NeverMoved => f.write_str("a player never moved"),
            Self::Cheating => f.write_str("Lichess detected cheating"),
            Self::Other(status) => write!(f, "Lichess ended the game ({status})"),
        }
    }
}

impl Display for TvChannel {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Best => "top rated",
            Self::Classical => "classical",
            Self::Rapid => "rapid",
            Self::Blitz => "blitz",
            Self::Bullet => "bullet",
        };
        write!(f, "Lichess TV: {name}")
    }
}
