//! Files of games and positions: PGN, FEN, CHESSRP3, NICBASE, Javachess and saved games.

mod fault;
mod fen;
mod javachess;
pub mod pgn;
mod record;
pub mod sav;
pub mod text;

pub use fault::{Fault, Weight};
pub use record::{Item, Record, Score};

use crate::chess::Position;

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 1 << 20;

/// Reads one position, given as a FEN or in Javachess's words.
pub fn read_position(text: &str) -> Result<Position, Fault> {
    let mut faults = fault::Faults::new(text, 1);
    let record = match fen::find(text) {
        Some(at) if !javachess::is_position(text) => fen::read_line(at, &mut faults),
        _ if javachess::is_position(text) => javachess::read_position(&mut faults),
        _ => None,
    };
    record.map(|record| record.start).ok_or_else(|| {
        let neither = "this is neither a FEN nor a Javachess position, which begins WHITE or BLACK";
        faults.finish().pop().unwrap_or_else(|| Fault::new(1, Weight::Fault, neither))
    })
}

const DROPPED_RIGHT: &str = "a right to castle was dropped, since its king or rook is not at home";
