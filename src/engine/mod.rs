//! This module has the interface of any engine, and our own with its search, evaluation and book.

mod analysis;
mod book;
mod built_in;
mod control;
mod draw;
pub mod eval;
mod fault;
mod interface;
mod level;
mod pace;
mod perft;
mod score;
pub mod search;
mod source;
mod squares;
mod time;

pub use analysis::{Analysis, AnalysisRequest, PrincipalVariation};
pub use book::{Book, BookMove, WithBook};
pub use built_in::BuiltInEngine;
pub use control::{Control, EngineActivity, Unhurried};
pub use draw::accepts_draw;
pub use fault::{EngineFault, playable};
pub use interface::{BestMove, Engine, MoveRequest, SharedEngine};
pub use level::{Level, LevelError};
pub use pace::pause_before_move;
pub use perft::perft;
pub use score::Score;
pub use source::{EngineSource, OnlyBuiltIn};
pub use time::{Budget, TimeLeft};
