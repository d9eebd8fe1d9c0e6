//! A refereed game holds all that the players did, and all that the referee said.

use std::{fmt, str::FromStr};

use super::{
    Heard, KriegspielView, Referee, RefereeCall, Rules, Ruling, Viewer,
    calls::dashed,
    message::{FileMessage, MAX_IN_A_ROW, MAX_LETTERS},
    referee::own_side,
    view::draw_is_offered,
};
use crate::chess::{
    Board, ByColor, Color, Ending, Game, Move, NotationError, Outcome, Role, Square, color_name,
};

/// An act is what the player to move can do. It reads and displays as one word, as the file has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Try(Move),
    AskAny,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    /// Unlike the others, this is also open to the player who waits.
    Resign,
    LoseOnTime,
    /// The player goes on from a copy that lacks something seen on this machine.
    UseOlderCopy,
}

const WORDS: [(Act, &str); 7] = [
    (Act::AskAny, "any"),
    (Act::OfferDraw, "offer"),
    (Act::AcceptDraw, "accept"),
    (Act::DeclineDraw, "decline"),
    (Act::Resign, "resign"),
    (Act::LoseOnTime, "flag"),
    (Act::UseOlderCopy, "older"),
];

impl Act {
    pub fn write_all(acts: &[Self]) -> String {
        acts.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }

    pub fn read_all(text: &str) -> Option<Vec<Self>> {
        text.split_whitespace().map(|word| word.parse().ok()).collect()
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Try(mv) = self {
            return mv.fmt(f);
        }
        let (_, word) = WORDS.iter().find(|(act, _)| act == self).ok_or(fmt::Error)?;
        word.fmt(f)
    }
}

impl FromStr for Act {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match WORDS.iter().find(|(_, word)| *word == text) {
            Some((act, _)) => Ok(*act),
            None => text.parse().map(Self::Try).or(Err(NotationError::NotAMove)),
        }
    }
}

/// This says why nothing was recorded. No reason depends on anything hidden from the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActError {
    #[error("The game is over.")]
    GameOver,
    #[error("The game has not begun.")]
    NotBegun,
    #[error("The referee has yet to answer your earlier tries.")]
    Unanswered,
    #[error("It is {}'s turn.", color_name(*.0))]
    NotYourTurn(Color),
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
    #[error("A message has from 1 to {MAX_LETTERS} letters.")]
    MessageLength,
    #[error("At most {MAX_IN_A_ROW} messages can go with a move.")]
    TooManyMessages,
}

#[derive(Clone, Debug)]
pub struct RefereedGame {
    rules: Rules,
    referee: Referee,
    game: Game,
    /// Each act stands here with its call in full.
    entries: Vec<(Act, Heard)>,
    /// Each player thinks that the other's pieces are here.
    guesses: ByColor<Board>,
    /// These are in the order of the acts that they follow.
    messages: Vec<FileMessage>,
    /// These are to go with their writer's next move, and nobody hears them yet.
    held: Vec<FileMessage>,
    outcome: Option<Outcome>,
}

