//! Keeps what is typed at the terminal from being taken for a chess command.

use crate::{
    conference::{self, Charset},
    hayes,
};

/// This is enough to know a dial command by.
const KEPT_BYTES: usize = 300;

/// This is the line that is being typed, as the far end will read it.
#[derive(Clone, Debug, Default)]
pub struct TypedLine(String);

impl TypedLine {
    /// Returns the text as it is to be sent: within the charset, and with every `CHESS:` broken.
    pub fn push(&mut self, text: &str, charset: Charset) -> String {
        let mut safe = String::new();
        for typed in text.replace("\r\n", "\r").replace('\n', "\r").chars() {
            let fitted =
                if typed.is_ascii() { typed.into() } else { charset.fit(&typed.to_string()) };
            for next in fitted.chars() {
                if next == ':' && self.colon_makes_command() {
                    self.0.push(' ');
                    safe.push(' ');
                }
                safe.push(next);
                self.follow(next);
            }
        }
        safe
    }

    /// A host such as `bbs.chess:23` in a dial command is left alone.
    fn colon_makes_command(&self) -> bool {
        let line = &self.0;
        let word = &line[line.floor_char_boundary(line.len().saturating_sub("CHESS".len()))..];
        conference::holds_command(&format!("{word}:")) && hayes::AtCommand::parse(line).is_none()
    }

    fn follow(&mut self, next: char) {
        match next {
            '\r' => self.0.clear(),
            '\x08' => {
                self.0.pop();
            }
            _ if next.is_control() => {}
            _ => self.0.push(next),
        }
        if self.0.len() > KEPT_BYTES {
            self.0.remove(0);
        }
    }
}
