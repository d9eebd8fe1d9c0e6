//! The two lines that can be typed: a move, and talk. Whatever arrives, a line that is half
//! typed keeps the keyboard.

use crate::{
    app::{
        Context,
        ui::{Field, Input},
    },
    pc::input::Code,
};

const LONGEST_MOVE: usize = 40;
/// With an ID before it, it still fits into one message on IRC.
const LONGEST_TALK: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Chosen {
    Move,
    Talk,
}

pub enum Entered {
    Move(String),
    Talk(String),
    Edit,
    /// The input was not for the prompt.
    Nothing,
}

pub struct Prompt {
    pub mv: Field,
    pub talk: Field,
    /// By Esc. Otherwise it goes by whose turn it is.
    chosen: Option<Chosen>,
}

impl Default for Prompt {
    fn default() -> Self {
        let field = |limit| Field::default().with_limit(limit);
        Self { mv: field(LONGEST_MOVE), talk: field(LONGEST_TALK), chosen: None }
    }
}

impl Prompt {
    pub fn is_talking(&self, cx: &Context) -> bool {
        let wants_move = takes_moves(cx) || !self.mv.is_empty();
        match self.chosen {
            Some(Chosen::Talk) => true,
            Some(Chosen::Move) => !wants_move,
            None => !wants_move || !self.talk.is_empty(),
        }
    }

    /// Whether Y and N belong to a line, and not to a question.
    pub fn is_busy(&self) -> bool {
        let talk_set_aside = self.chosen == Some(Chosen::Move);
        self.chosen == Some(Chosen::Talk)
            || !self.mv.is_empty()
            || !(self.talk.is_empty() || talk_set_aside)
    }

    pub fn clear_move(&mut self) {
        self.mv.take();
    }

    pub fn input(&mut self, input: &Input, cx: &Context) -> Entered {
        let talking = self.is_talking(cx);
        let field = if talking { &mut self.talk } else { &mut self.mv };
        match input.plain() {
            Some(Code::Enter) => {
                self.chosen = None;
                match field.take() {
                    text if text.trim().is_empty() => Entered::Edit,
                    text if talking => Entered::Talk(text),
                    text => Entered::Move(text.trim().to_owned()),
                }
            }
            Some(Code::Esc) => {
                self.chosen = match (talking, takes_moves(cx)) {
                    (true, true) => Some(Chosen::Move),
                    // Off turn there is no prompt to go back to, so Esc drops the line.
                    (true, false) if self.chosen == Some(Chosen::Talk) || !field.is_empty() => {
                        field.take();
                        None
                    }
                    _ => Some(Chosen::Talk),
                };
                Entered::Edit
            }
            // The cursor keys belong to the menu.
            Some(Code::Home) => Entered::Nothing,
            _ if field.input(input) => {
                self.chosen.take_if(|chosen| talking && *chosen == Chosen::Move);
                Entered::Edit
            }
            _ => Entered::Nothing,
        }
    }
}

/// While the computer thinks there is nobody to talk to, and the prompt's words still work.
fn takes_moves(cx: &Context) -> bool {
    cx.desk.is_users_turn() || (cx.desk.in_game() && cx.desk.is_local())
}
