//! A reader is told these things, which each kind of terminal shows in its own way.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It may be longer than the terminal is wide.
    Line(String),
    /// A screen that keeps a board in sight shows this by itself, and leaves the line out.
    Caption(String),
    /// The whole board is to be shown.
    Board,
}

impl Reply {
    pub fn line(text: impl ToString) -> Self {
        Self::Line(text.to_string())
    }

    pub fn lines(text: &str) -> impl Iterator<Item = Self> + '_ {
        text.lines().map(Self::line)
    }
}
