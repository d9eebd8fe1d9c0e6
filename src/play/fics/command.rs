//! We say these things to the server. Nothing that is put into a command can start another.

use std::fmt;

use super::handle::Handle;
use crate::{
    chess::{Color, Move},
    conference::Charset,
    play::{
        game::Offer,
        lobby::{Pace, Terms},
    },
};

/// freechess.org refuses a longer message.
pub const LONGEST_TALK: usize = 400;
/// The servers take no more minutes or seconds than this.
pub const MOST_ON_CLOCK: u64 = 999;

/// `iset` lasts for the session. Of the account's lasting settings only the style is changed.
pub const SETUP: [&str; 11] = [
    "set style 12",
    concat!("set interface CCHESS ", env!("CARGO_PKG_VERSION")),
    "iset defprompt 1",
    "iset ms 1",
    "iset nowrap 1",
    "iset movecase 1",
    "iset pendinfo 1",
    "iset seekremove 1",
    "iset showownseek 1",
    "iset seekinfo 1",
    "iset lock 1",
];
/// Without this Lasker keeps one guest's talk from another. A guest has no lasting settings.
pub const HEAR_GUESTS: &str = "set tell 1";

/// The server can take these terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bid {
    minutes: u64,
    increment: u64,
    rated: bool,
    color: Option<Color>,
}

impl Bid {
    /// Returns `None` unless the clock is in whole minutes and whole seconds.
    pub fn new(terms: &Terms) -> Option<Self> {
        let (base, increment) = match terms.pace {
            Pace::Untimed => (0, 0),
            Pace::Clock(clock) => (clock.base.as_millis(), clock.increment.as_millis()),
            Pace::DaysPerMove(_) => return None,
        };
        let whole = |millis: u128, unit: u128| {
            let count = u64::try_from(millis / unit).ok()?;
            (millis.is_multiple_of(unit) && count <= MOST_ON_CLOCK).then_some(count)
        };
        let (minutes, increment) = (whole(base, 60_000)?, whole(increment, 1000)?);
        Some(Self { minutes, increment, rated: terms.rated, color: terms.color })
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rated = if self.rated { "rated" } else { "unrated" };
        write!(f, "{} {} {rated}", self.minutes, self.increment)?;
        match self.color {
            Some(color) => write!(f, " {color}"),
            None => Ok(()),
        }
    }
}

/// This names one of the offers that stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Which {
    Number(u32),
    /// FatICS understands nothing else.
    TheOnly,
    Player(Handle),
    Kind(Offer),
}

impl fmt::Display for Which {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, " {number}"),
            Self::TheOnly => Ok(()),
            Self::Player(handle) => write!(f, " {handle}"),
            Self::Kind(offer) => write!(f, " {}", verb(*offer)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FicsCommand {
    Fixed(&'static str),
    Move(Move),
    /// This makes an offer, or accepts the same one. A takeback is of that many plies.
    Offer(Offer, usize),
    Seek(Bid),
    /// Lasker gives Black a wrong increment unless both clocks are named.
    SeekWithBothClocks(Bid),
    Play(u32),
    Match(Handle, Bid),
    /// A challenge with no terms resumes an adjourned game.
    Resume(Handle),
    Accept(Which),
    Decline(Which),
    Withdraw(Which),
    ObserveGame(u32),
    ObservePlayer(Handle),
    Unobserve(u32),
    Moves(u32),
    History(Handle),
    Say(String),
    Tell(Handle, String),
}

/// A leading `$` turns off the account's aliases, and keeps Lasker from splitting the line at `;`.
impl fmt::Display for FicsCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(text) => write!(f, "${text}"),
            // Lasker takes no move after a `$`, and no promotion without `=`.
            Self::Move(Move { from, to, promotion: None }) => write!(f, "{from}{to}"),
            Self::Move(Move { from, to, promotion: Some(role) }) => {
                write!(f, "{from}{to}={}", role.char())
            }
            Self::Offer(Offer::Takeback, plies) => write!(f, "$takeback {plies}"),
            Self::Offer(offer, _) => write!(f, "${}", verb(*offer)),
            Self::Seek(bid) => write!(f, "$seek {bid}"),
            Self::SeekWithBothClocks(bid) => {
                write!(f, "$seek {} {} {bid}", bid.minutes, bid.increment)
            }
            Self::Play(number) => write!(f, "$play {number}"),
            Self::Match(handle, bid) => write!(f, "$match {handle} {bid}"),
            Self::Resume(handle) => write!(f, "$match {handle}"),
            Self::Accept(which) => write!(f, "$accept{which}"),
            Self::Decline(which) => write!(f, "$decline{which}"),
            Self::Withdraw(which) => write!(f, "$withdraw{which}"),
            Self::ObserveGame(number) => write!(f, "$observe {number}"),
            Self::ObservePlayer(handle) => write!(f, "$observe {handle}"),
            Self::Unobserve(number) => write!(f, "$unobserve {number}"),
            Self::Moves(number) => write!(f, "$moves {number}"),
            Self::History(handle) => write!(f, "$history {handle}"),
            Self::Say(text) => write!(f, "$say {}", Charset::Ascii.fit(text)),
            Self::Tell(handle, text) => write!(f, "$tell {handle} {}", Charset::Ascii.fit(text)),
        }
    }
}

fn verb(offer: Offer) -> &'static str {
    match offer {
        Offer::Draw => "draw",
        Offer::Abort => "abort",
        Offer::Adjourn => "adjourn",
        Offer::Takeback => "takeback",
    }
}
