//! The engine, from its search to its UCI command, and other engines.

mod analysis;
mod book_files;
#[cfg(unix)]
mod other_engines;
mod play;
#[path = "../support/mod.rs"]
mod support;
mod uci;

use cchess::internals::chess::{Game, Move, Position};

fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn game(fen: &str, played: &str) -> Game {
    Game::from_moves(Position::from_fen(fen).unwrap(), moves(played)).unwrap()
}

fn opening(played: &str) -> Game {
    Game::from_moves(Position::default(), moves(played)).unwrap()
}
