//! This module writes the board in plain lines. A star marks Black's pieces, so that it can be read
//! in capitals.

use super::view::GameView;
use crate::chess::{Board, Color};

pub fn lines(view: &GameView) -> Vec<String> {
    lines_with_guesses(view, &Board::empty())
}

/// A question mark stands before each piece that a Kriegspiel player has guessed.
pub fn lines_with_guesses(view: &GameView, guesses: &Board) -> Vec<String> {
    let mut lines = Vec::new();
    for row in 0..8 {
        let mut line = view.square_at(row, 0).rank().to_string();
        for column in 0..8 {
            let square = view.square_at(row, column);
            line.extend(match view.game.position().board().piece_at(square) {
                Some(piece) if piece.color == Color::White => [' ', ' ', piece.role.upper_char()],
                Some(piece) => [' ', '*', piece.role.upper_char()],
                None if let Some(role) = guesses.role_at(square) => [' ', '?', role.upper_char()],
                None if square.is_dark() => [' ', ' ', '-'],
                None => [' ', ' ', '.'],
            });
        }
        lines.push(line);
    }
    let mut files = " ".to_owned();
    for column in 0..8 {
        files += &format!("  {}", view.square_at(0, column).file());
    }
    lines.push(files);
    lines
}
