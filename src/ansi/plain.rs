//! This module gives text without its sequences.

use super::{
    music::{self, SHIFT_OUT},
    parser::{AnsiToken, Parser},
};

/// Returns what is left of a line without its sequences, music and controls. A backspace erases.
pub fn plain_text(line: &str) -> String {
    let mut parser = Parser::default();
    let mut plain = String::with_capacity(line.len());
    let mut music_begins = None;
    for next in line.chars() {
        let Some(token) = parser.push(next) else { continue };
        let may_be_music = music_begins.take();
        match token {
            AnsiToken::Print(glyph) => {
                plain.push(glyph);
                if music::can_be_music(glyph) {
                    music_begins = may_be_music;
                }
            }
            AnsiToken::Control('\x08') => {
                plain.pop();
            }
            AnsiToken::Control(SHIFT_OUT) => plain.truncate(may_be_music.unwrap_or(plain.len())),
            _ if music::introducer(token).is_some() => music_begins = Some(plain.len()),
            _ => {}
        }
    }
    plain
}
