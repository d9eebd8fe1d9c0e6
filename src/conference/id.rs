//! This module checks and compares the IDs of players and of games.

use std::{fmt, str::FromStr};

use super::{Charset, Speaker};

/// An ID of ours has at most this many characters.
pub const MAX_ID: usize = 32;
/// Every IRC server takes a nick of this length.
const DEFAULT_ID_LENGTH: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdError {
    #[error("the ID is empty; give a name such as ANN")]
    Empty,
    #[error("the ID is too long; use at most {MAX_ID} characters")]
    TooLong,
    #[error("the line cannot carry {0:?} in an ID; use letters and digits")]
    Character(char),
    #[error("the other side would read the ID as another one; use letters and digits")]
    Misread,
}

/// Accepts an ID that arrives as itself when it is sent as `(ID) `.
pub fn validate_id(id: &str, charset: Charset) -> Result<(), IdError> {
    let unfit = |c: &char| "()".contains(*c) || charset.fit(&c.to_string()) != c.to_string();
    if id.trim().is_empty() {
        Err(IdError::Empty)
    } else if id.chars().count() > MAX_ID {
        Err(IdError::TooLong)
    } else if let Some(c) = id.chars().find(unfit) {
        Err(IdError::Character(c))
    } else {
        let read = Speaker::split(&format!("({id})")).and_then(|(speaker, _)| speaker.id);
        if read.as_deref() == Some(id) { Ok(()) } else { Err(IdError::Misread) }
    }
}

pub fn default_id(login: &str) -> String {
    let ascii = Charset::Ascii.fit(login);
    let id: String =
        ascii.chars().filter(char::is_ascii_alphanumeric).take(DEFAULT_ID_LENGTH).collect();
    if id.is_empty() { "PLAYER".to_owned() } else { id }
}

/// Only the peer's commands act.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Peer {
    Anyone,
    /// The user typed this ID or handle.
    Named(String),
    /// The line showed this speaker.
    Locked(Speaker),
}

impl Peer {
    /// Reads what a user typed. Nothing, or `*`, is anyone.
    pub fn named(name: &str) -> Self {
        match name.trim() {
            "" | "*" => Self::Anyone,
            name => Self::Named(name.to_owned()),
        }
    }

    /// `None` is a bare line on a direct link, which can only be the opponent's.
    pub fn admits(&self, speaker: Option<&Speaker>) -> bool {
        match (self, speaker) {
            (Self::Anyone, _) | (_, None) => true,
            (Self::Named(name), Some(speaker)) => speaker.answers_to(name),
            (Self::Locked(locked), Some(speaker)) => locked.is(speaker),
        }
    }

    /// Says whether the speaker is this peer in particular.
    pub fn names(&self, speaker: &Speaker) -> bool {
        *self != Self::Anyone && self.admits(Some(speaker))
    }

    /// This peer, narrowed to the speaker that it has turned out to be.
    pub fn locked_to(&self, speaker: Option<&Speaker>) -> Self {
        speaker.map_or_else(|| self.clone(), |speaker| Self::Locked(speaker.clone()))
    }

    /// Follows a change of ID, if it is this peer's.
    pub fn rename(&mut self, old: &Speaker, new: &Speaker) {
        if self.names(old) {
            *self = Self::Locked(new.clone());
        }
    }

    /// Returns the name, unless this is anyone.
    pub fn particular_name(&self) -> Option<String> {
        (*self != Self::Anyone).then(|| self.name().to_owned())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Anyone => "Opponent",
            Self::Named(name) => name,
            Self::Locked(speaker) => speaker.name(),
        }
    }
}

/// A game's ID is eight upper-case letters and digits, chosen at random by the side that offers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId([u8; Self::LENGTH]);

impl GameId {
    pub(super) const LENGTH: usize = 8;

    pub fn random(rng: &mut fastrand::Rng) -> Self {
        Self(std::array::from_fn(|_| rng.digit(36).to_ascii_uppercase() as u8))
    }
}

impl FromStr for GameId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if !text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase()) {
            return Err(());
        }
        text.as_bytes().try_into().map(Self).or(Err(()))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}
