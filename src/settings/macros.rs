//! Macros are the strings behind Alt-0 to Alt-9, and their escapes are Procomm's.

use std::time::Duration;

use super::{
    document::{Stored, parse_flat, rewrite_flat},
    error::SettingsError,
    field::{StoredKey, field, verbatim},
};

const PAUSE: Duration = Duration::from_millis(500);
const HEADING: &str = "CCHESS macros. Edit them here, or with Alt-M.\n\
    ! is Enter, | is Esc, ^C is Ctrl-C and ~ waits half a second. Doubled, each is itself.\n";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroPart {
    Text(String),
    Pause(Duration),
}

/// `!` is CR, `|` is ESC, `^X` a control character, `~` a pause, and a doubled one is itself.
pub fn expand(text: &str) -> Vec<MacroPart> {
    expand_doubling(text, &['!', '|', '^', '~'])
}

/// Expands the modem's strings, where every `~` is a pause, so that `~~~+++~~~` has its guard times.
pub fn expand_for_modem(text: &str) -> Vec<MacroPart> {
    expand_doubling(text, &['!', '|', '^'])
}

fn expand_doubling(text: &str, doubled: &[char]) -> Vec<MacroPart> {
    let mut parts = Vec::new();
    let mut chars = text.chars().peekable();
    while let Some(first) = chars.next() {
        let sent = match first {
            _ if doubled.contains(&first) && chars.next_if_eq(&first).is_some() => first,
            '~' => {
                parts.push(MacroPart::Pause(PAUSE));
                continue;
            }
            '!' => '\r',
            '|' => '\x1B',
            '^' => chars.next_if(|next| control(*next).is_some()).and_then(control).unwrap_or('^'),
            plain => plain,
        };
        match parts.last_mut() {
            Some(MacroPart::Text(text)) => text.push(sent),
            _ => parts.push(MacroPart::Text(sent.into())),
        }
    }
    parts
}

/// Returns the character that Ctrl and this key send.
pub fn control(key: char) -> Option<char> {
    match key {
        '@'..='_' | 'a'..='z' => Some(char::from(key as u8 & 0x1F)),
        _ => None,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Macros {
    /// The index is the digit.
    pub keys: [String; 10],
}

impl Macros {
    pub const FIELDS: &[StoredKey<Self>] = &[
        field!("alt_1", keys[1], verbatim, "What Alt-1 sends, and so on."),
        field!("alt_2", keys[2], verbatim, ""),
        field!("alt_3", keys[3], verbatim, ""),
        field!("alt_4", keys[4], verbatim, ""),
        field!("alt_5", keys[5], verbatim, ""),
        field!("alt_6", keys[6], verbatim, ""),
        field!("alt_7", keys[7], verbatim, ""),
        field!("alt_8", keys[8], verbatim, ""),
        field!("alt_9", keys[9], verbatim, ""),
        field!("alt_0", keys[0], verbatim, ""),
    ];
}

impl Stored for Macros {
    const FILE: &str = "CCHESS.KEY";

    fn parse(text: &str) -> Result<Self, SettingsError> {
        parse_flat(text, Self::FIELDS)
    }

    fn rewrite(&self, old: &str) -> Result<String, SettingsError> {
        rewrite_flat(self, old, Self::FIELDS, HEADING)
    }
}
