//! An opening book gives moves without a search. A move is found by position, so lines may
//! transpose into each other.

use shakmaty::{Chess, EnPassantMode, Position as _, zobrist::Zobrist64};

use super::{Analysis, AnalysisRequest, BestMove, Control, Engine, EngineFault, MoveRequest};
use crate::chess::{Game, Move, Position, WrittenMove};

const OPENINGS: &str = include_str!("openings.txt");

#[derive(Clone, Copy, Debug)]
pub struct BookMove {
    /// This is the position's key, as Polyglot computes it.
    pub key: u64,
    pub mv: Move,
    /// A move is played in proportion to the sum of its weights.
    pub weight: u16,
}

#[derive(Clone, Debug, Default)]
pub struct Book {
    sorted: Vec<BookMove>,
}

impl Book {
    pub fn new(mut moves: Vec<BookMove>) -> Self {
        moves.retain(|book_move| book_move.weight > 0);
        moves.sort_by_key(|book_move| book_move.key);
        Self { sorted: moves }
    }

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
        let chess = position.rules().ok()?;
        let key = book_key(chess);
        let from_key = &self.sorted[self.sorted.partition_point(|entry| entry.key < key)..];
        let legal_moves = chess.legal_moves();
        // Each legal move gets a stretch of lots, as long as its weight.
        let mut stretches = Vec::new();
        let mut lots = 0;
        for entry in from_key.iter().take_while(|entry| entry.key == key) {
            if let Some(legal) = legal_moves.iter().find(|legal| is_written_as(**legal, entry.mv)) {
                lots += u64::from(entry.weight);
                stretches.push((lots, Move::from(*legal)));
            }
        }
        let lot = fastrand::Rng::with_seed(seed ^ key).u64(..lots.max(1));
        stretches.into_iter().find(|(end, _)| lot < *end).map(|(_, mv)| mv)
    }
}

/// A book is made from lines of play with their start positions. Each is taken as far as it is
/// legal, and adds one to the weight of its moves.
impl FromIterator<(Position, Vec<Move>)> for Book {
    fn from_iter<I: IntoIterator<Item = (Position, Vec<Move>)>>(lines: I) -> Self {
        let mut book_moves = Vec::new();
        for (start, moves) in lines {
            let Ok(mut chess) = start.rules().cloned() else { continue };
            for mv in moves {
                let Some(legal) = find_legal(&chess, mv) else { break };
                book_moves.push(BookMove { key: book_key(&chess), mv, weight: 1 });
                chess.play_unchecked(legal);
            }
        }
        Self::new(book_moves)
    }
}

/// Polyglot counts an en passant square even if the pawn that could take is pinned.
fn book_key(chess: &Chess) -> u64 {
    chess.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

/// A book may write castling as the king's move to its square, or to its rook.
fn is_written_as(legal: shakmaty::Move, written: Move) -> bool {
    let to_rook =
        legal.is_castle() && (legal.from(), legal.to()) == (Some(written.from), written.to);
    to_rook || Move::from(legal) == written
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
