//! The simulation reaches a person's copy of CCHESS through this trait, whatever its version.

use std::time::Duration;

use cchess::internals::{
    chess::Move,
    play::{Action, Phase, Player, QuestionKind, Request},
};

/// A history is a game's ID and its moves so far.
pub type History = (String, Vec<Move>);

/// A program keeps its disk from one run to the next.
pub trait Program {
    fn launch(&mut self, now: Duration, nick: &str, seed: u64);

    /// Takes the server's lines, and gives the bytes for it.
    fn advance(&mut self, now: Duration, lines: Vec<String>) -> Vec<u8>;

    /// Gives the last bytes for the server.
    fn close(&mut self, now: Duration) -> Vec<u8>;

    fn take_news(&mut self) -> Vec<News>;

    /// There is none until it has joined the channel.
    fn phase(&self) -> Option<Phase>;

    /// Returns the kind of the open question, and its words.
    fn question(&self) -> Option<(QuestionKind, String)>;

    fn players(&self) -> Vec<Player>;

    /// Returns how many plies the game on the board has, and its legal moves.
    fn board(&self) -> (usize, Vec<Move>);

    fn answer(&mut self, now: Duration, yes: bool);

    fn say(&mut self, now: Duration, text: &str);

    /// An action that the game does not allow is dropped.
    fn act(&mut self, now: Duration, action: Action);

    /// Says whether it was carried out.
    fn request(&mut self, now: Duration, request: Request) -> bool;

    /// Returns how many games its lobby lists.
    fn listed_games(&self) -> usize {
        0
    }

    fn watched(&self) -> Option<History> {
        None
    }
}

pub enum News {
    Saved(Save),
    /// A game has begun against this nick.
    GameOn(String),
    BoardsDiffer,
    Watching,
}

pub struct Save {
    pub history: History,
    pub opponent: String,
    pub is_our_turn: bool,
    pub is_checked: bool,
    /// A finished game has this, which may say that there is no result.
    pub result: Option<String>,
}
