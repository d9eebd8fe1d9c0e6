//! This says why a typed line or a picked move was not played.

use std::fmt;

use crate::{
    app::core::{
        entry::{EntryError, Objection},
        premove::{DroppedPremove, PremoveError},
    },
    play::{Action, Refusal},
};

impl fmt::Display for EntryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffTurn(line) => write!(f, "{}, so {line} was not played.", Refusal::NotYourTurn),
            Self::GameOver(line) => write!(f, "The game is over, so {line} was not played."),
            Self::Unanswered(line) => write!(f, "{line} was not played. Answer yes or no first."),
            Self::NoGame(line) => write!(f, "{}, so {line} was not played.", Refusal::NoGame),
            Self::NotAMove(line) => write!(f, "\"{line}\" is not a move. Type one like E2E4."),
            Self::UnclearMove(line, error) => {
                write!(f, "{line}: {error}. Give both squares, like E2E4.")
            }
            Self::MayBeTalk(line) => write!(f, "\"{line}\" is not a move like E2E4."),
        }
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is illegal: {}.", self.move_name, self.reason)
    }
}

impl fmt::Display for PremoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotNow => f.write_str("A premove is made while the opponent thinks."),
            Self::Never { move_name, reason } => {
                write!(f, "{move_name} cannot be a premove: {reason}.")
            }
        }
    }
}

impl fmt::Display for DroppedPremove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The premove {} is dropped: {}.", self.move_name, self.reason)
    }
}

/// Returns the question that is asked before the user resigns or exits.
pub fn confirmation(action: Action) -> &'static str {
    if action == Action::Resign { "Resign the game?" } else { "End the game without a result?" }
}
