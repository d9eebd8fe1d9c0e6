//! Keystrokes and mouse actions reach the application in these forms.

use std::{fmt, str::FromStr};

use embedded_graphics::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// It is already shifted by the user's layout. With Alt or Ctrl, it is in lower case.
    Char(char),
    Enter,
    Esc,
    Backspace,
    Tab,
    Insert,
    Delete,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PgUp,
    PgDn,
    F(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    None,
    /// It never comes with `Code::Char`.
    Shift,
    Ctrl,
    Alt,
}

/// It reads and displays as the script language names it: `Y`, `Enter`, `Alt-S`, `Ctrl-End`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub Modifier, pub Code);

const NAMED: [(&str, Code); 15] = [
    ("Space", Code::Char(' ')),
    ("Enter", Code::Enter),
    ("Esc", Code::Esc),
    ("Backspace", Code::Backspace),
    ("Tab", Code::Tab),
    ("Insert", Code::Insert),
    ("Del", Code::Delete),
    ("Up", Code::Up),
    ("Down", Code::Down),
    ("Left", Code::Left),
    ("Right", Code::Right),
    ("Home", Code::Home),
    ("End", Code::End),
    ("PgUp", Code::PgUp),
    ("PgDn", Code::PgDn),
];
const ALIASES: [(&str, Code); 5] = [
    ("Return", Code::Enter),
    ("Escape", Code::Esc),
    ("Delete", Code::Delete),
    ("PageUp", Code::PgUp),
    ("PageDown", Code::PgDn),
];
const PREFIXES: [(&str, Modifier); 3] =
    [("Shift", Modifier::Shift), ("Ctrl", Modifier::Ctrl), ("Alt", Modifier::Alt)];

impl Key {
    pub const fn plain(code: Code) -> Self {
        Self(Modifier::None, code)
    }

    pub const fn char(typed: char) -> Self {
        Self::plain(Code::Char(typed))
    }

    pub const fn alt(letter: char) -> Self {
        Self(Modifier::Alt, Code::Char(letter))
    }

    /// Returns the character that this key types, if it types one.
    pub fn typed(self) -> Option<char> {
        match self {
            Self(Modifier::None, Code::Char(typed)) if !typed.is_control() => Some(typed),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no key is called \"{0}\"; names are like Y, Enter, PgDn, F1, Alt-S and Ctrl-End")]
pub struct UnknownKey(String);

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Self, UnknownKey> {
        let prefixed = text.split_once('-').and_then(|(prefix, name)| {
            let known = PREFIXES.iter().find(|(known, _)| known.eq_ignore_ascii_case(prefix))?;
            Some((known.1, name))
        });
        let (modifier, name) = prefixed.unwrap_or((Modifier::None, text));
        let named =
            NAMED.iter().chain(&ALIASES).find(|(known, _)| known.eq_ignore_ascii_case(name));
        let function =
            || name.strip_prefix(['F', 'f'])?.parse().ok().filter(|n| (1..=12).contains(n));
        let code = named.map(|(_, code)| *code).or_else(|| function().map(Code::F));
        let code = code.or_else(|| name.parse().ok().map(Code::Char));
        Ok(match (modifier, code.ok_or_else(|| UnknownKey(text.to_owned()))?) {
            (Modifier::Shift, Code::Char(typed)) => Self::char(typed.to_ascii_uppercase()),
            (Modifier::Alt | Modifier::Ctrl, Code::Char(typed)) => {
                Self(modifier, Code::Char(typed.to_ascii_lowercase()))
            }
            (_, code) => Self(modifier, code),
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((prefix, _)) = PREFIXES.iter().find(|(_, modifier)| *modifier == self.0) {
            write!(f, "{prefix}-")?;
        }
        match (NAMED.iter().find(|(_, code)| *code == self.1), self.1) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Code::F(number)) => write!(f, "F{number}"),
            (None, Code::Char(typed)) => write!(f, "{}", typed.to_ascii_uppercase()),
            (None, code) => write!(f, "{code:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    /// It has moved to this pixel of the adapter.
    Moved(Point),
    /// It has left the picture.
    Left,
    Pressed(Button),
    Released(Button),
    /// It counts notches, and positive is towards the user.
    Scrolled(i32),
}
