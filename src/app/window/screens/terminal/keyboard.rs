//! This module says what keys send from the CRT side.

use crate::{
    pc::input::{Code, Key, Modifier},
    settings::macros::control,
};

/// F1 to F12 have these numbers, as on a VT220 and in SyncTERM.
const FUNCTION_KEYS: [u8; 12] = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];

/// Keys send what BBSes expect of a DOS terminal. Shift changes only Tab, so with it a function key
/// that is the program's own can be sent too.
pub fn text_of(key: Key) -> Option<String> {
    let code = match key {
        Key(Modifier::Ctrl, Code::Char(letter)) => return control(letter).map(String::from),
        Key(Modifier::Shift, Code::Tab) => return Some("\x1B[Z".into()),
        Key(Modifier::None | Modifier::Shift, code) => code,
        _ => return None,
    };
    let text = match code {
        Code::Char(typed) => return Some(typed.into()),
        Code::F(number) => {
            let code = FUNCTION_KEYS.get(usize::from(number).checked_sub(1)?)?;
            return Some(format!("\x1B[{code}~"));
        }
        Code::Enter => "\r",
        Code::Esc => "\x1B",
        Code::Backspace => "\x08",
        Code::Tab => "\t",
        Code::Insert => "\x1B[@",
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
