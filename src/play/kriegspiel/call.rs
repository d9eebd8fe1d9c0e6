//! Calls find a game of Kriegspiel, and find it again. Nothing in them is secret.

use std::{fmt, str::FromStr};

use crate::{
    chess::Color,
    conference::{GameId, SealKey, Speaker, clock_digits, color_letter, read_clock, side_of_game},
    kriegspiel::Rules,
    play::game::TimeControl,
};

/// This stands for a name that is left open.
const ANYONE: &str = "*";

/// They read and display as one word: the rules' letter, and the clock's digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KriegspielTerms {
    pub rules: Rules,
    pub clock: Option<TimeControl>,
}

impl fmt::Display for KriegspielTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", &self.rules.name()[..1], clock_digits(self.clock.map(Into::into)))
    }
}

impl FromStr for KriegspielTerms {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (letter, clock) = text.split_at_checked(1).ok_or(())?;
        let rules = Rules::ALL.into_iter().find(|rules| rules.name().starts_with(letter));
        Ok(Self { rules: rules.ok_or(())?, clock: read_clock(clock).ok_or(())?.map(Into::into) })
    }
}

/// A referee offers one side of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatOffer {
    pub id: GameId,
    pub side: Color,
    pub terms: KriegspielTerms,
    /// `None` is whoever hears it.
    pub to: Option<String>,
    /// `None` says that the referee's own user is the opponent.
    pub opponent: Option<String>,
}

/// A game's colour in a call is always that of the far player, whichever end sends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KriegspielCall {
    /// The sender wants a game, and asks the receiver to referee it.
    Seek {
        terms: KriegspielTerms,
        color: Option<Color>,
        opponent: Option<String>,
    },
    Offer(SeatOffer),
    /// The game is refused, withdrawn or not known.
    No(GameId, Color),
    /// The referee asks for a sign of life.
    CallPlayer(GameId, Color),
    /// The player asks for a sign of life.
    CallReferee(GameId, Color),
    /// The sender has left the game for now, and will call when it is back.
    Bye(GameId, Color),
}

impl KriegspielCall {
    pub fn seal(&self, key: &SealKey) -> String {
        let side = |id: &GameId, color: &Color| format!("{id}{}", color_letter(*color));
        key.seal(&match self {
            Self::Seek { terms, color, opponent } => {
                format!("KSEEK {}{terms}{}", color.map_or('X', color_letter), names(&[opponent]))
            }
            Self::Offer(SeatOffer { id, side: color, terms, to, opponent }) => {
                format!("KRIEG {} {terms}{}", side(id, color), names(&[to, opponent]))
            }
            Self::No(id, color) => format!("KNO {}", side(id, color)),
            Self::CallPlayer(id, color) => format!("KPLAYER {}", side(id, color)),
            Self::CallReferee(id, color) => format!("KREFEREE {}", side(id, color)),
            Self::Bye(id, color) => format!("KBYE {}", side(id, color)),
        })
    }

    fn read(words: &[&str]) -> Option<Self> {
        let name = |index: usize| match words.get(index) {
            None | Some(&ANYONE) => None,
            Some(name) => Some(name.replace(':', " ")),
        };
        let [word, subject, ..] = *words else { return None };
        if word == "KSEEK" {
            let (letter, terms) = subject.split_at_checked(1)?;
            let color = Color::ALL.into_iter().find(|it| letter.starts_with(color_letter(*it)));
            return Some(Self::Seek { terms: terms.parse().ok()?, color, opponent: name(2) });
        }
        let (id, side) = side_of_game(subject)?;
        Some(match word {
            "KRIEG" => {
                let terms = words.get(2)?.parse().ok()?;
                Self::Offer(SeatOffer { id, side, terms, to: name(3), opponent: name(4) })
            }
            "KNO" => Self::No(id, side),
            "KPLAYER" => Self::CallPlayer(id, side),
            "KREFEREE" => Self::CallReferee(id, side),
            "KBYE" => Self::Bye(id, side),
            _ => return None,
        })
    }
}

/// Writes each name as one word after a blank. Open names at the end are left out.
fn names(names: &[&Option<String>]) -> String {
    let given = names.iter().rposition(|name| name.is_some()).map_or(0, |last| last + 1);
    let words = names[..given].iter().map(|name| name.as_deref().unwrap_or(ANYONE));
    words.map(|name| format!(" {}", name.replace(' ', ":"))).collect()
}

/// A checked line has arrived, which may be one of Kriegspiel's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FarLine<'a> {
    Call(KriegspielCall),
    /// Only the end that has its key can tell whether this is a packet.
    Other(&'a str),
}

impl<'a> FarLine<'a> {
    /// Reads what follows `CHESS:`.
    pub fn read(text: &'a str, speaker: Option<&Speaker>) -> Self {
        let call = SealKey::open_call(text, speaker).and_then(|words| KriegspielCall::read(&words));
        call.map_or(Self::Other(text), Self::Call)
    }
}
