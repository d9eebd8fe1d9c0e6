//! A record's main line: the moves that were played, without the variations.

use shakmaty::Setup;

use super::{GameRecord, Item, MoveNumber, pgn};
use crate::chess::{Game, Move, Position};

/// A position of the main line, with the move that led to it and what is said about that.
#[derive(Clone, Debug)]
pub struct Scene {
    pub position: Position,
    /// `None` at the start, and after a pass.
    pub mv: Option<Move>,
    /// Empty at the start.
    pub name: String,
    pub illegal: bool,
    /// Comments and variations.
    pub notes: String,
}

impl Item {
    pub(super) fn is_move(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::Unchecked { .. })
    }

    pub(super) fn name(&self) -> Option<String> {
        match self {
            Self::Move { name, .. } => Some(name.to_string()),
            Self::Unchecked { name, .. } => Some(name.to_string()),
            _ => None,
        }
    }

    pub(super) fn mv(&self) -> Option<Move> {
        match self {
            Self::Move { mv, .. } | Self::Unchecked { mv, .. } => *mv,
            _ => None,
        }
    }
}

impl GameRecord {
    /// Each item that is in no variation, with its index.
    pub(super) fn main_line(&self) -> impl Iterator<Item = (usize, &Item)> {
        let mut depth = 0_usize;
        self.items.iter().enumerate().filter(move |(_, item)| {
            depth += usize::from(**item == Item::VariationStart);
            let outside = depth == 0;
            depth = depth.saturating_sub(usize::from(**item == Item::VariationEnd));
            outside
        })
    }

    fn played(&self) -> impl Iterator<Item = (usize, &Item)> {
        self.main_line().filter(|(_, item)| item.is_move())
    }

    pub fn move_names(&self) -> impl Iterator<Item = String> {
        self.played().filter_map(|(_, item)| item.name())
    }

    /// The main line as far as it is legal.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.played().map_while(|(_, item)| item.mv().filter(|_| matches!(item, Item::Move { .. })))
    }

    /// The main line, illegal moves too, up to any pass.
    pub fn to_game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        let _unmovable = (self.played().map_while(|(_, item)| item.mv()))
            .try_for_each(|mv| game.play(mv).map(drop));
        game
    }

    pub fn final_position(&self) -> Position {
        self.played().fold(self.start.clone(), |position, (_, item)| after(&position, item.mv()))
    }
}

/// The start, and then one scene for each move.
pub fn scenes(record: &GameRecord) -> Vec<Scene> {
    let position = record.start.clone();
    let mut scene =
        Scene { position, mv: None, name: String::new(), illegal: false, notes: String::new() };
    let mut scenes = Vec::new();
    let mut notes_from = 0;
    let moves = record.played().map(|(index, item)| (index, Some(item)));
    for (index, item) in moves.chain([(record.items.len(), None)]) {
        let mut notes = &record.items[notes_from..index];
        if let [Item::Nag(judgement @ 1..=6), rest @ ..] = notes {
            scene.name += pgn::symbol_of(*judgement).unwrap_or_default();
            notes = rest;
        }
        scene.notes = pgn::as_prose(notes, MoveNumber::of(&scene.position));
        notes_from = index + 1;
        let Some(item) = item else { break };
        let (mv, name) = (item.mv(), item.name().unwrap_or_default());
        let illegal = matches!(item, Item::Unchecked { illegal: true, .. });
        let position = after(&scene.position, mv);
        let next = Scene { position, mv, name, illegal, notes: String::new() };
        scenes.push(std::mem::replace(&mut scene, next));
    }
    scenes.push(scene);
    scenes
}

/// Without a move that can be made, only the turn passes.
fn after(position: &Position, mv: Option<Move>) -> Position {
    mv.and_then(|mv| position.after(mv).ok()).unwrap_or_else(|| position.passed())
}

impl Position {
    /// The same board with the other side to move.
    pub(super) fn passed(&self) -> Self {
        let old = self.setup().clone();
        let fullmoves = old.fullmoves.saturating_add(old.turn.fold_wb(0, 1));
        Self::from_setup(Setup { turn: !old.turn, ep_square: None, fullmoves, ..old })
    }
}
