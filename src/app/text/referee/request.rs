//! A person asks these things of the referee, in private messages.

use crate::{
    chess::Color,
    kriegspiel::{Act, Rules},
    play::TimeControl,
};

/// No common server allows a longer nick.
const LONGEST_NICK: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Request<'a> {
    Help,
    Play(Wishes),
    /// `play` was followed by a word that means nothing there.
    BadWish,
    Cancel,
    Games,
    Board,
    Moves,
    Act(Act),
    /// This may be a try.
    Other(&'a str),
}

/// What is `None` is left to the opponent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Wishes {
    pub opponent: Option<String>,
    pub color: Option<Color>,
    pub rules: Option<Rules>,
    pub clock: Option<TimeControl>,
}

impl<'a> Request<'a> {
    pub fn read(text: &'a str) -> Self {
        let text = text.trim();
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let word = word.trim_matches(['!', '?', '.']).to_ascii_lowercase();
        match (word.as_str(), rest) {
            ("play", _) => Wishes::read(rest).map_or(Self::BadWish, Self::Play),
            ("help", _) => Self::Help,
            ("cancel", "") => Self::Cancel,
            ("games", "") => Self::Games,
            ("board", "") => Self::Board,
            ("moves", "") => Self::Moves,
            ("any", "") => Self::Act(Act::AskAny),
            ("draw", "") => Self::Act(Act::OfferDraw),
            ("yes", "") => Self::Act(Act::AcceptDraw),
            ("no", "") => Self::Act(Act::DeclineDraw),
            ("resign", "") => Self::Act(Act::Resign),
            _ => Self::Other(text),
        }
    }
}

impl Wishes {
    fn read(text: &str) -> Option<Self> {
        let mut wishes = Self::default();
        for word in text.split_whitespace() {
            let lower = word.to_ascii_lowercase();
            if let Ok(color) = lower.parse() {
                wishes.color = Some(color);
            } else if let Some(rules) = Rules::ALL.into_iter().find(|it| it.name() == lower) {
                wishes.rules = Some(rules);
            } else if is_nick(word) && wishes.opponent.is_none() {
                wishes.opponent = Some(word.to_owned());
            } else {
                wishes.clock = Some(word.parse().ok()?);
            }
        }
        Some(wishes)
    }
}

/// RFC 2812, section 2.3.1, allows these characters. Many servers allow other letters too.
pub(super) fn is_nick(word: &str) -> bool {
    let may_begin = |c: char| c.is_alphabetic() || "[]\\`_^{|}".contains(c);
    word.starts_with(may_begin)
        && word.chars().all(|c| may_begin(c) || c.is_ascii_digit() || c == '-')
        && word.chars().count() <= LONGEST_NICK
}
