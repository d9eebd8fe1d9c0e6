//! A handle is a player's name on the server.

use std::{fmt, ops::RangeInclusive};

const LENGTH: RangeInclusive<usize> = 3..=17;

/// It holds only letters, so it cannot change the command that it is put into.
#[derive(Clone, Debug, Eq)]
pub struct Handle(String);

impl Handle {
    pub fn new(name: &str) -> Option<Self> {
        let is_valid =
            LENGTH.contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphabetic());
        is_valid.then(|| Self(name.to_owned()))
    }

    /// Reads a name as the server writes it, with any tags after it: `Bob(U)(++++)[12]`.
    pub fn tagged(word: &str) -> Option<Self> {
        let (name, tags) = word.split_at(word.find(['(', '[']).unwrap_or(word.len()));
        if tags.is_empty() || tags.ends_with([')', ']']) { Self::new(name) } else { None }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is(&self, name: &str) -> bool {
        self.0.eq_ignore_ascii_case(name)
    }
}

/// The server ignores the case of letters.
impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        self.is(&other.0)
    }
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
