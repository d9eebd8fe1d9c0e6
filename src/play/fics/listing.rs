//! This module reads how the server writes of players and terms: seeks, challenges, and rows of its
//! lists.

use std::time::Duration;

use super::handle::Handle;
use crate::{
    chess::{ByColor, Color},
    play::{
        game::TimeControl,
        lobby::{Pace, Player, Presence, Terms},
    },
};

/// These kinds of game are ordinary chess. Any other word names a variant.
const ORDINARY: [&str; 8] =
    ["lightning", "blitz", "standard", "slow", "untimed", "nonstandard", "non-standard", "chess"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seek {
    pub number: u32,
    pub player: Player,
    pub terms: Terms,
}

/// A pairing is two players and their terms. In a challenge the first has made it, and in a game is
/// White.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub players: [Player; 2],
    pub terms: Terms,
}

impl Pairing {
    /// Reads `Ann (1708) [white] Bob (++++) unrated blitz 5 0`.
    pub fn parse(text: &str) -> Option<Self> {
        let (first, rest) = rated_player(text)?;
        let (color, rest) = match rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((color, rest)) => (color.parse().ok(), rest),
            None => (None, rest),
        };
        let (second, rest) = rated_player(rest)?;
        let words: Vec<&str> = rest.trim_end_matches('.').split_whitespace().collect();
        let (rated, words) = words.split_first()?;
        let numbers: Vec<u16> = words.iter().filter_map(|word| word.parse::<u16>().ok()).collect();
        let pace = match numbers[..] {
            [minutes, increment, ..] if words[0] != "untimed" => pace(minutes, increment),
            _ => Pace::Untimed,
        };
        // Lasker calls every adjourned game wild, and names its true kind as what it is loaded from.
        let variant = match words.iter().position(|word| *word == "from") {
            Some(from) => variant(words.get(from + 1)?.trim_end_matches("/0")),
            None if numbers.len() == 4 && numbers[..2] != numbers[2..] => Some("time odds".into()),
            None => first_variant(words),
        };
        let terms = Terms { color, pace, rated: is_rated(rated)?, variant };
        Some(Self { players: [first, second], terms })
    }

    pub fn is_between(&self, names: &ByColor<String>) -> bool {
        self.players[0].name == names.white && self.players[1].name == names.black
    }
}

/// Reads `11 w=Bob ti=00 rt=2030  t=1 i=0 r=r tp=lightning c=?`, which follows `<s>`.
pub fn seek_info(text: &str) -> Option<Seek> {
    let field = |key: &str| text.split(' ').find_map(|word| word.strip_prefix(key));
    let color = match field("c=")? {
        "W" => Some(Color::White),
        "B" => Some(Color::Black),
        _ => None,
    };
    Some(Seek {
        number: text.split(' ').next()?.parse().ok()?,
        player: player(field("w=")?, field("rt=")?)?,
        terms: Terms {
            color,
            pace: pace(field("t=")?.parse().ok()?, field("i=")?.parse().ok()?),
            rated: field("r=")? == "r",
            variant: variant(field("tp=")?),
        },
    })
}

/// Reads a row of `sought`: `  1 ++++ Bob(U)  5   2 unrated blitz  [white]  0-9999`.
pub fn seek_row(words: &[&str]) -> Option<Seek> {
    let [number, rating, name, minutes, increment, rated, kind, rest @ ..] = words else {
        return None;
    };
    let color = rest.iter().find_map(|word| word.trim_matches(['[', ']']).parse().ok());
    let pace = pace(minutes.parse().ok()?, increment.parse().ok()?);
    Some(Seek {
        number: number.parse().ok()?,
        player: player(name, rating)?,
        terms: Terms { color, pace, rated: is_rated(rated)?, variant: variant(kind) },
    })
}

