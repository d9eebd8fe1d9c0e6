//! The messages of checked play are calls, which name a game, and packets, which belong to one.

use std::{fmt, str::FromStr, time::Duration};

use super::{
    Digest, GameId, SealKey, Speaker,
    seal::{color_letter, digits, number},
};
use crate::chess::{Color, Move};

/// This is the unit of a time control, in milliseconds.
const TENTH: u64 = 100;
/// This is the unit of a clock's reading.
pub(super) const HUNDREDTH: u64 = 10;

/// A proposal is everything that an offer of a game settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub id: GameId,
    pub sender: Color,
    /// This is the digest of the game's [`Record`](super::Record).
    pub record: Digest,
    /// This is each side's time, and what a move adds to it.
    pub clock: Option<(Duration, Duration)>,
}

impl Proposal {
    pub(super) fn read(side: &str, terms: &str) -> Option<Self> {
        let (id, sender) = side_of_game(side)?;
        let (record, clock) = terms.split_at_checked(Digest::LENGTH)?;
        Some(Self { id, sender, record: record.parse().ok()?, clock: read_clock(clock)? })
    }
}

impl fmt::Display for Proposal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, sender, record, clock } = *self;
        write!(f, "{id}{} {record}{}", color_letter(sender), clock_digits(clock))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandshakePacket {
    /// This takes up a START's offer of checked play.
    Hello,
    New(Proposal),
    /// This asks the other side of a game for a sign of life.
    Resume(GameId, Color),
    /// The game is refused, withdrawn or not known.
    No(GameId),
}

impl HandshakePacket {
    pub fn seal(&self, key: &SealKey) -> String {
        key.seal(&match *self {
            Self::Hello => "HELLO".to_owned(),
            Self::New(proposal) => format!("NEW {proposal}"),
            Self::Resume(id, sender) => format!("RESUME {id}{}", color_letter(sender)),
            Self::No(id) => format!("NO {id}"),
        })
    }

    /// Reads what follows `CHESS:`. Whether a service or the sender wrote the ID does not show.
    pub fn open(text: &str, speaker: Option<&Speaker>) -> Option<Self> {
        match SealKey::open_call(text, speaker)?[..] {
            ["HELLO"] => Some(Self::Hello),
            ["NEW", side, terms] => Proposal::read(side, terms).map(Self::New),
            ["RESUME", game] => side_of_game(game).map(|(id, sender)| Self::Resume(id, sender)),
            ["NO", id] => id.parse().ok().map(Self::No),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet<E = Stamped> {
    /// Events are numbered from 1.
    Event(u32, E),
    /// This many events have arrived.
    Ack(u32),
    /// This asks for a part of the record of an offered game.
    Want(u32),
    /// The boards differ. Asks for a part of the record of the other side's game.
    Differ(u32),
    Part(u32, String),
}

impl<E: fmt::Display + FromStr> Packet<E> {
    pub fn seal(&self, key: &SealKey) -> String {
        let count = |count: &u32| digits((*count).into(), 1);
        key.seal(&match self {
            Self::Event(number, event) => format!("{event} {}", count(number)),
            Self::Ack(events) => format!("ACK {}", count(events)),
            Self::Want(part) => format!("WANT {}", count(part)),
            Self::Differ(part) => format!("DIFFER {}", count(part)),
            Self::Part(part, text) => format!("PART {text} {}", count(part)),
        })
    }

    /// Reads what follows `CHESS:`.
    pub fn open(text: &str, key: &SealKey) -> Option<Self> {
        let mut words = key.open(text)?;
        let count = u32::try_from(number(words.pop()?)?).ok()?;
        Some(match words[..] {
            ["ACK"] => Self::Ack(count),
            ["WANT"] => Self::Want(count),
            ["DIFFER"] => Self::Differ(count),
            ["PART", text] => Self::Part(count, text.to_owned()),
            _ => Self::Event(count, words.join(" ").parse().ok()?),
        })
    }
}

/// An event is something that one side did. Each arrives once, and in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeerEvent {
    Game,
    /// A move comes with the digest of the FEN after it.
    Move(Move, Digest),
    Reject,
    Draw,
    OkDraw,
    NoDraw,
    Claim,
    /// This asks to go back until this many plies are left.
    Back(usize),
    OkBack,
    NoBack,
    Resign,
    /// The sender's own time has run out.
    Flag,
    Exit,
    Pause,
    Go,
    /// This says nothing but the sender's time.
    Clock,
}

const WORDS: [(&str, PeerEvent); 14] = [
    ("GAME", PeerEvent::Game),
    ("REJECT", PeerEvent::Reject),
    ("DRAW", PeerEvent::Draw),
    ("OKDRAW", PeerEvent::OkDraw),
    ("NODRAW", PeerEvent::NoDraw),
    ("CLAIM", PeerEvent::Claim),
    ("OKBACK", PeerEvent::OkBack),
    ("NOBACK", PeerEvent::NoBack),
    ("RESIGN", PeerEvent::Resign),
    ("FLAG", PeerEvent::Flag),
    ("EXIT", PeerEvent::Exit),
    ("PAUSE", PeerEvent::Pause),
    ("GO", PeerEvent::Go),
    ("CLOCK", PeerEvent::Clock),
];

impl fmt::Display for PeerEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv, digest) => {
                write!(f, "MOVE {} {digest}", mv.to_string().to_ascii_uppercase())
            }
            Self::Back(plies) => write!(f, "BACK {}", digits(*plies as u64, 1)),
            event => {
                let (name, _) = WORDS.iter().find(|(_, word)| word == event).ok_or(fmt::Error)?;
                f.write_str(name)
            }
        }
    }
}

