//! A premove is made while the opponent thinks, and is played as soon as they have moved.

use std::time::Duration;

use crate::{
    chess::{Illegal, Legality, Move, Position},
    play::{Action, GameKey, Games, Seat},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PremoveError {
    /// It is the user's turn, or no game allows a premove.
    NotNow,
    /// No reply of the opponent's could make this move legal.
    Never { move_name: String, reason: Illegal },
}

/// The opponent's move has made the premove illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DroppedPremove {
    pub move_name: String,
    pub reason: Illegal,
}

pub(super) enum PremoveEvent {
    Played,
    Dropped(DroppedPremove),
}

struct Waiting {
    mv: Move,
    game: GameKey,
    /// The game had this many plies when the premove was made.
    plies: usize,
}

#[derive(Default)]
pub(super) struct Premove(Option<Waiting>);

/// Returns the board with the user to move, while a person here waits for the other side's move.
pub fn position_for(games: &Games) -> Option<Position> {
    let (seats, position) = (games.seats()?, games.game().position());
    let waits = seats[position.turn()] != Seat::Person && seats[!position.turn()] == Seat::Person;
    (waits && games.phase().in_game()).then(|| position.passed())
}

/// Returns what rules a move out whatever the opponent does. `position` has the user to move.
pub fn obstacle(mv: Move, position: &Position) -> Option<Illegal> {
    let mut alone = position.setup().clone();
    for square in position.board().occupied() {
        let is_rook_at_home = position.setup().castling_rights.contains(square);
        if square != mv.from && (square == mv.to || !is_rook_at_home) {
            alone.board.discard_piece_at(square);
        }
    }
    // A pawn may find something to capture by then.
    Position::from_setup(alone).obstacle(mv).filter(|reason| *reason != Illegal::NothingToCapture)
}

impl Premove {
    pub fn get(&self) -> Option<Move> {
        self.0.as_ref().map(|waiting| waiting.mv)
    }

    /// Replaces any other premove. A promotion without a piece is to a queen.
    pub fn set(&mut self, mv: Move, games: &Games) -> Result<(), PremoveError> {
        let (Some(position), Some(game)) = (position_for(games), games.shown()) else {
            return Err(PremoveError::NotNow);
        };
        if let Some(reason) = obstacle(mv, &position) {
            return Err(PremoveError::Never { move_name: position.name_of(mv), reason });
        }
        let mv = position.complete(mv);
        log::debug!("premove: {mv} waits");
        self.0 = Some(Waiting { mv, game: game.key().clone(), plies: game.plies() });
        Ok(())
    }

    pub fn cancel(&mut self) {
        if let Some(waiting) = self.0.take() {
            log::debug!("premove: {} is cancelled", waiting.mv);
        }
    }

    /// Plays or drops the premove if the game has moved on.
    pub fn advance(&mut self, games: &mut Games, now: Duration) -> Option<PremoveEvent> {
        let waiting = self.0.as_ref()?;
        let mv = waiting.mv;
        let game =
            games.shown().filter(|game| *game.key() == waiting.game && games.phase().in_game());
        if game.is_some_and(|game| game.plies() == waiting.plies) {
            return None;
        }
        // After an illegal move the user may want to reject it, and not to answer it.
        let is_due = game.is_some_and(|game| game.plies() == waiting.plies + 1)
            && !games
                .game()
                .plies()
                .last()
                .is_some_and(|ply| matches!(ply.legality, Legality::Illegal(_)));
        if !is_due {
            self.cancel();
            return None;
        }
        self.0 = None;
        let position = games.game().position();
        let color = position.turn();
        let objection = match position.legality(mv) {
            Legality::Legal => None,
            Legality::Illegal(reason) => Some(reason),
            Legality::Unknown => position.obstacle(mv),
        };
        if let Some(reason) = objection {
            log::debug!("premove: {mv} is dropped");
            let move_name = format!("{}-{}", mv.from, mv.to);
            return Some(PremoveEvent::Dropped(DroppedPremove { move_name, reason }));
        }
        let result = games.act(now, color, Action::Move(mv));
        log::debug!("premove: {mv} is played: {result:?}");
        Some(PremoveEvent::Played)
    }
}
