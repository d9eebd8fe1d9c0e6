//! These errors say why a command is refused. Each of these is sent as an `info string`.

use crate::{
    chess::{FenError, Illegal, Move, Unmovable, Unplayable},
    engine::{EngineFault, LevelError},
};

#[derive(Clone, Debug, thiserror::Error)]
pub enum UciError {
    #[error("unknown command {}; try uci, position or go", quoted(.0))]
    UnknownCommand(String),
    #[error("a line may have {0} bytes")]
    LineTooLong(u64),
    #[error("write: setoption name NAME value VALUE")]
    OptionSyntax,
    #[error("there is no option {}; uci lists them", quoted(.0))]
    UnknownOption(String),
    #[error("{name} takes a number up to {most}")]
    OutOfRange { name: &'static str, most: u64 },
    #[error("{0} must be at least 1")]
    Zero(&'static str),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error("{0} is true or false")]
    NotASwitch(&'static str),
    #[error("go: {} is unknown or lacks its number", quoted(.0))]
    UnknownLimit(String),
    #[error("the position is refused: {0}")]
    Position(#[from] PositionError),
    #[error("the search has fewer threads than were asked for: {0}")]
    NoMoreThreads(std::io::ErrorKind),
    #[error("perft was stopped")]
    PerftStopped,
    #[error(transparent)]
    Engine(#[from] EngineFault),
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum PositionError {
    #[error("write: position startpos|fen FEN [moves MOVE...]")]
    Syntax,
    #[error("a line may have {0} bytes")]
    LineTooLong(u64),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error("{} is not a move like e2e4", quoted(.0))]
    NotAMove(String),
    #[error("{0} is illegal: {1}")]
    Unmovable(Move, Unmovable),
    #[error("{0} is illegal: {1}")]
    Illegal(Move, Illegal),
}

/// Makes a word short, and safe to print on one line.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}
