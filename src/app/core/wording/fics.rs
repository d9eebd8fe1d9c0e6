//! This is the English for what happens on FICS.

use std::fmt;

use crate::play::fics::{
    FicsFailure, FicsNotice, FicsRefusal, LOGIN_LIMIT, LONGEST_TALK, MOST_ON_CLOCK, SILENCE_LIMIT,
};

impl fmt::Display for FicsNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LoggedIn { name, is_guest: true } => write!(f, "You are {name}, a guest."),
            Self::LoggedIn { name, is_guest: false } => write!(f, "You are logged in as {name}."),
            Self::NotRegistered(name) => {
                write!(f, "FICS has no account named {name}, so the password was not sent.")
            }
            Self::LogInByHand => {
                write!(
                    f,
                    "This is a FICS server. Log in on the terminal (F1): type guest, or your name."
                )
            }
            Self::Silent => write!(
                f,
                "FICS has not answered for {} seconds. The server or the network is slow, or the line is dead.",
                SILENCE_LIMIT.as_secs()
            ),
            Self::VariantDeclined { from, variant } => {
                write!(f, "{from}'s challenge was declined: CCHESS cannot play {variant}.")
            }
            Self::VariantLeft(variant) => {
                write!(f, "CCHESS cannot play or show {variant}, and has asked to leave that game.")
            }
            Self::GameInterrupted => write!(
                f,
                "The line to FICS is lost. If the server keeps the game, it goes on when we are back."
            ),
            Self::GameGone => {
                write!(f, "FICS ended the game while we were away, and does not say how.")
            }
            Self::Forfeited(name) => write!(f, "{name} forfeits by disconnection"),
            Self::MovesMissing => write!(
                f,
                "FICS has not sent the moves that we missed. The earlier ones are kept in My games."
            ),
            Self::GameOfAccount(name) => write!(
                f,
                "To go on with this game, log in as {name}: press Alt-N, choose Play online, and give the password."
            ),
            Self::AskingToResume(opponent) => {
                write!(f, "FICS has kept the game. It goes on when {opponent} agrees.")
            }
        }
    }
}

impl fmt::Display for FicsRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAHandle(name) => {
                write!(f, "Nobody on FICS is called \"{name}\": a name there is 3 to 17 letters")
            }
            Self::Clock => write!(
                f,
                "FICS takes a clock in whole minutes and whole seconds, up to {MOST_ON_CLOCK}, such as 5+3"
            ),
            Self::Position => write!(f, "A game on FICS begins from the usual position"),
            Self::Variant(variant) => write!(f, "CCHESS cannot play or show {variant}"),
            Self::NobodyToTalkTo => {
                write!(
                    f,
                    "There is nobody to talk to yet. On the terminal (F1), type: tell NAME hello"
                )
            }
            Self::TalkTooLong => write!(f, "FICS takes {LONGEST_TALK} characters at a time"),
        }
    }
}

impl fmt::Display for FicsFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = LOGIN_LIMIT.as_secs();
        match self {
            Self::LoginHangs(words) if words.is_empty() => write!(
                f,
                "The server has said nothing for {seconds} seconds. Check that the address is that of a FICS server."
            ),
            Self::LoginHangs(words) => {
                write!(
                    f,
                    "The login has been stuck for {seconds} seconds. The server last said: {words}"
                )
            }
            Self::LoginRefused(words) => write!(f, "FICS did not let us in. It said: {words}"),
            Self::HangsUp => f.write_str(
                "FICS keeps hanging up during the login, and gives no reason. Check the name and the password.",
            ),
            Self::LoggedOut(words) => write!(f, "FICS has logged us out. It said: {words}"),
        }
    }
}
