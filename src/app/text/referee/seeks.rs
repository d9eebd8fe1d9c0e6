//! Those who want a game wait here, until another's wishes fit theirs.

use std::time::Duration;

use super::{
    game::{Client, Player},
    request::Wishes,
};
use crate::{
    chess::{ByColor, Color},
    link::same_name,
    play::kriegspiel::KriegspielTerms,
};

pub(super) const MAX_SEEKS: usize = 16;
/// A copy of the program repeats its seek at least twice a minute.
const PROGRAMS_PATIENCE: Duration = Duration::from_secs(90);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Seek {
    pub player: Player,
    pub wishes: Wishes,
}

impl Seek {
    fn suits(&self, other: &Self) -> bool {
        let welcomes = |one: &Self, other: &Self| {
            one.wishes.opponent.as_ref().is_none_or(|nick| same_name(nick, &other.player.nick))
        };
        let (ours, theirs) = (&self.wishes, &other.wishes);
        !same_name(&self.player.nick, &other.player.nick)
            && welcomes(self, other)
            && welcomes(other, self)
            && agree(ours.color, theirs.color.map(Color::other))
            && agree(ours.rules, theirs.rules)
            && agree(ours.clock, theirs.clock)
    }

    /// Returns the sides and terms of a game with a later seeker. Unless one of them has chosen,
    /// the first to ask plays White.
    pub fn pair_with(self, later: Self) -> (ByColor<Player>, KriegspielTerms) {
        let (ours, theirs) = (self.wishes, later.wishes);
        let terms = KriegspielTerms {
            rules: ours.rules.or(theirs.rules).unwrap_or_default(),
            clock: ours.clock.or(theirs.clock),
        };
        let players = ByColor { white: self.player, black: later.player };
        match ours.color.or(theirs.color.map(Color::other)) {
            Some(Color::Black) => (players.into_swapped(), terms),
            _ => (players, terms),
        }
    }
}

fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.is_none() || other.is_none() || one == other
}

/// Each seek stands here with the time when it was last made.
#[derive(Default)]
pub(super) struct Seeks(Vec<(Seek, Duration)>);

impl Seeks {
    pub fn iter(&self) -> impl Iterator<Item = &Seek> {
        self.0.iter().map(|(seek, _)| seek)
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MAX_SEEKS
    }

    pub fn add(&mut self, now: Duration, seek: Seek) {
        self.0.push((seek, now));
    }

    pub fn remove(&mut self, nick: &str) -> Option<Seek> {
        let index = self.iter().position(|seek| same_name(&seek.player.nick, nick))?;
        Some(self.0.remove(index).0)
    }

    pub fn take_partner(&mut self, seek: &Seek) -> Option<Seek> {
        let index = self.iter().position(|waiting| waiting.suits(seek))?;
        Some(self.0.remove(index).0)
    }

    pub fn expire(&mut self, now: Duration) {
        self.0.retain(|(seek, made)| {
            seek.player.client == Client::Person || now < *made + PROGRAMS_PATIENCE
        });
    }
}
