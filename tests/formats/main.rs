//! The readers and writers of game files.

mod chess960;
mod faults;
mod forms;
mod languages;
mod old_formats;
mod pgn;
mod random;
mod real_files;
mod round_trip;
mod sav;

use std::path::Path;

use cchess::internals::formats::{
    Format, GameRecord, ParsedGame, ReadOptions, export, read_all, read_all_with, to_pgn,
};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<ParsedGame> {
    read_all(Path::new(name), bytes.as_ref())
}

fn read_repaired(name: &str, text: &str) -> ParsedGame {
    let options = ReadOptions { repair: true, ..ReadOptions::default() };
    read_all_with(Path::new(name), text.as_bytes(), options).remove(0)
}

/// The games of a file about which there is nothing to say.
#[track_caller]
fn clean(name: &str, bytes: impl AsRef<[u8]>) -> Vec<GameRecord> {
    let entries = read(name, &bytes);
    assert_eq!(said(&entries), "", "in {}", String::from_utf8_lossy(bytes.as_ref()));
    entries.into_iter().filter_map(|entry| entry.record).collect()
}

/// Every fault and note, one a line.
fn said(entries: &[ParsedGame]) -> String {
    let faults = entries.iter().flat_map(|entry| &entry.faults);
    faults.map(|fault| format!("{}: {:?}: {fault}\n", fault.line, fault.severity)).collect()
}

/// Returns the FEN after each move of the main line.
fn fens(record: &GameRecord) -> Vec<String> {
    let mut position = record.start.clone();
    let mut fens = Vec::new();
    for item in record.played() {
        position = item.played_in(&position);
        fens.push(position.fen());
    }
    fens
}

/// The exported moves, on one line.
fn movetext(record: &GameRecord) -> String {
    to_pgn(record).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn written(record: &GameRecord, format: Format) -> Vec<u8> {
    let entry = ParsedGame::from(record.clone());
    export(&entry, format, Default::default()).unwrap().unwrap().bytes
}
