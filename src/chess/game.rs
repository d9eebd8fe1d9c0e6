//! A game is a start position and the moves as played.

use std::sync::Arc;

use shakmaty::{ByColor, ByRole};

use super::{Color, Ending, Legality, Move, Outcome, Position, Unmovable};

/// The fifty-move rule counts this many moves of either side.
const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;
/// No position comes five times in fewer plies.
const SHORTEST_FIVEFOLD: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    pub mv: Move,
    /// The name is as `Position::name_of` gives it.
    pub name: String,
    pub legality: Legality,
    pub after: Position,
    so_far: SoFar,
}

/// This sums up a game as far as one ply, so that nothing need go through all of a long one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct SoFar {
    /// These are the pieces that each side has taken.
    captured: ByColor<ByRole<usize>>,
    has_left_the_rules: bool,
}

/// Every save copies a game and compares it with the last one, so copies share their plies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    start: Position,
    plies: Arc<Vec<Arc<Ply>>>,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { start, plies: Arc::default() }
    }

    pub fn from_moves(
        start: Position,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, Unmovable> {
        let mut game = Self::new(start);
        for mv in moves {
            game.play(mv)?;
        }
        Ok(game)
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn position(&self) -> &Position {
        self.position_after(self.plies.len())
    }

    /// Returns the position after that many plies, or the last one if the game is shorter.
    pub fn position_after(&self, plies: usize) -> &Position {
        self.plies[..plies.min(self.plies.len())].last().map_or(&self.start, |ply| &ply.after)
    }

    pub fn plies(&self) -> &[Arc<Ply>] {
        &self.plies
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.plies.iter().map(|ply| ply.mv)
    }

    /// Returns the pieces that `captor` has taken in the game's first `plies`.
    pub fn captured_by(&self, captor: Color, plies: usize) -> ByRole<usize> {
        self.so_far(plies).captured[captor]
    }

    /// Returns how many plies the two games have in common from their start.
    pub fn plies_shared_with(&self, other: &Self) -> usize {
        self.plies.iter().zip(other.plies()).take_while(|(ours, theirs)| ours == theirs).count()
    }

    /// Plays the move, legal or not, and records which it was.
    pub fn play(&mut self, mv: Move) -> Result<&Ply, Unmovable> {
        let before = self.position();
        let (after, legality) = (before.after(mv)?, before.legality(mv));
        let (mover, mut so_far) = (before.turn(), self.so_far(self.plies.len()));
        let lost = before.board().by_color(!mover) & !after.board().by_color(!mover);
        for role in lost.into_iter().filter_map(|square| before.board().role_at(square)) {
            so_far.captured[mover][role] += 1;
        }
        so_far.has_left_the_rules |= legality != Legality::Legal;
        let ply =
            Ply { mv: before.complete(mv), name: before.name_of(mv), legality, after, so_far };
        Ok(Arc::make_mut(&mut self.plies).push_mut(Arc::new(ply)))
    }

    /// Takes back every ply after the first `plies`.
    pub fn truncate(&mut self, plies: usize) {
        Arc::make_mut(&mut self.plies).truncate(plies);
    }

    /// Returns the draw that may be claimed in the present position (FIDE Laws 9.2 and 9.3).
    pub fn claimable_draw(&self) -> Option<Outcome> {
        claimable_draw(self.position(), self.occurrences(self.position()))
    }

    /// Returns the draw that may be claimed with this move, which must be legal (9.2.1.1 and 9.3.1).
    pub fn claimable_draw_with(&self, mv: Move) -> Option<Outcome> {
        let after = self.position_after_legal(mv)?;
        claimable_draw(&after, self.occurrences(&after) + 1)
    }

    /// Returns the draw that needs no claim: a fivefold repetition, or 75 moves (9.6).
    pub fn automatic_draw(&self) -> Option<Outcome> {
        automatic_draw(self.position(), || self.occurrences(self.position()))
    }

    /// Returns the draw that this legal move would bring about with no claim.
    pub fn automatic_draw_with(&self, mv: Move) -> Option<Outcome> {
        let after = self.position_after_legal(mv)?;
        automatic_draw(&after, || self.occurrences(&after) + 1)
    }

    /// Returns the result when `loser` resigns or runs out of time. It is a draw if the other side
    /// has no material to mate with (5.1.2 and 6.9).
    pub fn forfeit(&self, loser: Color, ending: Ending) -> Outcome {
        if self.position().can_mate(!loser) {
            Outcome::win(!loser, ending)
        } else {
            Outcome::draw(ending)
        }
    }

    fn so_far(&self, plies: usize) -> SoFar {
        self.plies[..plies.min(self.plies.len())]
            .last()
            .map_or_else(SoFar::default, |ply| ply.so_far)
    }

    /// `position` is the present one, or follows from it by a legal move.
    fn occurrences(&self, position: &Position) -> usize {
        let last = self.plies.len();
        // Only an illegal move can undo a pawn's.
        let first = if self.so_far(last).has_left_the_rules {
            0
        } else {
            last.saturating_sub(position.setup().halfmoves as usize)
        };
        let positions = (first..=last).map(|plies| self.position_after(plies));
        positions.filter(|earlier| earlier.repeats(position)).count()
    }

    fn position_after_legal(&self, mv: Move) -> Option<Position> {
        if self.position().legality(mv) != Legality::Legal {
            return None;
        }
        self.position().after(mv).ok()
    }
}

fn claimable_draw(position: &Position, occurrences: usize) -> Option<Outcome> {
    if occurrences >= 3 {
        Some(Outcome::draw(Ending::Repetition))
    } else if position.setup().halfmoves >= FIFTY_MOVES {
        Some(Outcome::draw(Ending::FiftyMoves))
    } else {
        None
    }
}

fn automatic_draw(position: &Position, occurrences: impl FnOnce() -> usize) -> Option<Outcome> {
    let quiet_plies = position.setup().halfmoves;
    if quiet_plies >= SHORTEST_FIVEFOLD && occurrences() >= 5 {
        Some(Outcome::draw(Ending::FivefoldRepetition))
    } else if quiet_plies >= SEVENTY_FIVE_MOVES && position.outcome().is_none() {
        // A mate with the seventy-fifth move comes first.
        Some(Outcome::draw(Ending::SeventyFiveMoves))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(moves: &str) -> Game {
        let moves = moves.split_whitespace().map(|mv| mv.parse().unwrap());
        Game::from_moves(Position::default(), moves).unwrap()
    }

    #[test]
    fn repetitions_count_from_the_position_just_after_a_pawns_move() {
        let game = game("e2e3 e7e6 g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
        assert_eq!(game.claimable_draw(), None);
        let claim = game.claimable_draw_with("f6g8".parse().unwrap());
        assert_eq!(claim, Some(Outcome::draw(Ending::Repetition)));
    }

    #[test]
    fn repetitions_count_across_pawns_that_went_back_illegally() {
        let game = game("e2e3 e7e6 e3e2 e6e7 e2e3 e7e6 e3e2 e6e7 e2e3 e7e6");
        assert_eq!(game.claimable_draw(), Some(Outcome::draw(Ending::Repetition)));
    }
}
