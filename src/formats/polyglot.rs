//! This module reads Polyglot opening books, which are lists of 16-byte entries in order of key.

use shakmaty::{Role, Square};

use crate::chess::Move;

const ENTRY_BYTES: usize = 16;

/// This is one move of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookEntry {
    /// This is the position's Zobrist key, by Polyglot's table.
    pub key: u64,
    /// Castling is written as the king's move to its rook.
    pub mv: Move,
    /// The move is played in proportion to this.
    pub weight: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PolyglotError {
    #[error(
        "its size is not a multiple of {ENTRY_BYTES} bytes, so it is cut short or is no Polyglot book"
    )]
    Size,
    #[error("its entry {0} is out of order, so it is damaged or is no Polyglot book")]
    Order(usize),
}

pub fn read(bytes: &[u8]) -> Result<Vec<BookEntry>, PolyglotError> {
    let (records, []) = bytes.as_chunks::<ENTRY_BYTES>() else { return Err(PolyglotError::Size) };
    let mut entries: Vec<BookEntry> = Vec::with_capacity(records.len());
    for record in records {
        let bits = u128::from_be_bytes(*record);
        let key = (bits >> 64) as u64;
        if entries.last().is_some_and(|last| last.key > key) {
            return Err(PolyglotError::Order(entries.len() + 1));
        }
        entries.push(BookEntry {
            key,
            mv: read_move((bits >> 48) as u16),
            weight: (bits >> 32) as u16,
        });
    }
    Ok(entries)
}

fn read_move(bits: u16) -> Move {
    let square = |bits: u16| Square::new(u32::from(bits & 63));
    let promotion = match bits >> 12 & 7 {
        1 => Some(Role::Knight),
        2 => Some(Role::Bishop),
        3 => Some(Role::Rook),
        4 => Some(Role::Queen),
        _ => None,
    };
    Move { from: square(bits >> 6), to: square(bits), promotion }
}
