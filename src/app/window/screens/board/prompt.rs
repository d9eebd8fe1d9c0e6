//! The user types on two lines, one for the board and one for talk. Whatever arrives, a line
//! that is half typed keeps the keyboard.

use crate::{
    app::{
        core::entry::{EntryTarget, Typed},
        window::widgets::{Field, Input},
    },
    pc::input::Code,
    play::Question,
};

/// With an ID before it, a line of this length still fits into one message on IRC.
const LONGEST_LINE: usize = 400;

/// This is what the prompt needs to know of the game.
#[derive(Clone, Debug)]
pub struct Situation {
    pub in_game: bool,
    /// Typing goes to the board's line unless the user chooses otherwise.
    pub takes_moves: bool,
    pub is_over: bool,
    pub has_line: bool,
    pub question: Option<Question>,
    pub classic: bool,
}

impl Situation {
    /// Says whether a move or an answer may be what the user types next.
    fn wants_input(&self) -> bool {
        self.in_game || self.question.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Focus {
    /// It depends on whose turn it is.
    ByTurn,
    /// Any talk has been set aside.
    Board,
    Talk,
}

pub enum Reaction {
    Entered(Typed),
    Edited,
    Ignored,
}

/// This is a line being typed, with what held when it was begun.
struct Draft {
    field: Field,
    addressee: EntryTarget,
    question: Option<Question>,
}

impl Default for Draft {
    fn default() -> Self {
        let field = Field::default().with_limit(LONGEST_LINE);
        Self { field, addressee: EntryTarget::Opponent, question: None }
    }
}

pub struct Prompt {
    board: Draft,
    talk: Draft,
    focus: Focus,
    /// This text was neither played nor sent. Esc brings it back as talk.
    unsent: Option<String>,
}

impl Default for Prompt {
    fn default() -> Self {
        Self { board: Draft::default(), talk: Draft::default(), focus: Focus::ByTurn, unsent: None }
    }
}

impl Prompt {
    pub fn board_line(&self) -> &Field {
        &self.board.field
    }

    pub fn talk_line(&self) -> &Field {
        &self.talk.field
    }

    pub fn is_talking(&self, situation: &Situation) -> bool {
        let wants_move = situation.takes_moves || !self.board.field.is_empty();
        match self.focus {
            Focus::Talk => true,
            Focus::Board => !wants_move,
            Focus::ByTurn => !wants_move || !self.talk.field.is_empty(),
        }
    }

    /// Returns whether the user is in the middle of a line.
    pub fn is_busy(&self) -> bool {
        match self.focus {
            Focus::Talk => true,
            Focus::Board => !self.board.field.is_empty(),
            Focus::ByTurn => !self.board.field.is_empty() || !self.talk.field.is_empty(),
        }
    }

    pub fn clear_board_line(&mut self) {
        self.board.field.take();
    }

    pub fn keep_unsent(&mut self, text: String) {
        self.unsent = Some(text);
    }

    /// The talk stays, but no longer takes the keyboard from a move.
    pub fn set_talk_aside(&mut self) {
        self.focus = Focus::Board;
    }

    pub fn input(&mut self, input: &Input, situation: &Situation) -> Reaction {
        let talking = self.is_talking(situation);
        let draft = if talking { &mut self.talk } else { &mut self.board };
        match input.plain() {
            Some(Code::Enter) => {
                self.focus = Focus::ByTurn;
                let Draft { mut field, addressee, question } = std::mem::take(draft);
                if !field.text().trim().is_empty() {
                    return Reaction::Entered(Typed { text: field.take(), addressee, question });
                }
            }
            // With no line there is no talk to switch to, unless some was left unsent between games.
            Some(Code::Esc)
                if !situation.has_line && (situation.wants_input() || self.unsent.is_none()) =>
            {
                self.focus = Focus::ByTurn;
                draft.field.take();
            }
            Some(Code::Esc) => self.switch_lines(situation),
            // The cursor keys belong to the menu.
            Some(Code::Home) => return Reaction::Ignored,
            _ => {
                let begins = draft.field.is_empty() || draft.field.is_offered();
                if !draft.field.input(input) {
                    return Reaction::Ignored;
                }
                if begins {
                    draft.addressee = addressee(talking, self.focus, situation);
                    draft.question = situation.question.clone();
                }
                if talking && self.focus == Focus::Board {
                    self.focus = Focus::ByTurn;
                }
            }
        }
        Reaction::Edited
    }

    fn switch_lines(&mut self, situation: &Situation) {
        let talking = self.is_talking(situation);
        if talking && situation.takes_moves {
            self.focus = Focus::Board;
        } else if talking && self.is_busy() {
            // Off turn there is no move to go back to. The line stays, and typing replaces it.
            let text = self.talk.field.take();
            if !situation.classic {
                self.talk.field.set(&text);
            }
            self.focus = Focus::Board;
        } else {
            self.focus = Focus::Talk;
            (self.talk.addressee, self.talk.question) = (EntryTarget::Opponent, None);
            if self.talk.field.is_empty()
                && let Some(text) = self.unsent.take()
            {
                self.talk.field.set(&text);
            }
        }
    }
}

fn addressee(talking: bool, focus: Focus, situation: &Situation) -> EntryTarget {
    if !talking {
        EntryTarget::Board
    } else if focus == Focus::Talk || situation.classic {
        EntryTarget::Opponent
    } else if situation.wants_input() || situation.is_over {
        EntryTarget::Either
    } else {
        EntryTarget::Opponent
    }
}
