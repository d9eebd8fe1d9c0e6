//! A record is a game as a file holds it. Every format is read into this and written from it.

use jiff::civil::Date;
use shakmaty::san::SanPlus;

use super::{GameResult, result::is_forfeit_score};
use crate::chess::{Game, Legality, Move, Position};

/// An item is one part of a game's text. A move without a `mv` is a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// The move is legal, and so are all before it.
    Move {
        mv: Option<Move>,
        name: SanPlus,
    },
    /// The rules forbid or do not cover this move of the main line, or one before it.
    Unchecked {
        mv: Option<Move>,
        name: Box<str>,
        illegal: bool,
    },
    Comment(Box<str>),
    /// A numeric annotation glyph stands for a sign, as `$1` for `!`.
    Nag(u8),
    /// A variation stands for the move before it.
    VariationStart,
    VariationEnd,
}

impl Item {
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::Unchecked { .. })
    }

    pub fn name(&self) -> Option<String> {
        match self {
            Self::Move { name, .. } => Some(name.to_string()),
            Self::Unchecked { name, .. } => Some(name.to_string()),
            _ => None,
        }
    }

    pub fn mv(&self) -> Option<Move> {
        match self {
            Self::Move { mv, .. } | Self::Unchecked { mv, .. } => *mv,
            _ => None,
        }
    }

    /// Returns the position after this move. Without a move that can be made, only the turn passes.
    pub fn played_in(&self, position: &Position) -> Position {
        match self.mv().map(|mv| position.after(mv)) {
            Some(Ok(next)) => next,
            _ => position.passed(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameRecord {
    /// PGN's tags keep their order. `start` and `result` overrule those that speak of them.
    pub tags: Vec<(String, String)>,
    pub start: Position,
    /// The items are in the order of the text, so that no depth of variations needs recursion.
    pub items: Vec<Item>,
    pub result: GameResult,
    /// This is the whole text of a game of another variant, whose moves were not read.
    pub other_variant: Option<String>,
}

impl GameRecord {
    /// Takes the game's moves, legal or not, and its result if the board shows one.
    pub fn from_game(game: &Game) -> Self {
        let mut items = Vec::new();
        let mut all_legal = true;
        for ply in game.plies() {
            let mv = Some(ply.mv);
            all_legal &= ply.legality == Legality::Legal;
            items.push(match ply.name.parse() {
                Ok(name) if all_legal => Item::Move { mv, name },
                _ => Item::Unchecked {
                    mv,
                    name: ply.name.as_str().into(),
                    illegal: matches!(ply.legality, Legality::Illegal(_)),
                },
            });
        }
        let result = game.position().outcome().into();
        Self { start: game.start().clone(), items, result, ..Self::default() }
    }

    /// Returns the tag's value, unless it is missing or says only that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(known, _)| known == name)?;
        is_known(value).then_some(value)
    }

    /// Returns the tags that say something which `start` and `result` do not.
    pub fn known_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let tags = self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        tags.filter(|(name, value)| match *name {
            "Result" => self.score() != self.result.as_str(),
            "FEN" | "SetUp" => false,
            _ => is_known(value),
        })
    }

    /// Sets a tag, unless the value is empty.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        if value.is_empty() {
            return;
        }
        match self.tags.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    pub fn set_date(&mut self, date: Date) {
        self.set_tag("Date", &date.strftime("%Y.%m.%d").to_string());
    }

    /// Returns the result as its tag shows it, which may be the score of a forfeit.
    pub fn score(&self) -> &str {
        match (self.result, self.tag("Result")) {
            (GameResult::Open, Some(score)) if is_forfeit_score(score) => score,
            (result, _) => result.as_str(),
        }
    }

    /// Adds a comment after the last move.
    pub fn comment(&mut self, text: &str) {
        self.items.push(Item::Comment(text.trim().into()));
    }

    /// Returns each item that is in no variation, with its index.
    pub fn main_line(&self) -> impl Iterator<Item = (usize, &Item)> {
        let mut depth = 0_usize;
        self.items.iter().enumerate().filter(move |(_, item)| match item {
            Item::VariationStart => {
                depth += 1;
                false
            }
            Item::VariationEnd => {
                depth = depth.saturating_sub(1);
                false
            }
            _ => depth == 0,
        })
    }

    /// Returns the moves and passes of the main line, legal or not.
    pub fn played(&self) -> impl Iterator<Item = &Item> {
        self.main_line().map(|(_, item)| item).filter(|item| item.is_move())
    }

    pub fn move_names(&self) -> impl Iterator<Item = String> {
        self.played().filter_map(Item::name)
    }

    /// Returns the main line up to its first pass or illegal move.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.played().map_while(|item| match item {
            Item::Move { mv, .. } => *mv,
            _ => None,
        })
    }

    /// Tells whether the writer has put a pass into the main line.
    pub fn has_pass(&self) -> bool {
        self.played().any(|item| matches!(item, Item::Move { mv: None, .. }))
    }

    /// Returns the main line, illegal moves too, up to any pass.
    pub fn to_game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        for mv in self.played().map_while(Item::mv) {
            if game.play(mv).is_err() {
                break;
            }
        }
        game
    }

    pub fn final_position(&self) -> Position {
        self.played().fold(self.start.clone(), |position, item| item.played_in(&position))
    }
}

fn is_known(value: &str) -> bool {
    value.contains(|c| !"?. ".contains(c))
}
