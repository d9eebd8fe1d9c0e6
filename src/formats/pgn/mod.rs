//! Portable Game Notation: its import format is read, and its export format written.

mod write;

pub use write::write;

/// The seven tags that every game has, in their order, each with its value for "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
