//! This is what the user is told about the computer's seat.

use std::fmt;

use crate::app::core::computer::ComputerNotice;

impl fmt::Display for ComputerNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hint(move_name) => write!(f, "Hint: {move_name}"),
            Self::NoHint(fault) => write!(f, "No hint: {fault}."),
            Self::NoMove(fault) => {
                write!(f, "No move: {fault}. The game is kept, and F3 asks again.")
            }
            Self::AdjournedOnFault(fault) => write!(f, "No move: {fault}. The game is kept."),
            Self::NotInstalled(program) => write!(
                f,
                "This game's engine, {}, is not installed, so another plays on. --engine names one.",
                program.display()
            ),
            Self::AdjournedOnSilence => {
                write!(f, "The opponent has been silent for ten minutes, so the game is put away.")
            }
        }
    }
}
