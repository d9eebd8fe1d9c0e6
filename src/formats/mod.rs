//! Files of games and positions: PGN, FEN, CHESSRP3, NICBASE, Javachess and saved games.
//!
//! A [`Splitter`] cuts a stream into the text of each game, its [`GameParser`] turns one such text
//! into a [`GameRecord`] and its faults, and [`export`] writes a record in any format.

mod chx;
mod export;
mod fault;
mod fen;
mod format;
mod javachess;
mod main_line;
mod movetext;
mod parser;
mod pgn;
mod prn;
mod record;
pub mod sav;
mod scan;
mod splitter;
pub mod text;

use std::path::Path;

pub use export::{ExportRefusal, Exported, Loss, export};
pub use fault::{Fault, Severity};
pub use format::Format;
pub use main_line::{Scene, scenes};
pub use movetext::Letters;
pub use parser::{GameParser, ParsedGame, ReadOptions};
pub use pgn::to_pgn;
pub use record::{GameRecord, GameResult, Item, MoveNumber};
pub use splitter::{Chunk, OpenError, Splitter};

use crate::chess::Position;

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 1 << 20;

const DROPPED_RIGHT: &str = "a right to castle was dropped, since its king or rook is not at home";

/// Reads every game of a file that is in memory. What is wrong with the file as a whole comes as
/// an entry without a record.
pub fn read_all(name: &Path, bytes: &[u8]) -> Vec<ParsedGame> {
    read_all_with(name, bytes, ReadOptions::default())
}

pub fn read_all_with(name: &Path, bytes: &[u8], options: ReadOptions) -> Vec<ParsedGame> {
    match Splitter::new(bytes, name, options) {
        Ok(splitter) => {
            let parser = splitter.parser();
            splitter.map(|piece| parser.parse(piece)).collect()
        }
        Err(error) => vec![Fault::new(1, Severity::Fault, error.to_string()).into()],
    }
}

/// Reads one position, given as a FEN or in Javachess's words.
pub fn read_position(text: &str) -> Result<Position, Fault> {
    let mut faults = fault::Faults::new(text, 1);
    let record = if javachess::is_position(text) {
        javachess::read_position(&mut faults)
    } else {
        text.lines().find(|line| fen::is_meant(line)).and_then(|it| fen::read_line(it, &mut faults))
    };
    record.map(|record| record.start).ok_or_else(|| {
        let neither = "this is neither a FEN nor a Javachess position, which begins WHITE or BLACK";
        faults.finish().pop().unwrap_or_else(|| Fault::new(1, Severity::Fault, neither))
    })
}
