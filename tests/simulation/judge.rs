//! Watches what both ends store and show, and knows what the players really did.

use std::collections::{HashMap, HashSet};

use cchess::internals::{
    chess::{Board, Game, Move},
    play::Snapshot,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// The boards or the results differ, or a move was made that nobody played.
    Diverged,
    /// A move was acknowledged before it was stored, or vanished with nobody's consent.
    LostMove,
    /// Nothing happened on either board for two hours.
    Stalled,
}

type History = Vec<Move>;

#[derive(Default)]
pub struct Judge {
    /// Every move that a player has made, with the board that they made it on.
    played: HashSet<(Board, Move)>,
    stored: [HashSet<History>; 2],
    latest: HashMap<String, History>,
    takebacks: usize,
    shortened: [usize; 2],
}

impl Judge {
    /// Notes the game's moves from that ply on.
    pub fn note_played(&mut self, game: &Game, from: usize) {
        self.played.extend(moves_on_boards(game, from));
    }

    pub fn note_takeback(&mut self) {
        self.takebacks += 1;
    }

    /// Says whether the board has changed.
    pub fn see_save(&mut self, end: usize, snapshot: &Snapshot) -> Result<bool, Fault> {
        if !snapshot.is_checked() {
            return Ok(false);
        }
        let history: History = snapshot.game.moves().collect();
        let before = self.latest.insert(snapshot.id(), history.clone()).unwrap_or_default();
        self.shortened[end] += usize::from(!history.starts_with(&before));
        if !moves_on_boards(&snapshot.game, before.len()).all(|mv| self.played.contains(&mv)) {
            return Err(Fault::Diverged);
        } else if self.shortened[end] > self.takebacks {
            return Err(Fault::LostMove);
        }
        let added = before.len().min(history.len())..=history.len();
        self.stored[end].extend(added.map(|plies| history[..plies].to_vec()));
        Ok(before != history)
    }

    /// An end shows "delivered", so the other must have stored that board.
    pub fn see_delivered(&self, end: usize, game: &Game) -> Result<(), Fault> {
        let stored = self.stored[1 - end].contains(&game.moves().collect::<History>());
        if stored { Ok(()) } else { Err(Fault::LostMove) }
    }
}

fn moves_on_boards(game: &Game, from: usize) -> impl Iterator<Item = (Board, Move)> {
    let moves = game.moves().enumerate().skip(from);
    moves.map(|(ply, mv)| (game.position_after(ply).board().clone(), mv))
}
