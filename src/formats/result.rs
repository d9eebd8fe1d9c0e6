//! This module reads a game's result, in all the ways that files spell it.

use std::fmt;

use super::text::is_dash;
use crate::chess::{Color, Outcome};

/// Arbiters give these scores for forfeits and penalties. PGN's four results cannot say them.
const FORFEIT_SCORES: [&str; 19] = [
    "0-0", "0:0", "+/-", "-/+", "-/-", "+:-", "-:+", "-:-", "+--", "--+", "+-", "-+", "1F-0F",
    "0F-1F", "0F-0F", "1/2-0", "0-1/2", "½-0", "0-½",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    #[default]
    Open,
    Win(Color),
    Draw,
}

impl GameResult {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Open => "*",
            Self::Win(winner) => winner.fold_wb("1-0", "0-1"),
            Self::Draw => "1/2-1/2",
        }
    }

    /// Reads a result in any of its spellings.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().as_bytes();
        let (result, length) = Self::parse_prefix(text)?;
        (length == text.len()).then_some(result)
    }

    /// Returns the result that begins these bytes, and its length. The splitter asks before the
    /// encoding is known, so this knows `½` and the dashes in UTF-8, Windows-1252 and DOS.
    pub(super) fn parse_prefix(bytes: &[u8]) -> Option<(Self, usize)> {
        if bytes.first() == Some(&b'*') {
            return Some((Self::Open, 1));
        }
        let (white, rest) = half_points(bytes)?;
        let (result, rest) = match (white, after_dash(rest).and_then(half_points)) {
            (2, Some((0, rest))) => (Self::Win(Color::White), rest),
            (0, Some((2, rest))) => (Self::Win(Color::Black), rest),
            (1, Some((1, rest))) => (Self::Draw, rest),
            (1, None) => (Self::Draw, rest),
            _ => return None,
        };
        match rest.first() {
            Some(next) if next.is_ascii_alphanumeric() || b"-/".contains(next) => None,
            _ => Some((result, bytes.len() - rest.len())),
        }
    }
}

/// Tells whether the text is a score such as `0-0` or `+/-`.
pub(super) fn is_forfeit_score(text: &str) -> bool {
    let score = text.replace(is_dash, "-").replace(' ', "").to_ascii_uppercase();
    FORFEIT_SCORES.contains(&score.as_str())
}

fn half_points(bytes: &[u8]) -> Option<(u8, &[u8])> {
    match bytes {
        [b'1', b'/', b'2', rest @ ..]
        | [b'0', b'.', b'5', rest @ ..]
        | [0xC2, 0xBD, rest @ ..]
        | [0xBD | 0xAB, rest @ ..] => Some((1, rest)),
        [b'1', rest @ ..] => Some((2, rest)),
        [b'0', rest @ ..] => Some((0, rest)),
        _ => None,
    }
}

fn after_dash(bytes: &[u8]) -> Option<&[u8]> {
    match bytes.strip_prefix(b" ").unwrap_or(bytes) {
        [b'-', b'-', rest @ ..]
        | [b'-' | b':' | 0x96 | 0x97 | 0xC4, rest @ ..]
        | [0xE2, 0x80, 0x90..=0x95, rest @ ..]
        | [0xE2, 0x88, 0x92, rest @ ..]
        | [0xE2, 0x94, 0x80, rest @ ..] => Some(rest.strip_prefix(b" ").unwrap_or(rest)),
        _ => None,
    }
}

impl From<Option<Outcome>> for GameResult {
    fn from(outcome: Option<Outcome>) -> Self {
        outcome.map_or(Self::Open, |outcome| outcome.winner.map_or(Self::Draw, Self::Win))
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
