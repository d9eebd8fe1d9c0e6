//! This module tells what a `.ksg` file holds, without opening the game.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use super::{
    file::{GameFile, is_game},
    live_file::StoredGame,
    our_end::OurEnd,
    passed::load_seen,
    scene::record_of,
};
use crate::{
    app::core::home::{FileError, Home},
    chess::{ByColor, Color},
    formats::GameRecord,
    kriegspiel::{Envelope, KriegspielFile, KsgError, Passing},
};

pub struct ListedGame {
    pub path: PathBuf,
    pub state: FileState,
}

pub enum FileState {
    Unreadable,
    Bad(KsgError),
    New,
    /// There is no turn once the game is over.
    Game {
        turn: Option<Color>,
        move_number: usize,
        passing: Passing,
        players: Option<[String; 2]>,
    },
}

/// Lists a folder's games. Those that keep themselves come newest first: the unfinished ones before
/// all others, and the finished ones after.
pub fn list(home: &Home, folder: &Path) -> Result<Vec<ListedGame>, FileError> {
    let entries = home.disk.list(folder).map_err(|error| home.explain("list", folder, &error))?;
    let mut games = Vec::new();
    for entry in entries.into_iter().filter(|entry| !entry.is_folder && is_game(&entry.path)) {
        let state = state_of(home, &entry.path);
        let place = match state {
            FileState::Game { turn: Some(_), players: Some(_), .. } => {
                (0, Some(Reverse(entry.modified)))
            }
            FileState::Game { turn: None, players: Some(_), .. } => {
                (2, Some(Reverse(entry.modified)))
            }
            _ => (1, None),
        };
        games.push((place, ListedGame { path: entry.path, state }));
    }
    games.sort_by_key(|(place, _)| *place);
    Ok(games.into_iter().map(|(_, game)| game).collect())
}

fn state_of(home: &Home, path: &Path) -> FileState {
    match GameFile::read(home, path).map(|file| file.envelope()) {
        Err(_) => FileState::Unreadable,
        Ok(Err(error)) => FileState::Bad(error),
        Ok(Ok(None)) => FileState::New,
        Ok(Ok(Some(envelope))) => FileState::Game {
            turn: envelope.turn(),
            move_number: envelope.plies() / 2 + 1,
            passing: envelope.passing(),
            players: envelope.players().cloned(),
        },
    }
}

/// This is a game as My games lists it.
pub struct Summary {
    /// It has no moves while they are secret.
    pub record: GameRecord,
    pub side: Color,
    pub is_finished: bool,
}

/// Returns `None` for a file that cannot be read.
pub fn summary(home: &Home, path: &Path) -> Option<Summary> {
    let envelope = GameFile::read(home, path).ok()?.envelope().ok()?;
    if let Some(envelope) = &envelope
        && let Some([white, black]) = envelope.players().cloned()
    {
        return live_summary(envelope, ByColor { white, black });
    }
    let mut record = None;
    let side = envelope.as_ref().and_then(|envelope| load_seen(home).ok()?.side_in(envelope));
    if let Some(envelope) = envelope.filter(|envelope| envelope.turn().is_none()) {
        record = record_of(KriegspielFile::open(&envelope, Color::White, "").ok()?.record(), None);
    }
    let (is_finished, mut record) = (record.is_some(), record.unwrap_or_default());
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    record.set_tag("Event", &format!("Kriegspiel: {name}"));
    Some(Summary { record, side: side.unwrap_or(Color::White), is_finished })
}

fn live_summary(envelope: &Envelope, names: ByColor<String>) -> Option<Summary> {
    let end = OurEnd::restore(&StoredGame::read(envelope).ok()?.end)?;
    if let Some(record) = end.finished().and_then(|game| record_of(game, Some(&names))) {
        return Some(Summary { record, side: end.side(), is_finished: true });
    }
    let mut record = GameRecord { result: end.view().outcome.into(), ..GameRecord::default() };
    for (tag, value) in [("Event", "Kriegspiel"), ("White", &names.white), ("Black", &names.black)]
    {
        record.set_tag(tag, value);
    }
    Some(Summary { record, side: end.side(), is_finished: false })
}
