//! Kriegspiel has one activity at a time, and may have one question open above it.

use std::{path::Path, time::Duration};

use super::{
    command::{KriegspielCommand, KriegspielNotice, Wish},
    finder::{Awaiting, Invitation},
    live::LiveGame,
    our_end::OurEnd,
    passed::PassedGame,
    scene::{KriegspielQuestion, LineState, Scene, Wait},
    services::Services,
    unlock::Unlocking,
};
use crate::{
    conference::Peer,
    play::{Games, kriegspiel::Reach},
};

pub enum Activity {
    Nothing,
    Unlocking(Box<Unlocking>),
    Passed(Box<PassedGame>),
    Awaiting(Awaiting),
    Live(Box<LiveGame>),
}

impl From<PassedGame> for Activity {
    fn from(game: PassedGame) -> Self {
        Self::Passed(Box::new(game))
    }
}

impl Activity {
    pub fn scene(&self, now: Duration, line: LineState) -> Scene<'_> {
        match self {
            Self::Nothing => Scene::Blank,
            Self::Unlocking(unlocking) => unlocking.scene(),
            Self::Passed(game) => game.scene(),
            Self::Awaiting(awaiting) => Scene::Waiting(Wait::Awaiting(awaiting.wish())),
            Self::Live(game) => game.scene(now, line),
        }
    }

    pub fn passed_file(&self) -> Option<&Path> {
        match self {
            Self::Unlocking(unlocking) => Some(&unlocking.file().path),
            Self::Passed(game) => Some(&game.file().path),
            _ => None,
        }
    }

    /// Does what is due, and returns the activity that follows if this one has ended.
    pub fn advance(
        &mut self,
        is_asking: bool,
        games: &mut Games,
        services: &mut Services,
    ) -> Option<Self> {
        match self {
            Self::Unlocking(unlocking) => return unlocking.advance(services).map(Self::from),
            Self::Passed(game) => game.advance(services),
            Self::Awaiting(awaiting) if !is_asking => awaiting.advance(services.now, games),
            Self::Live(game) if !game.end().has_begun() && game.end().reach() == Reach::Refused => {
                let name = game.opponent().name();
                services.notify(match game.end() {
                    OurEnd::Referee(..) => KriegspielNotice::Refused(name),
                    OurEnd::Player(_) => KriegspielNotice::Withdrawn(name),
                });
                return game.wait_instead().map(Self::Awaiting);
            }
            Self::Live(game) => game.advance(games, services),
            _ => {}
        }
        None
    }

    pub fn call_again(&mut self, now: Duration) {
        match self {
            Self::Awaiting(awaiting) => awaiting.announce_again(),
            Self::Live(game) => game.look_for(now),
            _ => {}
        }
    }

    /// Says whether a live game has begun and is not over.
    pub fn is_playing(&self) -> bool {
        matches!(self, Self::Live(game) if game.end().has_begun() && !game.is_over())
    }

    /// A game's own `Debug` would tell its secrets.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Unlocking(_) => "unlocking",
            Self::Passed(_) => "a passed game",
            Self::Awaiting(_) => "awaiting",
            Self::Live(_) => "a live game",
        }
    }

    /// Says whether another game can begin without breaking one off.
    pub fn is_free(&self) -> bool {
        match self {
            Self::Nothing | Self::Awaiting(_) => true,
            Self::Live(game) => game.is_over(),
            Self::Unlocking(_) | Self::Passed(_) => false,
        }
    }

    /// Returns whose lines we are listening for, if this is about the line.
    pub fn expected(&self) -> Option<Peer> {
        match self {
            Self::Awaiting(awaiting) => Some(awaiting.expected()),
            Self::Live(game) => Some(game.opponent().far()?.peer().clone()),
            _ => None,
        }
    }
}

pub enum Asked {
    Invitation(Invitation),
    /// On yes we offer this game.
    Greeting(Wish),
    /// On no the command is carried out, if there is one.
    Resume(Box<LiveGame>, Option<KriegspielCommand>),
}

impl Asked {
    pub fn question(&self) -> KriegspielQuestion {
        match self {
            Self::Invitation(invitation) => invitation.question(),
            Self::Greeting(Wish { opponent, terms, color, .. }) => KriegspielQuestion::Greeting {
                name: opponent.name().to_owned(),
                color: *color,
                terms: *terms,
            },
            Self::Resume(game, _) => game.resume_question(),
        }
    }
}
