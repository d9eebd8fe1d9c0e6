//! A contact knows who the opponent of one game is, and whether it is any use to call them.

use crate::conference::{Peer, Speaker};

#[derive(Debug)]
pub struct Contact {
    opponent: Peer,
    retries: Retries,
    stranger: Stranger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Retries {
    Running,
    /// The other side is known to be away, or someone else has the line.
    Suspended,
}

impl Retries {
    pub fn set(&mut self, new: Self, peer: &Peer) {
        if *self != new {
            log::debug!("peer: retries to {} {self:?} -> {new:?}", peer.name());
            *self = new;
        }
    }
}

/// A stranger is another ID that speaks for the opponent's side of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Stranger {
    None,
    /// Once may be noise in the ID.
    HeardOnce(Speaker),
    Asked(Speaker),
    Refused(Speaker),
}

impl Contact {
    pub fn new(opponent: Peer) -> Self {
        Self { opponent, retries: Retries::Running, stranger: Stranger::None }
    }

    pub fn opponent(&self) -> &Peer {
        &self.opponent
    }

    pub fn set_opponent(&mut self, speaker: Speaker) {
        log::debug!("peer: {} is now {}", self.opponent.name(), speaker.name());
        self.opponent = Peer::Locked(speaker);
    }

    pub fn may_retry(&self) -> bool {
        self.retries == Retries::Running
    }

    pub(super) fn set_retries(&mut self, retries: Retries) {
        self.retries.set(retries, &self.opponent);
    }

    /// The opponent has spoken in this game, so nobody else is taken for them.
    pub fn hear_opponent(&mut self) {
        self.set_retries(Retries::Running);
        if !matches!(self.stranger, Stranger::Refused(_)) {
            self.set_stranger(Stranger::None);
        }
    }

    /// Notes that someone else speaks for the opponent, and says whether that raises the question.
    /// A stranger is `expected` when the opponent may have had to log on again.
    pub fn hear_stranger(&mut self, speaker: &Speaker, expected: bool) -> bool {
        match &self.stranger {
            Stranger::Asked(_) => {}
            Stranger::Refused(known) if known == speaker => {}
            Stranger::HeardOnce(known) if known == speaker => {
                self.set_stranger(Stranger::Asked(speaker.clone()));
                return true;
            }
            _ if expected => self.set_stranger(Stranger::HeardOnce(speaker.clone())),
            _ => {}
        }
        false
    }

    /// This speaker has taken an offer that was for the opponent, and is never asked about.
    pub fn rule_out(&mut self, speaker: &Speaker) {
        self.set_stranger(Stranger::Refused(speaker.clone()));
    }

    /// The user is being asked whether this is the opponent.
    pub fn asked_about(&self) -> Option<&Speaker> {
        match &self.stranger {
            Stranger::Asked(speaker) => Some(speaker),
            _ => None,
        }
    }

    /// Takes the user's answer, and gives the opponent's new ID if it was yes.
    pub fn settle_stranger(&mut self, is_opponent: bool) -> Option<Speaker> {
        let speaker = self.asked_about()?.clone();
        if is_opponent {
            self.set_stranger(Stranger::None);
            Some(speaker)
        } else {
            self.set_stranger(Stranger::Refused(speaker));
            None
        }
    }

    fn set_stranger(&mut self, stranger: Stranger) {
        if self.stranger != stranger {
            log::debug!("peer: stranger {:?} -> {stranger:?}", self.stranger);
            self.stranger = stranger;
        }
    }
}
