//! Lists every game in the home folder: the archive's, finished or not, and Kriegspiel's.

use std::{cmp::Reverse, path::PathBuf};

use jiff::civil::DateTime;

use super::{
    archive::{Archive, ArchiveNotice, ArchiveStage},
    home::Home,
    library::CatalogEntry,
};
use crate::{
    chess::Color,
    formats::GameRecord,
    kriegspiel::{Envelope, KriegspielFile},
    pc::disk::DirEntry,
};

pub struct MyGames {
    /// The newest game comes first.
    pub games: Vec<CatalogEntry>,
    /// These files are left out.
    pub unreadable: Vec<PathBuf>,
}

/// Reads every game's file, so it belongs in a job. It changes none of them.
pub fn list(home: &Home) -> MyGames {
    let mut dated: Vec<(DateTime, CatalogEntry)> = Vec::new();
    let mut unreadable = Vec::new();
    let mut archive = Archive::new(home.clone());
    for stage in [ArchiveStage::Unfinished, ArchiveStage::Finished] {
        for game in archive.list(stage, usize::MAX) {
            let saved = game.saved;
            dated.push((
                saved.saved_at,
                CatalogEntry::in_memory(saved.to_record(), saved.our_color),
            ));
        }
    }
    while let Some(notice) = archive.poll_notice() {
        if let ArchiveNotice::Unreadable(path, _) = notice {
            unreadable.push(path);
        }
    }
    for file in home.disk.list(&home.folder).unwrap_or_default() {
        if file.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ksg")) {
            match kriegspiel_entry(&file, home) {
                Some(entry) => dated.push((file.modified, entry)),
                None => unreadable.push(file.path),
            }
        }
    }
    dated.sort_by_key(|(time, _)| Reverse(*time));
    MyGames { games: dated.into_iter().map(|(_, entry)| entry).collect(), unreadable }
}

/// The moves of a game that goes on are secret, so its entry has none and leads to its file.
fn kriegspiel_entry(file: &DirEntry, home: &Home) -> Option<CatalogEntry> {
    let envelope = Envelope::read(&home.read(&file.path).ok()?).ok()?;
    let finished = envelope.filter(|envelope| envelope.turn().is_none());
    let mut record = GameRecord::default();
    if let Some(envelope) = &finished {
        let opened = KriegspielFile::open(envelope, Color::White, "").ok()?;
        record = GameRecord::from_game(opened.record().finished_game()?);
        record.result = opened.record().outcome().into();
    }
    let name = file.path.file_stem().unwrap_or_default().to_string_lossy();
    record.set_tag("Event", &format!("Kriegspiel: {name}"));
    record.set_date(file.modified.date());
    let entry = CatalogEntry::in_memory(record, Color::White);
    Some(if finished.is_some() { entry } else { entry.played_in(file.path.clone()) })
}
