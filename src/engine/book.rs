//! An opening book gives moves without a search. A move is found by position, so lines may
//! transpose into each other.

use shakmaty::{Chess, Position as _};

use super::{
    Analysis, AnalysisRequest, BestMove, Control, Engine, EngineFault, MoveRequest, search::key_of,
};
use crate::chess::{Game, Move, Position, WrittenMove};

const OPENINGS: &str = include_str!("openings.txt");

/// A move stands in it once for each line that plays it, which makes it that much more likely.
#[derive(Clone, Debug, Default)]
pub struct Book {
    sorted: Vec<(u64, Move)>,
}

impl Book {
    pub fn built_in() -> Self {
        Self::built_in_lines().map(|moves| (Position::default(), moves)).collect()
    }

    /// Returns the moves of each built-in line, from the initial position.
    pub fn built_in_lines() -> impl Iterator<Item = Vec<Move>> {
        OPENINGS.lines().filter_map(|line| read_moves(line.split_once(':')?.1))
    }

    pub fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }

    /// Gives no move once a position comes again, or a book that goes in a circle would draw the game.
    pub fn choose(&self, game: &Game, seed: u64) -> Option<Move> {
        let position = game.position();
        if (0..game.plies().len()).any(|plies| game.position_after(plies).repeats(position)) {
            return None;
        }
        let key = key_of(position.rules().ok()?);
        let from_key = &self.sorted[self.sorted.partition_point(|entry| entry.0 < key)..];
        let entries = &from_key[..from_key.partition_point(|entry| entry.0 == key)];
        let (_, mv) = fastrand::Rng::with_seed(seed ^ key).choice(entries)?;
        position.legal_move(*mv).map(Move::from)
    }
}

/// A book is made from lines of play with their start positions. Each is taken as far as it is legal.
impl FromIterator<(Position, Vec<Move>)> for Book {
    fn from_iter<I: IntoIterator<Item = (Position, Vec<Move>)>>(lines: I) -> Self {
        let mut sorted = Vec::new();
        for (start, moves) in lines {
            let Ok(mut chess) = start.rules().cloned() else { continue };
            for mv in moves {
                let Some(legal) = find_legal(&chess, mv) else { break };
                sorted.push((key_of(&chess), mv));
                chess.play_unchecked(legal);
            }
        }
        sorted.sort_by_key(|entry| entry.0);
        Self { sorted }
    }
}

/// Finds the move without generating every move, since a book may have millions.
fn find_legal(chess: &Chess, Move { from, to, promotion }: Move) -> Option<shakmaty::Move> {
    let (from_file, from_rank) = (Some(from.file()), Some(from.rank()));
    WrittenMove::Normal { role: None, from_file, from_rank, to, promotion }.find_legal(chess).ok()
}

fn read_moves(text: &str) -> Option<Vec<Move>> {
    let mut chess = Chess::default();
    let read = |word: &str| {
        let legal = WrittenMove::parse(word.as_bytes())?.find_legal(&chess).ok()?;
        chess.play_unchecked(legal);
        Some(legal.into())
    };
    text.split_whitespace().map(read).collect()
}

/// This engine is asked only where the book has no move.
pub struct WithBook<T> {
    book: Book,
    engine: T,
}

impl<T> WithBook<T> {
    pub fn new(book: Book, engine: T) -> Self {
        Self { book, engine }
    }
}

impl<T: Engine> Engine for WithBook<T> {
    fn name(&self) -> String {
        self.engine.name()
    }

    fn best_move(
        &mut self,
        game: &Game,
        request: MoveRequest,
        control: &dyn Control,
    ) -> Result<BestMove, EngineFault> {
        match self.book.choose(game, request.seed) {
            Some(mv) => Ok(BestMove { mv, score: None }),
            None => self.engine.best_move(game, request, control),
        }
    }

    fn analyse(
        &mut self,
        game: &Game,
        request: &AnalysisRequest,
        control: &dyn Control,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineFault> {
        self.engine.analyse(game, request, control, report)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_line_is_legal() {
        for line in OPENINGS.lines() {
            assert!(
                line.split_once(':').and_then(|(_, text)| read_moves(text)).is_some(),
                "{line}"
            );
        }
    }
}
