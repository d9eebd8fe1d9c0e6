//! This module holds the line that is being typed at the terminal while a chess server has the
//! line.
//!
//! A server takes whole lines and echoes nothing, and a move of ours may have to go between two
//! keys. So the line is edited here, and is sent only when it is whole.

use std::mem;

use crate::ansi::Terminal;

/// The servers take no longer command.
const LONGEST_COMMAND: usize = 900;

#[derive(Debug, Default)]
pub struct ServerConsole {
    typed: String,
    /// The server has last asked for a password.
    is_secret: bool,
}

impl ServerConsole {
    /// Takes typed text, and returns the lines that it completes.
    pub fn type_text(&mut self, text: &str, terminal: &mut Terminal) -> Vec<String> {
        let mut lines = Vec::new();
        // The cursor keys send sequences, which would be taken for text.
        if text.starts_with('\x1B') {
            return lines;
        }
        for next in text.replace("\r\n", "\r").chars() {
            match next {
                '\r' | '\n' => {
                    terminal.show("\r");
                    lines.push(mem::take(&mut self.typed));
                }
                '\x08' if self.typed.pop().is_some() => terminal.show("\x08"),
                _ if next.is_control() || self.typed.len() >= LONGEST_COMMAND => {}
                _ => {
                    self.typed.push(next);
                    terminal.show(&self.echo(&next.to_string()));
                }
            }
        }
        lines
    }

    /// Shows the server's text above what is being typed.
    pub fn show(&mut self, text: &str, terminal: &mut Terminal) {
        terminal.show(&"\x08".repeat(self.typed.chars().count()));
        terminal.show(text);
        self.is_secret = text.trim_end().ends_with("password:") && !text.ends_with('\n');
        terminal.show(&self.echo(&self.typed));
    }

    fn echo(&self, text: &str) -> String {
        if self.is_secret { "*".repeat(text.chars().count()) } else { text.to_owned() }
    }
}