impl FromStr for PeerEvent {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        Ok(match text.split(' ').collect::<Vec<_>>()[..] {
            ["MOVE", mv, digest] => Self::Move(mv.parse().map_err(drop)?, digest.parse()?),
            ["BACK", plies] => Self::Back(number(plies).ok_or(())?.try_into().map_err(drop)?),
            _ => WORDS.iter().find(|(name, _)| *name == text).ok_or(())?.1,
        })
    }
}

/// This is an event, and in a timed game what its player's clock read after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamped<E = PeerEvent> {
    pub event: E,
    pub clock: Option<Duration>,
}

impl<E: fmt::Display> fmt::Display for Stamped<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.event.fmt(f)?;
        self.clock.map_or(Ok(()), |left| write!(f, "/{}", ticks(left, HUNDREDTH, 1)))
    }
}

impl<E: FromStr<Err = ()>> FromStr for Stamped<E> {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (text, clock) = match text.split_once('/') {
            Some((text, left)) => (text, Some(time(left, HUNDREDTH).ok_or(())?)),
            None => (text, None),
        };
        Ok(Self { event: text.parse()?, clock })
    }
}

/// Writes a time control as seven digits, and none as nothing.
pub fn clock_digits(clock: Option<(Duration, Duration)>) -> String {
    clock.map_or(String::new(), |(base, added)| ticks(base, TENTH, 4) + &ticks(added, TENTH, 3))
}

/// The outer `None` is for digits that cannot be read.
pub fn read_clock(digits: &str) -> Option<Option<(Duration, Duration)>> {
    match digits.split_at_checked(4) {
        Some((base, added)) if added.len() == 3 => {
            Some(Some((time(base, TENTH)?, time(added, TENTH)?)))
        }
        _ if digits.is_empty() => Some(None),
        _ => None,
    }
}

/// Reads a game's ID that is followed by `W` or `B`.
pub fn side_of_game(text: &str) -> Option<(GameId, Color)> {
    let (id, letter) = text.split_at_checked(GameId::LENGTH)?;
    let color = Color::ALL.into_iter().find(|color| letter.chars().eq([color_letter(*color)]))?;
    Some((id.parse().ok()?, color))
}

pub(super) fn ticks(time: Duration, unit: u64, width: usize) -> String {
    digits(time.as_millis() as u64 / unit, width)
}

pub(super) fn time(ticks: &str, unit: u64) -> Option<Duration> {
    Some(Duration::from_millis(number(ticks)? * unit))
}
