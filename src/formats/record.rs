//! A game as a file holds it. Every format is read into this and written from it.

use std::fmt;

use jiff::civil::Date;
use shakmaty::san::SanPlus;

use crate::chess::{Color, Game, Legality, Move, Outcome, Position};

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
        Self::parse_prefix(text)
            .filter(|(_, length)| *length == text.len())
            .map(|(result, _)| result)
    }

    /// The result that begins these bytes, and its length. The splitter asks before the encoding
    /// is known, so this knows `½` and the dashes in UTF-8, Windows-1252 and the DOS code pages.
    pub(super) fn parse_prefix(bytes: &[u8]) -> Option<(Self, usize)> {
        /// In half points.
        fn points(bytes: &[u8]) -> Option<(u8, &[u8])> {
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
        if bytes.first() == Some(&b'*') {
            return Some((Self::Open, 1));
        }
        let (white, rest) = points(bytes)?;
        let (result, rest) = match (white, after_dash(rest).and_then(points)) {
            (2, Some((0, rest))) => (Self::Win(Color::White), rest),
            (0, Some((2, rest))) => (Self::Win(Color::Black), rest),
            (1, Some((1, rest))) => (Self::Draw, rest),
            (1, None) => (Self::Draw, rest),
            _ => return None,
        };
        let goes_on = |byte: &u8| byte.is_ascii_alphanumeric() || b"-/".contains(byte);
        (!rest.first().is_some_and(goes_on)).then_some((result, bytes.len() - rest.len()))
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

/// One part of a game's text. A move without a `mv` is a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A legal move, with only legal moves before it.
    Move {
        mv: Option<Move>,
        name: SanPlus,
    },
    /// A move of the main line from the first on that the rules forbid or do not cover.
    Unchecked {
        mv: Option<Move>,
        name: Box<str>,
        illegal: bool,
    },
    Comment(Box<str>),
    /// A numeric annotation glyph, as `$1` for `!`.
    Nag(u8),
    /// Begins a variation, which stands for the move before it.
    VariationStart,
    VariationEnd,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameRecord {
    /// PGN's tags, in their order. `start` and `result` overrule those that speak of them.
    pub tags: Vec<(String, String)>,
    pub start: Position,
    /// In the order of the text, so that no depth of variations needs recursion.
    pub items: Vec<Item>,
    pub result: GameResult,
    /// The whole text of a game of another variant, whose moves were not read.
    pub foreign: Option<String>,
}

impl GameRecord {
    /// The game's moves, legal or not, and its result if the board shows one.
    pub fn from_game(game: &Game) -> Self {
        let mut checked = true;
        let items = game.plies().iter().map(|ply| {
            let mv = Some(ply.mv);
            checked &= ply.legality == Legality::Legal;
            match ply.name.parse() {
                Ok(name) if checked => Item::Move { mv, name },
                _ => Item::Unchecked {
                    mv,
                    name: ply.name.as_str().into(),
                    illegal: matches!(ply.legality, Legality::Illegal(_)),
                },
            }
        });
        let result = game.position().outcome().into();
        Self { start: game.start().clone(), items: items.collect(), result, ..Self::default() }
    }

    /// The tag's value, unless it is missing or says only that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(known, _)| known == name)?;
        is_known(value).then_some(value)
    }

    /// The tags that say something which `start` and `result` do not.
    pub fn known_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let tags = self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        tags.filter(|(name, value)| is_known(value) && !["Result", "FEN", "SetUp"].contains(name))
    }

    /// An empty value sets nothing.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(known, _)| known == name) {
            _ if value.is_empty() => {}
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    pub fn set_date(&mut self, date: Date) {
        self.set_tag("Date", &date.strftime("%Y.%m.%d").to_string());
    }

    /// Adds a comment after the last move.
    pub fn comment(&mut self, text: &str) {
        self.items.push(Item::Comment(text.trim().into()));
    }
}

fn is_known(value: &str) -> bool {
    value.contains(|c| !"?. ".contains(c))
}

/// Counts half moves from White's first, and shows as `19.` or `19...`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber(pub u64);

impl MoveNumber {
    pub fn of(position: &Position) -> Self {
        Self::new(position.move_number(), position.turn())
    }

    pub fn new(number: u32, color: Color) -> Self {
        Self(2 * u64::from(number.saturating_sub(1)) + color.fold_wb(0, 1))
    }

    pub fn number(self) -> u64 {
        self.0 / 2 + 1
    }

    pub fn color(self) -> Color {
        Color::from_white(self.0.is_multiple_of(2))
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number(), self.color().fold_wb(".", "..."))
    }
}
