//! What keys send from the CRT side.

use crate::{
    pc::input::{Code, Key, Modifier},
    settings::macros::control,
};

/// The cursor keys send what BBSes expect of a DOS terminal.
pub fn text_of(key: Key) -> Option<String> {
    let code = match key {
        Key(Modifier::Ctrl, Code::Char(letter)) => return control(letter).map(String::from),
        Key(Modifier::None | Modifier::Shift, code) => code,
        _ => return None,
    };
    let text = match code {
        Code::Char(typed) => return Some(typed.into()),
        Code::F(_) => return None,
        Code::Enter => "\r",
        Code::Esc => "\x1B",
        Code::Backspace => "\x08",
        Code::Tab => "\t",
        Code::Delete => "\x7F",
        Code::Up => "\x1B[A",
        Code::Down => "\x1B[B",
        Code::Right => "\x1B[C",
        Code::Left => "\x1B[D",
        Code::Home => "\x1B[H",
        Code::End => "\x1B[K",
        Code::PgUp => "\x1B[V",
        Code::PgDn => "\x1B[U",
    };
    Some(text.into())
}
