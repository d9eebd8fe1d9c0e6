//! These lines make a conference a chess club: they tell who is here, who challenges whom, and a
//! watcher the moves so far. Earlier versions ignore all of them.

use std::time::Duration;

use super::{
    GameId, Packet, Proposal, SealKey,
    packet::{HUNDREDTH, clock_digits, read_clock, side_of_game, ticks, time},
    seal::{color_letter, digits, number},
};
use crate::chess::{ByColor, Color};

/// A bulletin travels as a part with this index, which no record has.
const BULLETIN_INDEX: u32 = 4095;

/// This says what someone who is not in a checked game is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    /// They want a game with this colour for themselves, and this time and increment.
    Seeking {
        color: Option<Color>,
        clock: Option<(Duration, Duration)>,
    },
    /// They are in a game that the room cannot see.
    Busy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomCall {
    /// This says what the sender is doing, and asks everyone else for the same.
    Who(Activity),
    Here(Activity),
    /// This offers a game as NEW does, to the player with this name alone.
    Ask(Proposal, String),
    /// This asks a player for the record of their game, from this character on.
    Show(GameId, usize),
}

impl RoomCall {
    pub fn seal(&self) -> String {
        SealKey::default().seal(&match self {
            Self::Who(activity) => format!("WHO{}", activity_words(*activity)),
            Self::Here(activity) => format!("HERE{}", activity_words(*activity)),
            Self::Ask(proposal, name) => format!("ASK {proposal} {}", one_blank_apart(name, " ")),
            Self::Show(id, offset) => format!("SHOW {id} {}", digits(*offset as u64, 1)),
        })
    }

    /// Reads what follows `CHESS:`.
    pub fn open(text: &str) -> Option<Self> {
        match SealKey::default().open(text)?[..] {
            ["WHO", ref words @ ..] => read_activity(words).map(Self::Who),
            ["HERE", ref words @ ..] => read_activity(words).map(Self::Here),
            ["ASK", side, terms, ref name @ ..] if !name.is_empty() => {
                Some(Self::Ask(Proposal::read(side, terms)?, name.join(" ")))
            }
            ["SHOW", id, offset] => {
                Some(Self::Show(id.parse().ok()?, number(offset)?.try_into().ok()?))
            }
            _ => None,
        }
    }
}

/// A bulletin is what a player tells the room during a checked game. It has the shape of a packet
/// that nobody has asked for, because an earlier version takes any other line of its opponent's for
/// noise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bulletin {
    pub id: GameId,
    pub sender: Color,
    pub news: News,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Playing {
        opponent: String,
        clock: Option<(Duration, Duration)>,
    },
    /// This is the record from `offset` on. Its last piece brings both clocks of a timed game.
    Moves {
        offset: usize,
        text: String,
        left: Option<ByColor<Duration>>,
    },
}

impl Bulletin {
    pub fn seal(&self) -> String {
        let news = match &self.news {
            News::Playing { opponent, clock } => {
                format!("P{}:{}", clock_digits(*clock), one_blank_apart(opponent, ":"))
            }
            News::Moves { offset, text, left } => {
                let times = left.iter().flat_map(|left| [left.white, left.black]);
                let times: String =
                    times.map(|it| format!(":{}", ticks(it, HUNDREDTH, 1))).collect();
                format!("M{}:{text}{times}", digits(*offset as u64, 1))
            }
        };
        let word = format!("{}{}{news}", self.id, color_letter(self.sender));
        <Packet>::Part(BULLETIN_INDEX, word).seal(&SealKey::of_game(self.id, self.sender))
    }

    /// Reads what follows `CHESS:`.
    pub fn open(text: &str) -> Option<Self> {
        let side = text.strip_prefix("PART")?.trim_start().get(..=GameId::LENGTH)?;
        let (id, sender) = side_of_game(side)?;
        let Packet::Part(BULLETIN_INDEX, word) =
            <Packet>::open(text, &SealKey::of_game(id, sender))?
        else {
            return None;
        };
        let (kind, fields) = word.get(side.len()..)?.split_at_checked(1)?;
        let news = match (kind, &fields.split(':').collect::<Vec<_>>()[..]) {
            ("P", [clock, name @ ..]) if name.iter().any(|word| !word.is_empty()) => {
                News::Playing { opponent: name.join(" "), clock: read_clock(clock)? }
            }
            ("M", [offset, text, times @ ..]) => {
                let left = match times {
                    [white, black] => Some(ByColor {
                        white: time(white, HUNDREDTH)?,
                        black: time(black, HUNDREDTH)?,
                    }),
                    _ => None,
                };
                News::Moves {
                    offset: number(offset)?.try_into().ok()?,
                    text: (*text).to_owned(),
                    left,
                }
            }
            _ => return None,
        };
        Some(Self { id, sender, news })
    }
}

fn activity_words(activity: Activity) -> String {
    match activity {
        Activity::Idle => String::new(),
        Activity::Busy => " BUSY".to_owned(),
        Activity::Seeking { color, clock } => {
            format!(" SEEK {}{}", color.map_or('X', color_letter), clock_digits(clock))
        }
    }
}

fn read_activity(words: &[&str]) -> Option<Activity> {
    match words {
        [] => Some(Activity::Idle),
        ["BUSY"] => Some(Activity::Busy),
        ["SEEK", terms] => {
            let (letter, clock) = terms.split_at_checked(1)?;
            let color =
                Color::ALL.into_iter().find(|color| letter.starts_with(color_letter(*color)));
            Some(Activity::Seeking { color, clock: read_clock(clock)? })
        }
        _ => None,
    }
}

fn one_blank_apart(name: &str, blank: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(blank)
}
