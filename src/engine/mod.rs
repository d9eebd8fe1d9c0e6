//! The computer opponent: search, evaluation and book.

mod book;
mod computer;
mod draw;
pub mod eval;
mod level;
mod perft;
mod score;
pub mod search;
mod squares;
mod thinker;
mod time;

pub use book::{Book, WithBook};
pub use computer::{Computer, built_in};
pub use draw::accepts_draw;
pub use level::Level;
pub use perft::perft;
pub use score::Score;
pub use thinker::{Control, EngineFault, Request, Thinker, Thought, Unhurried, playable};
pub use time::{Budget, Clocks};
