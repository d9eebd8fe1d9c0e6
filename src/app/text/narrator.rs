//! This module tells one reader of a game's moves, and answers their questions, in the way that
//! they like.

use super::{
    reply::Reply,
    reports, spoken,
    view::{GameView, Standing},
    vocabulary::Query,
};
use crate::{chess::Move, formats::MoveNumber};

#[derive(Debug, Default)]
pub struct Narrator {
    is_flipped: bool,
    speaks_in_words: bool,
    /// The reader knows of these moves.
    told: Vec<Move>,
}

impl Narrator {
    pub fn speaks_in_words(&self) -> bool {
        self.speaks_in_words
    }

    /// Turns the board as the reader wants it.
    pub fn oriented<'a>(&self, view: GameView<'a>) -> GameView<'a> {
        GameView { bottom: view.bottom ^ self.is_flipped, ..view }
    }

    /// Turns to another game, and says how it stands.
    pub fn begin(&mut self, view: &GameView) -> Vec<Reply> {
        self.is_flipped = false;
        self.told = view.game.moves().collect();
        let last = self.told.len().checked_sub(1).map(|ply| self.sentence(view, ply) + " ");
        vec![Reply::Caption(last.unwrap_or_default() + &view.status())]
    }

    /// Announces the moves that have been made since the last call.
    pub fn follow(&mut self, view: &GameView) -> Vec<Reply> {
        let plies = view.game.plies();
        let known = view.game.moves().zip(&self.told).take_while(|(mv, told)| mv == *told).count();
        self.told.truncate(known);
        let mut replies = Vec::new();
        for (index, ply) in plies.iter().enumerate().skip(known) {
            self.told.push(ply.mv);
            let mut text = self.sentence(view, index);
            if index + 1 == plies.len() && view.standing == Standing::ReadersMove {
                text += " Your move.";
            }
            replies.push(Reply::Caption(text));
        }
        replies
    }

    pub fn answer(&mut self, query: Query, view: Option<&GameView>) -> Vec<Reply> {
        let lines = match (query, view) {
            (Query::Words(wanted), _) => {
                self.speaks_in_words = wanted.unwrap_or(!self.speaks_in_words);
                let how = if self.speaks_in_words { "words" } else { "notation" };
                vec![format!("Moves are now given in {how}.")]
            }
            (_, None) => vec!["No game is on the board.".to_owned()],
            (Query::Board | Query::Flip, Some(view)) => {
                self.is_flipped ^= query == Query::Flip;
                return vec![Reply::Board, Reply::Caption(view.status())];
            }
            (Query::Moves | Query::Last, Some(view)) if view.game.plies().is_empty() => {
                vec!["No move has been made.".to_owned()]
            }
            (Query::Moves, Some(view)) if self.speaks_in_words => {
                view.move_pairs(|ply| self.name(view, ply), ", ")
            }
            (Query::Moves, Some(view)) => {
                vec![view.move_pairs(|ply| self.name(view, ply), " ").join(" ")]
            }
            (Query::Last, Some(view)) => vec![self.sentence(view, view.game.plies().len() - 1)],
            (Query::Clock, Some(view)) => vec![reports::clocks(view)],
            (Query::Pieces(selection), Some(view)) => reports::pieces(view, selection),
            (Query::Fen, Some(view)) => vec![view.game.position().fen()],
            (Query::Pgn, Some(view)) => return Reply::lines(&reports::pgn(view)).collect(),
        };
        lines.into_iter().map(Reply::Line).collect()
    }

    fn name(&self, view: &GameView, ply: usize) -> String {
        let name = &view.game.plies()[ply].name;
        if self.speaks_in_words { spoken::say(name) } else { name.clone() }
    }

    fn sentence(&self, view: &GameView, ply: usize) -> String {
        let before = view.game.position_after(ply);
        let (mover, name) = (&view.names[before.turn()], self.name(view, ply));
        let check = match view.game.plies()[ply].name.chars().last() {
            Some('+') => ", check",
            Some('#') => ", mate",
            _ => "",
        };
        if self.speaks_in_words {
            format!("{mover}: {name}{check}.")
        } else {
            format!("{mover} plays {} {name}{check}.", MoveNumber::of(before))
        }
    }
}
