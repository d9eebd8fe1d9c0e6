//! This is asked of any engine, ours or another.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Analysis, AnalysisRequest, Control, EngineFault, Level, Score, TimeLeft};
use crate::chess::{Game, Move};

/// An engine may be asked again after a fault. The earlier moves of a game need not be legal.
pub trait Engine: Send {
    fn name(&self) -> String;

    /// Chooses a legal move for the side to move.
    fn best_move(
        &mut self,
        game: &Game,
        request: MoveRequest,
        control: &dyn Control,
    ) -> Result<BestMove, EngineFault>;

    /// Searches at full strength, with no book, until the time is up or it is stopped. It gives
    /// `report` each new opinion as it comes, and returns the last.
    fn analyse(
        &mut self,
        game: &Game,
        request: &AnalysisRequest,
        control: &dyn Control,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineFault>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveRequest {
    pub level: Level,
    pub time_left: Option<TimeLeft>,
    /// This chooses among book moves, and among moves that are about as good as each other.
    pub seed: u64,
    /// When this changes, the engine is told that a new game has begun.
    pub game_id: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestMove {
    pub mv: Move,
    /// The score is for the side that moves. A book move has none.
    pub score: Option<Score>,
}

/// Jobs take turns with a shared engine. A clone is the same engine.
#[derive(Clone)]
pub struct SharedEngine {
    name: String,
    engine: Arc<Mutex<dyn Engine>>,
}

impl SharedEngine {
    pub fn new(engine: impl Engine + 'static) -> Self {
        Self { name: engine.name(), engine: Arc::new(Mutex::new(engine)) }
    }

    /// Returns the name, even while the engine is busy.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Waits until the engine is free, so only a job may call it.
    pub fn lock(&self) -> MutexGuard<'_, dyn Engine + 'static> {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
