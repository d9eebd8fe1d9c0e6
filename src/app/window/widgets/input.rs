//! An input is what the user does, in a screen's terms.

use crate::{
    chess::Square,
    pc::input::{Code, Key, Modifier},
};

/// A spot is what lies under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Nothing,
    /// A click here arrives as this key.
    Key(Key),
    Square(Square),
    /// This is one of a named group of things, such as the rows of a list.
    Item(&'static str, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    /// A script answers the open question with yes or no.
    Answer(bool),
    Hover(Spot),
    Press(Spot),
    Release(Spot),
    RightClick(Spot),
    /// The wheel turned this many notches. Positive is down.
    Scroll(i32),
}

impl Input {
    /// Returns the key, if it was pressed with no modifier.
    pub fn plain(&self) -> Option<Code> {
        match self {
            Self::Key(Key(Modifier::None, code)) => Some(*code),
            _ => None,
        }
    }

    pub fn typed(&self) -> Option<char> {
        match self {
            Self::Key(key) => key.typed(),
            _ => None,
        }
    }

    /// Returns which item of the group was clicked.
    pub fn pressed(&self, group: &str) -> Option<usize> {
        match self {
            Self::Press(Spot::Item(name, index)) if *name == group => Some(*index),
            _ => None,
        }
    }

    /// Returns which item of the group the mouse moved onto.
    pub fn hovered(&self, group: &str) -> Option<usize> {
        match self {
            Self::Hover(Spot::Item(name, index)) if *name == group => Some(*index),
            _ => None,
        }
    }
}
