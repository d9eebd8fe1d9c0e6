//! The readers and writers of game files.

mod faults;
mod forms;
mod old_formats;
mod pgn;
mod random;
mod round_trip;
mod sav;

use std::path::Path;

use cchess::internals::formats::{Entry, Format, Options, Record, export, read_all, read_all_with};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Entry> {
    read_all(Path::new(name), bytes.as_ref())
}

fn read_repaired(name: &str, text: &str) -> Entry {
    let options = Options { repair: true, ..Options::default() };
    read_all_with(Path::new(name), text.as_bytes(), options).remove(0)
}

/// The games of a file about which there is nothing to say.
#[track_caller]
fn clean(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Record> {
    let entries = read(name, &bytes);
    assert_eq!(said(&entries), "", "in {}", String::from_utf8_lossy(bytes.as_ref()));
    entries.into_iter().filter_map(|entry| entry.record).collect()
}

/// Every fault and note, one a line.
fn said(entries: &[Entry]) -> String {
    let faults = entries.iter().flat_map(|entry| &entry.faults);
    faults.map(|fault| format!("{}: {:?}: {fault}\n", fault.line, fault.weight)).collect()
}

/// The exported moves, on one line.
fn movetext(record: &Record) -> String {
    record.to_pgn().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn written(record: &Record, format: Format) -> Vec<u8> {
    let entry = Entry { line: 1, record: Some(record.clone()), faults: Vec::new() };
    export(&entry, format, Default::default()).unwrap().unwrap().bytes
}