/// Reads a row of `games`: ` 28 ++++ Ann  1737 Bob  [ su 30  20]  22:27 - 23:17 (29-30) W: 16`.
/// A private game cannot be watched, and gives `Some((number, None))`.
pub fn game_row(line: &str) -> Option<(u32, Option<Pairing>)> {
    let (before, rest) = line.split_once('[')?;
    let (flags, clock) = rest.split_once(']')?.0.split_at_checked(3)?;
    let words: Vec<&str> = before.split_whitespace().collect();
    let number = words.first()?.parse().ok()?;
    let [minutes, increment] = clock.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let pace = pace(minutes.parse().ok()?, increment.parse().ok()?);
    let ([_, white_rating, white, black_rating, black], [b' ', kind, rated]) =
        (&words[..], flags.as_bytes())
    else {
        return Some((number, None));
    };
    let variant = match kind {
        b'b' | b'l' | b's' | b'u' | b'n' => None,
        b'B' => Some("bughouse"),
        b'L' => Some("losers"),
        b'S' => Some("suicide"),
        b'x' => Some("atomic"),
        b'z' => Some("crazyhouse"),
        _ => Some("wild"),
    };
    let players = [player(white, white_rating)?, player(black, black_rating)?];
    let terms =
        Terms { color: None, pace, rated: *rated == b'r', variant: variant.map(Into::into) };
    Some((number, Some(Pairing { players, terms })))
}

/// Reads a row of `who`: `1712^Ann(C)  ++++ Bob(U)`. The sign before a name is the player's state.
pub fn player_row(line: &str) -> Option<Vec<Player>> {
    let mut players = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let digits = rest.find(|c: char| !c.is_ascii_digit() && !"+-".contains(c))?;
        let (rating, signed) = rest.split_at(digits);
        let named = signed.strip_prefix([' ', '^', '~', ':', '#', '.', '&'])?;
        let (name, after) = named.split_once(' ').unwrap_or((named, ""));
        if rating.is_empty() {
            return None;
        }
        let is_playing = signed.starts_with(['^', '~']);
        let presence = if is_playing { Presence::Playing } else { Presence::Here };
        // A narrow column may cut a name's tags short.
        players.push(Player { presence, ..player(name.split('(').next()?, rating)? });
        rest = after.trim_start();
    }
    (!players.is_empty()).then_some(players)
}

/// Reads a name and the rating in brackets after it, and returns what follows.
pub fn rated_player(text: &str) -> Option<(Player, &str)> {
    let (name, rest) = text.trim_start().split_once(" (")?;
    let (rating, rest) = rest.split_once(')')?;
    Some((player(name, rating)?, rest.trim_start()))
}

pub fn pace(minutes: u16, increment: u16) -> Pace {
    if (minutes, increment) == (0, 0) {
        return Pace::Untimed;
    }
    Pace::Clock(TimeControl {
        base: Duration::from_secs(u64::from(minutes) * 60),
        increment: Duration::from_secs(increment.into()),
    })
}

pub fn variant(kind: &str) -> Option<String> {
    (!ORDINARY.contains(&kind)).then(|| kind.chars().take(24).collect())
}

/// FatICS writes the speed first and then the variant: `blitz crazyhouse 3 0`.
fn first_variant(words: &[&str]) -> Option<String> {
    let mut kinds = words.iter().take_while(|word| word.starts_with(char::is_alphabetic));
    kinds.find_map(|kind| variant(kind))
}

/// A guest's rating is `++++`, and that of a member who has not played is `----`, `UNR` or 0.
fn player(name: &str, rating: &str) -> Option<Player> {
    let rating = rating.trim().trim_end_matches(['P', 'E']).parse().ok();
    let name = Handle::tagged(name)?.to_string();
    Some(Player { name, rating: rating.filter(|rating| *rating > 0), presence: Presence::Here })
}

fn is_rated(word: &str) -> Option<bool> {
    match word {
        "rated" => Some(true),
        "unrated" => Some(false),
        _ => None,
    }
}
