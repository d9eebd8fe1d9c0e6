//! Lists every game in the home folder: the archive's, those saved by name, and Kriegspiel's.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use jiff::civil::DateTime;

use super::{
    archive::{Archive, ArchiveNotice, ArchiveStage, ID, covers},
    home::Home,
    kriegspiel::listing::{self, Summary},
    library::CatalogEntry,
    named_save,
};
use crate::{formats::sav::SavedGame, pc::disk::DirEntry};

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
    let mut saves: Vec<SavedGame> = Vec::new();
    for stage in [ArchiveStage::Unfinished, ArchiveStage::Finished] {
        saves.extend(archive.list(stage, usize::MAX).into_iter().map(|game| game.saved));
    }
    while let Some(notice) = archive.poll_notice() {
        if let ArchiveNotice::Unreadable(path, _) = notice {
            unreadable.push(path);
        }
    }
    for file in home.disk.list(&home.folder).unwrap_or_default() {
        if has_extension(&file.path, "sav") {
            match named_save::read_save(&file.path, home) {
                Ok(saved) if saves.iter().any(|known| holds(known, &saved)) => {}
                Ok(saved) => saves.push(saved),
                Err(_) => unreadable.push(file.path),
            }
        } else if has_extension(&file.path, "ksg") {
            match kriegspiel_entry(&file, home) {
                Some(entry) => dated.push((file.modified, entry)),
                None => unreadable.push(file.path),
            }
        }
    }
    for saved in saves {
        dated.push((saved.saved_at, CatalogEntry::in_memory(saved.to_record(), saved.our_color)));
    }
    dated.sort_by_key(|(time, _)| Reverse(*time));
    MyGames { games: dated.into_iter().map(|(_, entry)| entry).collect(), unreadable }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Says whether `known` is the same game as `saved`, and has all that `saved` has.
fn holds(known: &SavedGame, saved: &SavedGame) -> bool {
    saved.fields.get(ID).is_some_and(|id| Some(id) == known.fields.get(ID)) && covers(known, saved)
}

/// The moves of a game that goes on are secret, so its entry has none and leads to its file.
fn kriegspiel_entry(file: &DirEntry, home: &Home) -> Option<CatalogEntry> {
    let Summary { mut record, side, is_finished } = listing::summary(home, &file.path)?;
    record.set_date(file.modified.date());
    let entry = CatalogEntry::in_memory(record, side);
    Some(if is_finished { entry } else { entry.played_in(file.path.clone()) })
}
