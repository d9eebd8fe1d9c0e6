//! A message goes with a move in the file.

use serde::{Deserialize, Serialize};

use super::{Heard, RefereeCall};
use crate::chess::Color;

pub(super) const MAX_LETTERS: usize = 200;
/// A player may leave this many with each move.
pub(super) const MAX_IN_A_ROW: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FileMessage {
    /// It was written after this many acts.
    pub after: usize,
    pub by_white: bool,
    pub text: String,
}

impl FileMessage {
    /// Returns `None` for a text that is empty or too long.
    pub fn new(after: usize, by: Color, text: &str) -> Option<Self> {
        let text = text.replace(char::is_control, " ").trim().to_owned();
        if text.is_empty() || text.chars().count() > MAX_LETTERS {
            return None;
        }
        Some(Self { after, by_white: by.is_white(), text })
    }

    pub fn by(&self) -> Color {
        Color::from_white(self.by_white)
    }

    pub fn heard(&self, ply: usize) -> Heard {
        Heard { by: self.by(), ply, call: RefereeCall::Says(self.text.clone()) }
    }
}
