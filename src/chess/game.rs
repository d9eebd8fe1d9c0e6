//! A start position and the moves as played.

use super::{Ending, Legality, Move, Outcome, Position, Unmovable};

/// The fifty-move rule, in moves of either side.
const FIFTY_MOVES: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    pub mv: Move,
    /// As `Position::name_of` gives it.
    pub name: String,
    pub legality: Legality,
    pub after: Position,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    start: Position,
    plies: Vec<Ply>,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { start, plies: Vec::new() }
    }

    pub fn from_moves(
        start: Position,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, Unmovable> {
        let mut game = Self::new(start);
        moves.into_iter().try_for_each(|mv| game.play(mv).map(drop))?;
        Ok(game)
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn position(&self) -> &Position {
        self.position_after(self.plies.len())
    }

    /// The position after that many plies, or the last one if the game is shorter.
    pub fn position_after(&self, plies: usize) -> &Position {
        self.plies[..plies.min(self.plies.len())].last().map_or(&self.start, |ply| &ply.after)
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.plies.iter().map(|ply| ply.mv)
    }

    /// Plays the move, legal or not, and records which it was.
    pub fn play(&mut self, mv: Move) -> Result<&Ply, Unmovable> {
        let before = self.position();
        let ply = Ply {
            after: before.after(mv)?,
            mv: before.complete(mv),
            name: before.name_of(mv),
            legality: before.legality(mv),
        };
        Ok(self.plies.push_mut(ply))
    }

    /// Takes back every ply after the first `plies`.
    pub fn truncate(&mut self, plies: usize) {
        self.plies.truncate(plies);
    }

    /// A draw that either player may claim now.
    pub fn claimable_draw(&self) -> Option<Outcome> {
        let now = self.position();
        let positions = (0..=self.plies.len()).map(|plies| self.position_after(plies));
        if positions.filter(|earlier| earlier.repeats(now)).count() >= 3 {
            Some(Outcome::draw(Ending::Repetition))
        } else {
            (now.setup().halfmoves >= FIFTY_MOVES).then_some(Outcome::draw(Ending::FiftyMoves))
        }
    }
}
