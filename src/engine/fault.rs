//! A fault says why an engine has no answer.

use shakmaty::{Chess, Position as _};

use crate::chess::{Game, Unplayable};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineFault {
    #[error("the computer cannot play this position: {0}")]
    Unplayable(#[from] Unplayable),
    #[error("the game is over: there is no legal move")]
    NoMove,
    #[error("the search was cancelled")]
    Cancelled,
    #[error("cannot start the engine {engine}: {why}; give --engine the path of a UCI program")]
    Missing { engine: String, why: String },
    #[error("the engine {engine} has crashed or quit ({how}){}", saying(last_words))]
    Crashed { engine: String, how: String, last_words: Option<String> },
    #[error("the engine {engine} hangs: it did not answer the UCI command \"{command}\"")]
    Hung { engine: String, command: &'static str },
    #[error("the engine {engine} played the illegal move \"{mv}\"")]
    IllegalMove { engine: String, mv: String },
    #[error("the engine {engine} cannot analyse: it sends no score with a principal variation")]
    NoAnalysis { engine: String },
    #[error("the engine {engine} does not know Chess960")]
    NoChess960 { engine: String },
}

fn saying(last_words: &Option<String>) -> String {
    match last_words {
        Some(words) => format!(", saying \"{words}\""),
        None => String::new(),
    }
}

/// Returns the game's position, if an engine can move in it.
pub fn playable(game: &Game) -> Result<&Chess, EngineFault> {
    let chess = game.position().rules()?;
    if chess.legal_moves().is_empty() { Err(EngineFault::NoMove) } else { Ok(chess) }
}
