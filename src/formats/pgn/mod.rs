//! Portable Game Notation is read in its import format, and written in its export format.

mod lex;
mod read;
mod split;
mod symbols;
mod tags;
mod write;

pub use lex::lex;
pub use read::read;
pub use split::{can_begin_game, cut};
pub use symbols::{marks_en_passant, nag_of, split_signs, symbol_of};
pub use tags::{is_meant_as_tag, read_quoted_tag, tag_name};
pub use write::{to_pgn, write_tag};

/// Every game has these seven tags, in this order. Each stands with its value for "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
