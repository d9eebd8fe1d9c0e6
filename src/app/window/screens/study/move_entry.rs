//! This module takes a move from the mouse, and a move or a sign from the keyboard.

use crate::{
    app::window::widgets::{Field, Input, Picker},
    chess::{self, Move, NotationError, Position},
    formats,
    pc::input::Code,
};

const MAX_TYPED: usize = 12;

pub enum Entered {
    /// A pawn's move to the last rank may still lack its piece.
    Move(Move),
    Sign(u8),
    Unreadable(NotationError),
}

pub struct MoveEntry {
    picker: Picker,
    typed: Field,
}

impl Default for MoveEntry {
    fn default() -> Self {
        Self { picker: Picker::default(), typed: Field::default().with_limit(MAX_TYPED) }
    }
}

impl MoveEntry {
    pub fn picker(&self) -> &Picker {
        &self.picker
    }

    pub fn typed(&self) -> &Field {
        &self.typed
    }

    /// Tells whether a move has been begun, by either means.
    pub fn is_busy(&self) -> bool {
        !self.typed.is_empty() || self.picker.selected().is_some()
    }

    pub fn input(&mut self, input: &Input, position: &Position) -> Option<Entered> {
        match input.plain() {
            Some(Code::Enter) if !self.typed.is_empty() => {
                let text = self.typed.take();
                if let Some(nag) = formats::nag_of(text.trim()) {
                    return Some(Entered::Sign(nag));
                }
                let read = chess::read_typed_move(&text, position);
                Some(read.map_or_else(Entered::Unreadable, Entered::Move))
            }
            Some(Code::Char(_) | Code::Backspace) => {
                self.typed.input(input);
                None
            }
            _ => {
                let is_own = |square| position.board().color_at(square) == Some(position.turn());
                // A piece that is put on a wrong square just goes back.
                let mv = self.picker.input(input, is_own)?;
                position.legal_move(mv).is_some().then_some(Entered::Move(mv))
            }
        }
    }
}
