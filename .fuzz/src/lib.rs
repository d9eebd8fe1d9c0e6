//! What every fuzz target asks of a reader. Only the modules that they need are built.

#[path = "../../src/ansi/mod.rs"]
pub mod ansi;
#[path = "../../src/chess/mod.rs"]
pub mod chess;
#[path = "../../src/formats/mod.rs"]
pub mod formats;
pub mod line;
pub mod pc;
#[path = "../../src/transfer/mod.rs"]
pub mod transfer;

use std::path::Path;

use clap::ValueEnum;
use formats::{Format, ReadOptions, export, read_all, read_all_with, read_position, text};

/// Nothing may panic or hang, and the PGN of any game must read as one game with the same moves.
pub fn check(name: &str, bytes: &[u8]) {
    let _ = read_position(&text::decode(bytes));
    let options = ReadOptions { repair: bytes.len().is_multiple_of(2), ..ReadOptions::default() };
    for entry in read_all_with(Path::new(name), bytes, options) {
        for format in Format::value_variants() {
            export(&entry, *format, Default::default());
        }
        let Some(record) = entry.record.as_ref().filter(|it| it.other_variant.is_none()) else {
            continue;
        };
        let pgn = formats::to_pgn(record);
        let [again] = &read_all(Path::new("again.pgn"), pgn.as_bytes())[..] else {
            panic!("not one game: {pgn}");
        };
        let same = |other: &formats::GameRecord| other.legal_moves().eq(record.legal_moves());
        assert!(again.is_sound() && again.record.as_ref().is_some_and(same), "{pgn}{again:?}");
    }
}
