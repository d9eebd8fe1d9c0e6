//! A view is a game as one reader sees it.

use std::time::Duration;

use crate::{
    chess::{ByColor, Color, Game, Outcome, Square, color_name},
    formats::MoveNumber,
    play::{Clocks, GameState},
};

#[derive(Clone, Debug)]
pub struct GameView<'a> {
    pub game: &'a Game,
    pub names: ByColor<String>,
    /// This side is at the bottom of the board.
    pub bottom: Color,
    pub clocks: Option<Clocks>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    ReadersMove,
    OthersMove,
    Adjourned,
    /// A game that was left or aborted has no outcome.
    Over(Option<Outcome>),
}

impl<'a> GameView<'a> {
    /// The reader plays `side`. One who watches, or who plays both sides, has none.
    pub fn of(game: &'a GameState, side: Option<Color>, now: Duration) -> Self {
        let standing = if game.is_over() {
            Standing::Over(game.outcome())
        } else if game.is_adjourned() {
            Standing::Adjourned
        } else if side == Some(game.turn()) {
            Standing::ReadersMove
        } else {
            Standing::OthersMove
        };
        Self {
            game: game.game(),
            names: game.names().clone(),
            bottom: side.unwrap_or(Color::White),
            clocks: game.clocks(now),
            standing,
        }
    }

    /// Shows moves that nobody is playing now.
    pub fn of_moves(game: &'a Game) -> Self {
        let names = ByColor::new_with(|side| color_name(side).to_owned());
        let standing = match game.position().outcome() {
            Some(outcome) => Standing::Over(Some(outcome)),
            None => Standing::OthersMove,
        };
        Self { game, names, bottom: Color::White, clocks: None, standing }
    }

    /// Says in a sentence or two how the game stands.
    pub fn status(&self) -> String {
        let position = self.game.position();
        let check = if position.checked_king().is_some() { "Check. " } else { "" };
        match self.standing {
            Standing::ReadersMove => format!("{check}Your move."),
            Standing::OthersMove => format!("{check}{} to move.", color_name(position.turn())),
            Standing::Adjourned => "The game is adjourned.".to_owned(),
            Standing::Over(Some(outcome)) => format!("{outcome}."),
            Standing::Over(None) => "The game is over.".to_owned(),
        }
    }

    /// Returns the square in this row and column of the board, counted from the top left.
    pub fn square_at(&self, row: usize, column: usize) -> Square {
        let square = Square::ALL[(7 - row) * 8 + column];
        if self.bottom == Color::White { square } else { square.rotate_180() }
    }

    /// Returns a line for each move number, such as `12. Nf3 Nc6`.
    pub fn move_pairs(&self, name_of_ply: impl Fn(usize) -> String, joint: &str) -> Vec<String> {
        let mut pairs: Vec<String> = Vec::new();
        for ply in 0..self.game.plies().len() {
            let before = self.game.position_after(ply);
            match pairs.last_mut() {
                Some(pair) if before.turn() == Color::Black => {
                    *pair += &format!("{joint}{}", name_of_ply(ply));
                }
                _ => pairs.push(format!("{} {}", MoveNumber::of(before), name_of_ply(ply))),
            }
        }
        pairs
    }
}

/// Shows a clock's reading. It is rounded up, so that `0:00` means that the flag has fallen.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}
