//! The server's `history` lists a player's last games. It tells of a forfeit that we did not see.

use super::{handle::Handle, listing};
use crate::{chess::Color, play::lobby::Pace};

/// Lasker cuts the opponent's name to this many letters, and the other servers to a few more.
const SHORTEST_CUT_NAME: usize = 13;

/// A past game is a row of one player's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    /// This is the side of the player whose history it is.
    color: Color,
    opponent: Handle,
    pace: Pace,
    /// This side lost by leaving, if that is how the game ended.
    forfeited_by: Option<Color>,
}

impl PastGame {
    /// Reads ` 7: + 1712 W ++++ Bob           [ bu  5   3] B00 Dis Sat Dec 26, 10:12 UTC 2026`.
    pub fn parse(line: &str) -> Option<Self> {
        let (before, rest) = line.split_once('[')?;
        let (terms, after) = rest.split_once(']')?;
        let [index, result, _, color, _, opponent] =
            before.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        index.strip_suffix(':')?.parse::<u32>().ok()?;
        let color = match color {
            "W" => Color::White,
            "B" => Color::Black,
            _ => return None,
        };
        let (minutes, increment) = terms.get(3..)?.trim().split_once(' ')?;
        let forfeited_by = match (after.split_whitespace().nth(1)?, result) {
            ("Dis", "+") => Some(!color),
            ("Dis", "-") => Some(color),
            _ => None,
        };
        Some(Self {
            color,
            opponent: Handle::new(opponent)?,
            pace: listing::pace(minutes.parse().ok()?, increment.trim().parse().ok()?),
            forfeited_by,
        })
    }

    fn is_against(&self, name: &str) -> bool {
        let listed = self.opponent.as_str().len();
        let cut = name.get(..listed.max(SHORTEST_CUT_NAME)).unwrap_or(name);
        self.opponent.is(cut)
    }
}

/// These are one player's last games, the earliest first.
#[derive(Debug)]
pub struct History {
    pub player: Handle,
    pub games: Vec<PastGame>,
}

impl History {
    /// Returns who forfeited the player's latest game against us, if it had these terms. No other
    /// ending is trusted: an aborted game is not listed, so the row may be of the game before it.
    pub fn forfeit_against(&self, us: &str, our_color: Color, pace: Pace) -> Option<Color> {
        let latest = self.games.iter().rfind(|game| game.is_against(us))?;
        if (latest.color, latest.pace) == (!our_color, pace) { latest.forfeited_by } else { None }
    }
}