impl RefereedGame {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            referee: Referee::new(rules),
            game: Game::default(),
            entries: Vec::new(),
            messages: Vec::new(),
            held: Vec::new(),
            guesses: ByColor::new_with(|_| Board::empty()),
            outcome: None,
        }
    }

    /// Plays a game again from each side's acts. The error has the number of moves that were made.
    pub fn replay(rules: Rules, acts: &ByColor<Vec<Act>>) -> Result<Self, usize> {
        let mut game = Self::new(rules);
        let mut left = acts.as_ref().map(|acts| acts.iter().copied());
        loop {
            let sides = [game.turn(), !game.turn()];
            match sides.into_iter().find_map(|by| Some((by, left[by].next()?))) {
                Some((by, act)) => game.act_as(by, act).or(Err(game.plies()))?,
                None => return Ok(game),
            }
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    /// Returns how many moves both sides have made.
    pub fn plies(&self) -> usize {
        self.game.plies().len()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub(super) fn acts(&self) -> impl Iterator<Item = Act> + '_ {
        self.entries.iter().map(|(act, _)| *act)
    }

    /// Returns all that one player did, which the other must not learn before the end.
    pub fn acts_of(&self, side: Color) -> Vec<Act> {
        self.entries.iter().filter(|(_, heard)| heard.by == side).map(|(act, _)| *act).collect()
    }

    /// Returns what that player hears of the latest act.
    pub fn latest_call(&self, side: Color) -> Option<Heard> {
        self.entries.last()?.1.reaching(Viewer::Player(side), self.rules)
    }

    pub fn guesses(&self, by: Color) -> &Board {
        &self.guesses[by]
    }

    /// Carries out an act for the player to move.
    pub fn act(&mut self, act: Act) -> Result<(), ActError> {
        self.act_as(self.turn(), act)
    }

    pub fn act_as(&mut self, by: Color, act: Act) -> Result<(), ActError> {
        let ply = self.plies();
        let mut this_turn = self.entries.iter().rev().take_while(|(_, heard)| heard.ply == ply);
        let repeats = this_turn.any(|(earlier, _)| *earlier == act);
        let call = match act {
            _ if self.outcome.is_some() => return Err(ActError::GameOver),
            Act::Resign => RefereeCall::Resigns,
            _ if by != self.turn() => return Err(ActError::NotYourTurn(!by)),
            Act::UseOlderCopy => RefereeCall::UsesOlderCopy,
            _ if repeats => return Err(ActError::Repeated),
            Act::Try(mv) => self.try_move(mv)?,
            Act::AskAny if self.rules != Rules::Berkeley => return Err(ActError::AnyIsBerkeley),
            Act::AskAny => RefereeCall::Any(self.referee.ask_any()),
            Act::OfferDraw => RefereeCall::OffersDraw,
            Act::AcceptDraw | Act::DeclineDraw if !self.draw_is_offered() => {
                return Err(ActError::NoOffer);
            }
            Act::AcceptDraw => RefereeCall::AcceptsDraw,
            Act::DeclineDraw => RefereeCall::DeclinesDraw,
            Act::LoseOnTime => {
                let winner = self.game.position().can_mate(!by).then_some(!by);
                RefereeCall::OutOfTime(Outcome { winner, ending: Ending::Time })
            }
        };
        self.outcome = call.outcome(by);
        self.entries.push((act, Heard { by, ply, call }));
        Ok(())
    }

    pub fn would_end_turn(&self, act: Act) -> bool {
        let mut after = self.clone();
        after.act(act).is_ok() && (after.turn() != self.turn() || after.outcome.is_some())
    }

    fn try_move(&mut self, mv: Move) -> Result<RefereeCall, ActError> {
        let mover = self.turn();
        let no_piece = ActError::NoPiece(mv.from);
        if self.game.position().board().color_at(mv.from) != Some(mover) {
            return Err(no_piece);
        }
        Ok(match self.referee.try_move(mv) {
            Ruling::No => RefereeCall::No(Some(mv)),
            Ruling::Impossible(why) => RefereeCall::Impossible(mv, why),
            Ruling::Moved(announcement) => {
                let made = self.game.play(mv).map_err(|_| no_piece)?;
                for square in made.after.board().by_color(mover) {
                    self.guesses[mover].discard_piece_at(square);
                }
                RefereeCall::Moved(Some(made.mv), announcement)
            }
        })
    }

    fn draw_is_offered(&self) -> bool {
        let calls = self.entries.iter().map(|(_, heard)| heard);
        self.outcome.is_none() && draw_is_offered(calls, self.turn(), self.plies())
    }

    /// Places an imagined enemy piece for that player's eyes, or with `None` removes one.
    pub fn guess(&mut self, by: Color, square: Square, role: Option<Role>) -> Result<(), ActError> {
        if self.game.position().board().color_at(square) == Some(by) {
            return Err(ActError::Occupied(square));
        }
        match role {
            Some(role) => self.guesses[by].set_piece_at(square, role.of(!by)),
            None => self.guesses[by].discard_piece_at(square),
        }
        Ok(())
    }

    /// Leaves a message for the opponent. It is held until `release_messages` in that side's turn.
    pub fn say(&mut self, by: Color, text: &str) -> Result<(), ActError> {
        if self.outcome.is_some() {
            return Err(ActError::GameOver);
        }
        let is_own_move = |(_, heard): &(Act, Heard)| {
            heard.by == by && matches!(heard.call, RefereeCall::Moved(..))
        };
        let since = self.entries.iter().rposition(is_own_move).map_or(0, |index| index + 1);
        let all = self.messages.iter().chain(&self.held);
        if all.filter(|it| it.after >= since && it.by() == by).count() >= MAX_IN_A_ROW {
            return Err(ActError::TooManyMessages);
        }
        let message = FileMessage::new(self.entries.len(), by, text);
        self.held.push(message.ok_or(ActError::MessageLength)?);
        Ok(())
    }

    /// Puts the held messages of the player to move among the calls.
    pub fn release_messages(&mut self) {
        for message in std::mem::take(&mut self.held) {
            if message.by() == self.turn() {
                self.keep_message(FileMessage { after: self.entries.len(), ..message });
            }
        }
    }

    pub fn held_texts(&self, by: Color) -> impl Iterator<Item = &str> {
        self.held.iter().filter(move |it| it.by() == by).map(|it| it.text.as_str())
    }

    pub(super) fn held_messages(&self) -> &[FileMessage] {
        &self.held
    }

    /// Holds it unless it is here already, whether held or released since.
    pub(super) fn hold_message(&mut self, message: &FileMessage) {
        let is_same = |it: &FileMessage| {
            it.after >= message.after && it.by() == message.by() && it.text == message.text
        };
        if !self.messages.iter().chain(&self.held).any(is_same) {
            self.held.push(message.clone());
        }
    }

    pub(super) fn drop_held_messages(&mut self) {
        self.held.clear();
    }

    pub(super) fn messages(&self) -> &[FileMessage] {
        &self.messages
    }

    pub(super) fn keep_message(&mut self, message: FileMessage) {
        let place = self.messages.partition_point(|it| it.after <= message.after);
        self.messages.insert(place, message);
    }

    /// Returns every call in full, with the messages in their places.
    fn calls(&self) -> Vec<Heard> {
        let (mut calls, mut messages) = (Vec::new(), self.messages.iter().peekable());
        for (index, (_, heard)) in self.entries.iter().enumerate() {
            while let Some(message) = messages.next_if(|it| it.after <= index) {
                calls.push(message.heard(heard.ply));
            }
            calls.push(heard.clone());
        }
        calls.extend(messages.map(|message| message.heard(self.plies())));
        calls
    }

    /// Returns the moves, once the game is over.
    pub fn finished_game(&self) -> Option<&Game> {
        self.outcome?;
        Some(&self.game)
    }

    /// Returns what else happened in that turn of a finished game, as a comment for its score sheet.
    pub fn comment(&self, ply: usize) -> Option<String> {
        self.outcome?;
        let turn = self.calls().into_iter().filter(|heard| heard.ply == ply);
        let (mut failed, mut sentences) = (Vec::new(), Vec::new());
        for heard in turn {
            match heard.call {
                RefereeCall::No(Some(mv)) | RefereeCall::Impossible(mv, _) => {
                    failed.push(dashed(mv))
                }
                RefereeCall::Moved(..) => {}
                RefereeCall::Says(text) => {
                    sentences.push(format!("{} says \"{text}\".", color_name(heard.by)))
                }
                _ => sentences.push(heard.to_string()),
            }
        }
        if !failed.is_empty() {
            sentences.insert(0, format!("Failed tries: {}.", failed.join(", ")));
        }
        if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
    }

    /// Returns the game as it is now, as that player knows it.
    pub fn view(&self, side: Color) -> KriegspielView {
        KriegspielView {
            guesses: self.guesses[side].clone(),
            draw_is_offered: self.draw_is_offered(),
            ..self.view_after(Viewer::Player(side), self.plies())
        }
    }

    /// Returns the game after that many moves, through anyone's eyes, but only once it is over.
    pub fn review(&self, viewer: Viewer, plies: usize) -> Option<KriegspielView> {
        self.outcome?;
        Some(self.view_after(viewer, plies))
    }

    fn view_after(&self, viewer: Viewer, plies: usize) -> KriegspielView {
        let is_latest = plies >= self.plies();
        let position = self.game.position_after(plies);
        let calls = self.calls().into_iter().take_while(|heard| is_latest || heard.ply < plies);
        KriegspielView {
            viewer,
            rules: self.rules(),
            position: match viewer {
                Viewer::Player(side) => own_side(position, side),
                Viewer::Referee => position.clone(),
            },
            guesses: Board::empty(),
            calls: calls.filter_map(|heard| heard.reaching(viewer, self.rules())).collect(),
            draw_is_offered: false,
            outcome: if is_latest { self.outcome } else { None },
        }
    }
}
