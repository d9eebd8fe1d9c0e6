//! These challenges stand between us and other players.

use super::{command::Which, handle::Handle, room::ListingRow};
use crate::{
    conference::Peer,
    play::lobby::{Entry, Listing, Player, Terms},
};

/// A flood of challenges beyond this many is left unanswered.
const MOST_CHALLENGES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChallengeDirection {
    Received,
    Sent,
}

#[derive(Clone, Debug)]
pub struct Challenge {
    pub direction: ChallengeDirection,
    /// This is the server's number for it, if it gives one.
    pub number: Option<u32>,
    pub other: Player,
    pub peer: Peer,
    pub terms: Terms,
}

impl Challenge {
    pub fn entry(&self) -> Option<Entry> {
        let (handle, other) = (Handle::new(&self.other.name)?, self.other.clone());
        let (row, listing) = match self.direction {
            ChallengeDirection::Received => {
                (ListingRow::Challenge(handle), Listing::Challenge(other))
            }
            ChallengeDirection::Sent => {
                (ListingRow::OurChallenge(handle), Listing::OurChallenge(other))
            }
        };
        Some(Entry { id: row.id(), listing, terms: self.terms.clone() })
    }
}

#[derive(Debug, Default)]
pub struct Challenges {
    standing: Vec<Challenge>,
}

impl Challenges {
    /// A challenge replaces any other between the same two players.
    pub fn add(&mut self, challenge: Challenge) {
        self.standing.retain(|old| old.other.name != challenge.other.name);
        if self.standing.len() < MOST_CHALLENGES {
            self.standing.push(challenge);
        }
    }

    pub fn iter(&self, direction: ChallengeDirection) -> impl Iterator<Item = &Challenge> {
        self.standing.iter().filter(move |challenge| challenge.direction == direction)
    }

    /// Removes the challenge so that it can be answered, and returns how to name it to the server.
    pub fn take(&mut self, direction: ChallengeDirection, other: &Handle) -> Option<Which> {
        let challenge = self.iter(direction).find(|challenge| other.is(&challenge.other.name))?;
        let which = match challenge.number {
            Some(number) => Which::Number(number),
            None if self.iter(direction).count() == 1 => Which::TheOnly,
            None => Which::Player(other.clone()),
        };
        self.remove(other);
        Some(which)
    }

    pub fn remove(&mut self, other: &Handle) {
        self.standing.retain(|challenge| !other.is(&challenge.other.name));
    }

    pub fn remove_number(&mut self, number: u32) {
        self.standing.retain(|challenge| challenge.number != Some(number));
    }

    pub fn clear(&mut self) {
        self.standing.clear();
    }
}
