//! This machine's engines are our own and the UCI programs that are installed.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::uci_engine::{self, UciEngine};
use crate::engine::{
    Book, BuiltInEngine, Control, EngineFault, EngineSource, SharedEngine, WithBook,
};

/// Every program in this folder of the home is taken for an engine.
const OWN_FOLDER: &str = "engines";

pub struct HostEngines {
    own_folder: PathBuf,
    book: Option<Book>,
}

impl HostEngines {
    /// Without `book`, our engine uses its built-in one, and other engines use none.
    pub fn new(home: &Path, book: Option<Book>) -> Self {
        Self { own_folder: home.join(OWN_FOLDER), book }
    }

    /// Makes an opponent and starts its program. One that cannot be started is returned with its
    /// fault, and is tried again when it is asked for a move.
    pub fn start_opponent(&self, program: Option<&Path>) -> (SharedEngine, Option<EngineFault>) {
        let Some(program) = program else {
            let book = self.book.clone().unwrap_or_else(Book::built_in);
            return (SharedEngine::new(WithBook::new(book, BuiltInEngine::default())), None);
        };
        let mut engine = UciEngine::new(program);
        let fault = engine.start().err();
        (SharedEngine::new(WithBook::new(self.book.clone().unwrap_or_default(), engine)), fault)
    }
}

impl EngineSource for HostEngines {
    fn installed(&self) -> Vec<PathBuf> {
        uci_engine::installed(&self.own_folder)
    }

    fn opponent(&self, program: Option<&Path>) -> SharedEngine {
        let (engine, _reported_at_its_first_move) = self.start_opponent(program);
        engine
    }

    fn analyst(&self, program: Option<&Path>) -> SharedEngine {
        match program {
            Some(program) => SharedEngine::new(UciEngine::new(program)),
            None => SharedEngine::new(BuiltInEngine::default()),
        }
    }
}

/// This control lets a search run on real time, and never stops it early.
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }
}

impl Control for Stopwatch {
    fn should_stop(&self) -> bool {
        false
    }

    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}
