//! A key names a game on this machine.

use std::fmt;

use crate::chess::Color;

const LONGEST: usize = 64;

/// A key is the name of an open game and of its file in the archive. It is safe in a file name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameKey(String);

impl GameKey {
    /// Makes a key of any text. All but ASCII letters, digits and `-` becomes `_`.
    pub fn new(name: &str) -> Self {
        let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        Self(name.chars().take(LONGEST).map(safe).collect())
    }

    /// Names one side of a game, as in `7K2M9QXA-W`, since both players may share a home.
    pub fn of_side(game: impl fmt::Display, color: Color) -> Self {
        Self::new(&format!("{game}-{}", color.fold_wb('W', 'B')))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for GameKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
