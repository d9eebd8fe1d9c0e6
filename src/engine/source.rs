//! The application gets its engines from a source.

use std::path::{Path, PathBuf};

use super::{Book, BuiltInEngine, SharedEngine, WithBook};

/// A `program` is the path or bare name of a UCI program, and `None` stands for our own engine.
/// Each call makes an engine of its own, which shares nothing with the others.
pub trait EngineSource: Send + Sync {
    /// Lists the UCI programs on this machine, without running any.
    fn installed(&self) -> Vec<PathBuf>;

    /// Makes an engine to play against, with its opening book.
    fn opponent(&self, program: Option<&Path>) -> SharedEngine;

    /// Makes an engine to analyse with.
    fn analyst(&self, program: Option<&Path>) -> SharedEngine;
}

/// This source is for a machine that can run no programs. It always gives our own engine.
pub struct OnlyBuiltIn;

impl EngineSource for OnlyBuiltIn {
    fn installed(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn opponent(&self, _program: Option<&Path>) -> SharedEngine {
        SharedEngine::new(WithBook::new(Book::built_in(), BuiltInEngine::default()))
    }

    fn analyst(&self, _program: Option<&Path>) -> SharedEngine {
        SharedEngine::new(BuiltInEngine::default())
    }
}
