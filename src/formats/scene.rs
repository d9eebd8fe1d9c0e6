//! A record's main line, position by position.

use super::{GameRecord, Item, MoveNumber, pgn};
use crate::chess::{Move, Position};

/// A scene is a position of the main line, with the move that led to it and its notes.
#[derive(Clone, Debug)]
pub struct Scene {
    pub position: Position,
    /// There is no move at the start, or after a pass.
    pub mv: Option<Move>,
    pub name: String,
    pub illegal: bool,
    /// The notes are the comments and variations.
    pub notes: String,
}

/// Returns the start, and then one scene for each move.
pub fn scenes(record: &GameRecord) -> Vec<Scene> {
    let position = record.start.clone();
    let mut scene =
        Scene { position, mv: None, name: String::new(), illegal: false, notes: String::new() };
    let mut scenes = Vec::new();
    let mut notes_from = 0;
    for (index, item) in record.main_line().filter(|(_, item)| item.is_move()) {
        add_notes(&mut scene, &record.items[notes_from..index]);
        notes_from = index + 1;
        let next = Scene {
            position: item.played_in(&scene.position),
            mv: item.mv(),
            name: item.name().unwrap_or_default(),
            illegal: matches!(item, Item::Unchecked { illegal: true, .. }),
            notes: String::new(),
        };
        scenes.push(std::mem::replace(&mut scene, next));
    }
    add_notes(&mut scene, &record.items[notes_from..]);
    scenes.push(scene);
    scenes
}

fn add_notes(scene: &mut Scene, mut notes: &[Item]) {
    if let [Item::Nag(judgement @ 1..=6), rest @ ..] = notes {
        scene.name += pgn::symbol_of(*judgement).unwrap_or_default();
        notes = rest;
    }
    scene.notes = pgn::as_prose(notes, MoveNumber::of(&scene.position));
}
