//! Lists every game in the home folder: the archive's, finished or not, and Kriegspiel's.

use std::{cmp::Reverse, path::PathBuf};

use jiff::civil::DateTime;

use super::{
    archive::{Archive, ArchiveNotice, ArchiveStage},
    home::Home,
    kriegspiel::listing::{self, Summary},
    library::CatalogEntry,
};
use crate::pc::disk::DirEntry;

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
    let Summary { mut record, side, is_finished } = listing::summary(home, &file.path)?;
    record.set_date(file.modified.date());
    let entry = CatalogEntry::in_memory(record, side);
    Some(if is_finished { entry } else { entry.played_in(file.path.clone()) })
}
