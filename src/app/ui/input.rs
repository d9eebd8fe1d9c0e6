//! What the user does, in a screen's terms.

use crate::{
    chess::Square,
    pc::input::{Code, Key, Modifier},
};

/// What lies under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Nothing,
    /// A click here arrives as this key.
    Key(Key),
    Square(Square),
    /// One of a named group of things, such as the rows of a list.
    Item(&'static str, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Hover(Spot),
    Press(Spot),
    Release(Spot),
    RightClick(Spot),
    /// In notches; positive is down.
    Scroll(i32),
}

impl Input {
    /// The key, if it was pressed with no modifier.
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

    /// Which item of the group was clicked.
    pub fn pressed(&self, group: &str) -> Option<usize> {
        match self {
            Self::Press(Spot::Item(name, index)) if *name == group => Some(*index),
            _ => None,
        }
    }

    /// Which item of the group the mouse moved onto.
    pub fn hovered(&self, group: &str) -> Option<usize> {
        match self {
            Self::Hover(Spot::Item(name, index)) if *name == group => Some(*index),
            _ => None,
        }
    }
}
