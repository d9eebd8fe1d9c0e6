//! The opponent in a live game is the computer, or someone on the line.

use std::time::Duration;

use super::{
    computer::ComputerOpponent,
    live_file::{StoredLine, StoredOpponent, StoredPeer},
    our_end::OurEnd,
};
use crate::{
    app::core::resumable::LineSettings,
    conference::{Peer, Speaker},
    kriegspiel::{KriegspielLevel, Passing},
    play::{
        Contact,
        kriegspiel::{FarLine, KriegspielCall},
    },
};

pub enum Opponent {
    Computer(ComputerOpponent),
    Line(FarOpponent),
}

pub struct FarOpponent {
    /// Our lines go to this party, who is the opponent or a referee.
    pub contact: Contact,
    /// This is the opponent's name, if a third party referees.
    pub behind: Option<String>,
    pub line: Option<LineSettings>,
}

impl Opponent {
    pub fn restore(stored: StoredOpponent) -> Option<Self> {
        Some(match stored {
            StoredOpponent::Computer { level, seed } => {
                Self::Computer(ComputerOpponent::new(KriegspielLevel::new(level)?, seed))
            }
            StoredOpponent::Line { far_end, behind, line } => Self::Line(FarOpponent {
                contact: Contact::new(far_end.restore()),
                behind,
                line: line.and_then(StoredLine::restore),
            }),
        })
    }

    pub fn stored(&self) -> StoredOpponent {
        match self {
            Self::Computer(computer) => {
                StoredOpponent::Computer { level: computer.level.number(), seed: computer.seed }
            }
            Self::Line(far) => StoredOpponent::Line {
                far_end: StoredPeer::of(far.peer()),
                behind: far.behind.clone(),
                line: far.line.as_ref().map(StoredLine::of),
            },
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Computer(computer) => format!("CCHESS (level {})", computer.level.number()),
            Self::Line(far) => far.behind.as_deref().unwrap_or(far.peer().name()).to_owned(),
        }
    }

    pub fn passing(&self) -> Passing {
        match self {
            Self::Computer(_) => Passing::Computer,
            Self::Line(_) => Passing::Line,
        }
    }

    pub fn far(&self) -> Option<&FarOpponent> {
        if let Self::Line(far) = self { Some(far) } else { None }
    }

    pub fn far_mut(&mut self) -> Option<&mut FarOpponent> {
        if let Self::Line(far) = self { Some(far) } else { None }
    }
}

/// This says what came of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hearing {
    NotOurs,
    Taken,
    /// Someone else has taken up our offer too, and gets this reply.
    FromLatecomer(String),
    /// It fits the game, but comes under another ID.
    FromStranger {
        raises_question: bool,
    },
}

impl FarOpponent {
    pub fn new(peer: Peer, behind: Option<String>, line: Option<LineSettings>) -> Self {
        Self { contact: Contact::new(peer), behind, line }
    }

    pub fn peer(&self) -> &Peer {
        self.contact.opponent()
    }

    /// Returns the ID that our lines go to, if they are for one party.
    pub fn address(&self) -> Option<&str> {
        if *self.peer() == Peer::Anyone { None } else { Some(self.peer().name()) }
    }

    /// Gives our end a line, if it comes from the right party.
    pub fn hear(
        &mut self,
        now: Duration,
        end: &mut OurEnd,
        (speaker, line): (Option<&Speaker>, &FarLine),
        is_direct: bool,
    ) -> Hearing {
        let is_parting =
            matches!(line, FarLine::Call(KriegspielCall::No(..) | KriegspielCall::Bye(..)));
        // One refusal does not end an offer to a whole room.
        if is_parting && !is_direct && *self.peer() == Peer::Anyone {
            return Hearing::NotOurs;
        }
        if let Some(stranger) = speaker
            && !is_direct
            && !self.peer().admits(speaker)
        {
            return self.hear_stranger(now, end, stranger, line, is_parting);
        }
        if !end.hear(now, line) {
            return Hearing::NotOurs;
        }
        self.contact.hear_opponent();
        if let Some(speaker) = speaker
            && end.has_begun()
            && !matches!(self.peer(), Peer::Locked(_))
            && self.peer().admits(Some(speaker))
        {
            self.contact.set_opponent(speaker.clone());
        }
        Hearing::Taken
    }

    fn hear_stranger(
        &mut self,
        now: Duration,
        end: &OurEnd,
        stranger: &Speaker,
        line: &FarLine,
        is_parting: bool,
    ) -> Hearing {
        if let OurEnd::Referee(referee, side) = end
            && let Some(reply) = referee.reply_to_latecomer(!*side, line)
        {
            self.contact.rule_out(stranger);
            return Hearing::FromLatecomer(reply);
        } else if is_parting || !end.has_begun() || !end.clone().hear(now, line) {
            return Hearing::NotOurs;
        }
        Hearing::FromStranger { raises_question: self.contact.hear_stranger(stranger, true) }
    }
}
