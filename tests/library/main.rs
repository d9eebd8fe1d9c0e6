//! The study of a game and the table of games, without any screen.

#[path = "../formats/random.rs"]
#[allow(dead_code)]
mod random;
mod review;
mod saving;
mod study;
mod table;

use std::{path::Path, sync::Arc};

use cchess::internals::{
    app::core::library::{GameTable, Indexer, Study},
    formats::{read_all, to_pgn},
    pc::{disk::Disk, ram_disk::RamDisk},
};

const FILE: &str = "games.pgn";

fn study(pgn: &str) -> Study {
    Study::new(read_all(Path::new(FILE), pgn.as_bytes()).remove(0).record.unwrap())
}

/// Returns the exported moves, on one line.
fn movetext(study: &Study) -> String {
    to_pgn(&study.to_record()).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[track_caller]
fn play(study: &mut Study, moves: &str) {
    for mv in moves.split_whitespace() {
        study.play(mv.parse().unwrap()).unwrap();
    }
}

fn disk_with(bytes: impl AsRef<[u8]>) -> Arc<RamDisk> {
    let disk = Arc::new(RamDisk::default());
    disk.write(Path::new(FILE), bytes.as_ref()).unwrap();
    disk
}

fn list(disk: &Arc<RamDisk>) -> GameTable {
    let mut indexer = Indexer::new(Path::new(FILE), &(disk.clone() as Arc<dyn Disk>)).unwrap();
    let mut table = GameTable::new(Vec::new());
    while !indexer.is_done() {
        table.extend(indexer.next_batch());
    }
    table
}
