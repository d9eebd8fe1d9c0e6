//! What a seat asks of any engine, ours or an outside one.

use std::time::Duration;

use shakmaty::{Chess, Position as _};

use super::{Clocks, Level, Score};
use crate::chess::{Game, Move, Unplayable};

pub trait Thinker: Send {
    fn name(&self) -> String;

    /// Chooses a legal move for the side to move. Earlier moves of the game need not be legal.
    /// After a fault it may be asked again.
    fn think(
        &mut self,
        game: &Game,
        request: Request,
        control: &dyn Control,
    ) -> Result<Thought, EngineFault>;
}

/// A thinker's view of the world while it thinks.
pub trait Control {
    /// Move now, with the best move found so far.
    fn should_stop(&self) -> bool;
    /// Real time since the thinking began.
    fn elapsed(&self) -> Duration;
}

/// For work that is bounded by depth or nodes: no time passes, and nobody stops it.
pub struct Unhurried;

impl Control for Unhurried {
    fn should_stop(&self) -> bool {
        false
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub level: Level,
    pub clocks: Option<Clocks>,
    /// Chooses among book moves and among moves that are about as good as each other.
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thought {
    pub mv: Move,
    /// For the side that moves. A book move has none.
    pub score: Option<Score>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineFault {
    #[error("the computer cannot play this position: {0}")]
    Unplayable(#[from] Unplayable),
    #[error("the game is over: there is no legal move")]
    NoMove,
    #[error("cannot start the engine {engine}: {why}; give --engine the path of a UCI program")]
    Missing { engine: String, why: String },
    #[error("the engine {engine} has crashed or quit ({how})")]
    Crashed { engine: String, how: String },
    #[error("the engine {engine} hangs: it did not answer the UCI command \"{command}\"")]
    Hung { engine: String, command: &'static str },
    #[error("the engine {engine} played the illegal move \"{mv}\"")]
    IllegalMove { engine: String, mv: String },
}

/// The game's position, if an engine can move in it.
pub fn playable(game: &Game) -> Result<&Chess, EngineFault> {
    let chess = game.position().rules()?;
    if chess.legal_moves().is_empty() { Err(EngineFault::NoMove) } else { Ok(chess) }
}
