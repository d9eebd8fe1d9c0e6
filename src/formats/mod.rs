//! Games and positions are stored as PGN, FEN, CHESSRP3, NICBASE, Javachess and saved games.
//!
//! A [`Splitter`] cuts a stream into the text of each game. Its [`GameParser`] turns one such text
//! into a [`GameRecord`] and its faults, and [`export`] writes a record in any format.

mod chx;
mod export;
mod fault;
mod fen;
mod format;
mod javachess;
mod lookahead;
mod move_number;
mod movetext;
mod parser;
mod pgn;
pub mod polyglot;
mod prn;
mod problem;
mod read;
mod record;
mod result;
mod rewrite;
pub mod sav;
mod scan;

mod splitter;
pub mod text;

pub use export::{ExportRefusal, Exported, Loss, export};
pub use fault::Fault;
pub use format::Format;
pub use move_number::MoveNumber;
pub use movetext::Letters;
pub use parser::{GameParser, ParsedGame, ReadOptions};
pub use pgn::{nag_of, symbol_of, to_pgn};
pub use problem::{Problem, Severity};
pub use read::{read_all, read_all_with, read_each, read_game, read_position};
pub use record::{GameRecord, Item};
pub use result::GameResult;
pub use rewrite::{RewriteError, appendix, rewrite};
pub use scan::{Chunk, GameText};

pub use splitter::Splitter;

/// One game may have this much text.
pub const MAX_GAME_BYTES: usize = 1 << 20;
