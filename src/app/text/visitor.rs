//! A visitor is a guest or a door's caller. This module says what their lines mean, and answers
//! them.

use std::time::Duration;

use super::{
    narrator::Narrator,
    reply::Reply,
    view::GameView,
    vocabulary::{self, Query},
};
use crate::{
    app::core::{
        entry::{self, EntryError},
        words::{self, Meaning, Word},
    },
    chess::{Color, NotationError},
    play::{Action, Closed, GameState, Offer, Offers, PlayNotice, Question, Refusal},
};

/// A line for the move prompt asks for this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    /// A move is known to be legal. The game may still forbid the action.
    Act(Action),
    Leave,
    /// The line is plainly talk.
    Talk,
    /// The line is neither a move nor a word, and may be talk.
    Unclear,
    /// The visitor is told this reason.
    Wrong(String),
}

#[derive(Debug)]
pub struct Visitor {
    narrator: Narrator,
    side: Color,
    known: Known,
}

/// The visitor has been told that the game stands so.
#[derive(Clone, Debug, Default)]
struct Known {
    plies: Vec<String>,
    offers: Offers,
    is_adjourned: bool,
    is_over: bool,
}

impl Visitor {
    pub fn new() -> Self {
        Self { narrator: Narrator::default(), side: Color::White, known: Known::default() }
    }

    pub fn side(&self) -> Color {
        self.side
    }

    pub fn view<'a>(&self, game: &'a GameState, now: Duration) -> GameView<'a> {
        self.narrator.oriented(GameView::of(game, Some(self.side), now))
    }

    /// Seats the visitor at a game, and shows it with any offer that stands.
    pub fn sit_down(&mut self, game: &GameState, side: Color, now: Duration) -> Vec<Reply> {
        self.side = side;
        self.known = Known { offers: Offers::default(), ..Known::of(game) };
        let (opponent, clock) = (game.names()[!side].clone(), game.status().clocks);
        let notice =
            PlayNotice::GameOn { color: side, opponent, clock: clock.map(|it| it.control) };
        let mut replies = vec![Reply::line(notice), Reply::Board];
        replies.extend(self.narrator.begin(&self.view(game, now)));
        replies.extend(self.follow(game, now));
        replies
    }

    /// Announces all that has happened since the last call.
    pub fn follow(&mut self, game: &GameState, now: Duration) -> Vec<Reply> {
        let (old, view) =
            (std::mem::replace(&mut self.known, Known::of(game)), self.view(game, now));
        let opponent = || game.names()[!self.side].clone();
        let mut replies = Vec::new();
        let gone = old.plies.get(game.plies()..).unwrap_or_default();
        if let Some(first) = gone.first() {
            replies.push(Reply::line(PlayNotice::TakenBack {
                first: first.clone(),
                plies: gone.len(),
            }));
            replies.push(Reply::Caption(view.status()));
        }
        replies.extend(self.narrator.follow(&view));
        for offer in Offer::ALL {
            match (old.offers.offerer(offer), game.offers().offerer(offer)) {
                (before, after) if before == after || game.is_over() => {}
                (_, Some(offerer)) if offerer == self.side => {
                    replies.push(Reply::line(PlayNotice::WeOffered { to: opponent(), offer }));
                }
                (_, Some(_)) => replies.extend(Question::about_offer(game, offer).map(ask)),
                (Some(offerer), None) if offerer == self.side && gone.is_empty() => {
                    replies.push(Reply::line(PlayNotice::Declined { by: opponent(), offer }));
                }
                (_, None) => {}
            }
        }
        match (old.is_adjourned, game.is_adjourned()) {
            (false, true) => replies.push(Reply::line(PlayNotice::Adjourned)),
            (true, false) => replies.push(Reply::line(PlayNotice::GoesOn)),
            _ => {}
        }
        if game.is_over() && !old.is_over {
            replies.push(match game.status().closed {
                Some(Closed::Aborted) => Reply::line(PlayNotice::Aborted { reason: None }),
                Some(_) => Reply::line(PlayNotice::Exited(opponent())),
                None => Reply::Caption(view.status()),
            });
        }
        replies
    }

    pub fn answer(&mut self, query: Query, game: Option<&GameState>, now: Duration) -> Vec<Reply> {
        let view = game.map(|game| self.view(game, now));
        self.narrator.answer(query, view.as_ref())
    }

    /// Reads a line for the move prompt.
    pub fn wish(&self, line: &str, game: &GameState) -> Wish {
        let position = game.game().position();
        let wrong = |error: EntryError| Wish::Wrong(error.to_string());
        match words::meaning(line, position) {
            Meaning::Word(word) => self.wish_of_word(word, game),
            Meaning::Sentence => Wish::Talk,
            Meaning::Unclear => Wish::Unclear,
            _ if game.is_over() => wrong(EntryError::GameOver(line.to_owned())),
            _ if !game.is_live() => Wish::Wrong(format!("{}.", Refusal::NoGame)),
            _ if game.turn() != self.side => wrong(EntryError::OffTurn(line.to_owned())),
            Meaning::Move(mv) | Meaning::ClaimWith(mv)
                if let Err(reason) = vocabulary::check_move(position, mv) =>
            {
                Wish::Wrong(reason.to_string())
            }
            Meaning::Move(mv) => Wish::Act(Action::Move(mv)),
            Meaning::ClaimWith(mv) => Wish::Act(Action::ClaimDrawWith(mv)),
            Meaning::FailedMove(NotationError::NotAMove) => {
                wrong(EntryError::NotAMove(line.to_owned()))
            }
            Meaning::FailedMove(error) => wrong(EntryError::UnclearMove(line.to_owned(), error)),
        }
    }

    fn wish_of_word(&self, word: Word, game: &GameState) -> Wish {
        let is_theirs = |offer: &Offer| game.offers().offerer(*offer) == Some(!self.side);
        let action = match (word, Offer::ALL.into_iter().find(is_theirs)) {
            (Word::Yes, Some(offer)) | (Word::Draw, Some(offer @ Offer::Draw)) => {
                Action::Accept(offer)
            }
            (Word::No, Some(offer)) => Action::Decline(offer),
            (Word::Yes | Word::No, None) => return Wish::Wrong("No question is open.".to_owned()),
            // At a terminal, people type EXIT to get out, and not to throw their game away.
            (Word::Exit | Word::Adjourn, _) => return Wish::Leave,
            (Word::Save, _) => return Wish::Wrong("The game is saved after each move.".to_owned()),
            (Word::Takeback(None), _) => {
                Action::Takeback(if game.turn() == self.side { 2 } else { 1 })
            }
            _ => match entry::action_of(word) {
                Some(action) => action,
                None => return Wish::Wrong("There are no hints in this game.".to_owned()),
            },
        };
        Wish::Act(action)
    }
}

impl Known {
    fn of(game: &GameState) -> Self {
        Self {
            plies: game.game().plies().iter().map(|ply| ply.name.clone()).collect(),
            offers: game.offers(),
            is_adjourned: game.is_adjourned(),
            is_over: game.is_over(),
        }
    }
}

pub fn ask(question: Question) -> Reply {
    Reply::Line(format!("{question} Type yes or no."))
}

pub fn not_understood(line: &str) -> Reply {
    Reply::Line(format!("\"{line}\" is not a move like E2E4. SAY talks, and HELP lists the words."))
}
