//! Shared by the test targets, each of which uses a part of it.
#![allow(dead_code, unused_imports)]

#[cfg(unix)]
mod cable;
mod channel;
pub mod fics;
pub mod lichess;
mod process;
mod rig;
mod skip;
mod text;

#[cfg(unix)]
pub use cable::{Cable, Pty};
pub use cchess::internals::machine::StatusReport;
pub use channel::Channel;
pub use process::{Guard, NO_LICHESS, Program, cchess, eventually};
pub use rig::{Pair, Rig};
pub use skip::skip;
pub use text::TextProgram;
