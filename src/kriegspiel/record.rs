//! One game: all that the players did, and all that the referee said.

use std::{fmt, str::FromStr};

use super::{Answer, Call, Heard, Referee, Rules, calls::dashed};
use crate::chess::{
    Board, ByColor, Color, Ending, Game, Move, NotationError, Outcome, Role, Square,
};

/// What the player to move can do. Reads and displays as one word, as the file stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Try(Move),
    AskAny,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    Resign,
    /// Goes on from a copy that lacks something seen on this machine.
    UseOlderCopy,
}

const WORDS: [(Act, &str); 6] = [
    (Act::AskAny, "any"),
    (Act::OfferDraw, "offer"),
    (Act::AcceptDraw, "accept"),
    (Act::DeclineDraw, "decline"),
    (Act::Resign, "resign"),
    (Act::UseOlderCopy, "older"),
];

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Try(mv) => mv.fmt(f),
            _ => WORDS.iter().filter(|(act, _)| act == self).try_for_each(|(_, word)| word.fmt(f)),
        }
    }
}

impl FromStr for Act {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let named = WORDS.iter().find(|(_, word)| *word == text);
        named
            .map_or_else(|| text.parse().map(Self::Try), |(act, _)| Ok(*act))
            .map_err(|_| NotationError::NotAMove)
    }
}

/// Why nothing was recorded. None depends on anything hidden from the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The game is over.")]
    GameOver,
    #[error("You have no piece on {0}.")]
    NoPiece(Square),
    #[error("You have done that already in this turn.")]
    Repeated,
    #[error("Under wild16 rules the referee calls the pawn tries unasked.")]
    AnyIsBerkeley,
    #[error("No draw is on offer.")]
    NoOffer,
    #[error("A guess needs an empty square, and your own piece is on {0}.")]
    Occupied(Square),
}

#[derive(Clone, Debug)]
pub struct Record {
    rules: Rules,
    referee: Referee,
    pub(super) game: Game,
    /// Each act, and its call in full.
    pub(super) entries: Vec<(Act, Heard)>,
    /// Where each player thinks that the other's pieces are.
    pub(super) guesses: ByColor<Board>,
    outcome: Option<Outcome>,
}

impl Record {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            referee: Referee::new(rules),
            game: Game::default(),
            entries: Vec::new(),
            guesses: ByColor::new_with(|_| Board::empty()),
            outcome: None,
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    /// The turn counter: how many moves both sides have made.
    pub fn plies(&self) -> usize {
        self.game.plies().len()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Does it for the player to move.
    pub fn act(&mut self, act: Act) -> Result<(), Refusal> {
        let (by, ply) = (self.turn(), self.plies());
        let this_turn = self.entries.iter().rev().take_while(|(_, heard)| heard.ply == ply);
        let repeats = this_turn.into_iter().any(|(earlier, _)| *earlier == act);
        let call = match act {
            _ if self.outcome.is_some() => return Err(Refusal::GameOver),
            Act::UseOlderCopy => Call::UsesOlderCopy,
            _ if repeats => return Err(Refusal::Repeated),
            Act::Try(mv) => self.try_move(mv)?,
            Act::AskAny if self.rules != Rules::Berkeley => return Err(Refusal::AnyIsBerkeley),
            Act::AskAny => Call::Any(self.referee.ask_any()),
            Act::OfferDraw => Call::OffersDraw,
            Act::AcceptDraw | Act::DeclineDraw if !self.draw_is_offered() => {
                return Err(Refusal::NoOffer);
            }
            Act::AcceptDraw => Call::AcceptsDraw,
            Act::DeclineDraw => Call::DeclinesDraw,
            Act::Resign => Call::Resigns,
        };
        self.outcome = match &call {
            Call::Moved(_, announcement) => announcement.end,
            Call::AcceptsDraw => Some(Outcome::draw(Ending::Agreement)),
            Call::Resigns => Some(Outcome::win(!by, Ending::Resignation)),
            _ => None,
        };
        self.entries.push((act, Heard { by, ply, call }));
        Ok(())
    }

    fn try_move(&mut self, mv: Move) -> Result<Call, Refusal> {
        let mover = self.turn();
        let no_piece = Refusal::NoPiece(mv.from);
        if self.game.position().board().color_at(mv.from) != Some(mover) {
            return Err(no_piece);
        }
        Ok(match self.referee.try_move(mv) {
            Answer::No => Call::No(Some(mv)),
            Answer::Impossible(why) => Call::Impossible(mv, why),
            Answer::Moved(announcement) => {
                let made = self.game.play(mv).map_err(|_| no_piece)?;
                for square in made.after.board().by_color(mover) {
                    self.guesses[mover].discard_piece_at(square);
                }
                Call::Moved(Some(made.mv), announcement)
            }
        })
    }

    /// An offer goes with the offerer's move, and stands until it is answered or the other moves.
    pub(super) fn draw_is_offered(&self) -> bool {
        let (mover, ply) = (self.turn(), self.plies());
        let recent = self.entries.iter().rev().take_while(|(_, heard)| heard.ply + 1 >= ply);
        let latest = recent.into_iter().find_map(|(act, heard)| match act {
            Act::OfferDraw if heard.by != mover => Some(true),
            Act::DeclineDraw if heard.by == mover => Some(false),
            _ => None,
        });
        self.outcome.is_none() && latest == Some(true)
    }

    /// Places an imagined enemy piece for that player's eyes, or with `None` removes one.
    pub fn guess(&mut self, by: Color, square: Square, role: Option<Role>) -> Result<(), Refusal> {
        if self.game.position().board().color_at(square) == Some(by) {
            return Err(Refusal::Occupied(square));
        }
        match role {
            Some(role) => self.guesses[by].set_piece_at(square, role.of(!by)),
            None => self.guesses[by].discard_piece_at(square),
        }
        Ok(())
    }

    /// The moves, once the game is over.
    pub fn finished_game(&self) -> Option<&Game> {
        self.outcome.map(|_| &self.game)
    }

    /// What else happened in that turn of a finished game, as a comment for its score sheet.
    pub fn comment(&self, ply: usize) -> Option<String> {
        self.outcome?;
        let turn = self.entries.iter().map(|(_, heard)| heard).filter(|heard| heard.ply == ply);
        let (mut failed, mut rest) = (Vec::new(), Vec::new());
        for heard in turn {
            match heard.call {
                Call::No(Some(mv)) | Call::Impossible(mv, _) => failed.push(dashed(mv)),
                Call::Moved(..) => {}
                _ => rest.push(heard.to_string()),
            }
        }
        let tried = (!failed.is_empty()).then(|| format!("Failed tries: {}.", failed.join(", ")));
        let sentences: Vec<_> = tried.into_iter().chain(rest).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
