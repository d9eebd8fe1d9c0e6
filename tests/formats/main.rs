//! The readers and writers of game files.

mod sav;
