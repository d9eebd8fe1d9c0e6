//! What keys send from the CRT side.

use crate::{
    app::{Context, modem::codes::Order},
    conference,
    pc::input::{Code, Key, Modifier},
    settings::macros::control,
};

/// Enough to know a dial command by.
const KEPT_BYTES: usize = 300;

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

/// Sends what the user typed or pasted. Here too, talk never becomes a command.
pub fn type_text(text: &str, cx: &mut Context) {
    let mut typed = cx.terminal.typed.clone();
    let mut safe = String::new();
    for next in text.replace("\r\n", "\r").replace('\n', "\r").chars() {
        let fitted =
            if next.is_ascii() { next.into() } else { cx.line.charset().fit(&next.to_string()) };
        for next in fitted.chars() {
            if next == ':' && ends_with_mark(&typed) && Order::typed(&typed).is_none() {
                typed.push(' ');
                safe.push(' ');
            }
            safe.push(next);
            follow(&mut typed, next);
        }
    }
    match send(&safe, cx) {
        Ok(()) => cx.terminal.typed = typed,
        Err(error) => cx.complain(error),
    }
}

/// As written, with local echo if that is on.
pub fn send(text: &str, cx: &mut Context) -> Result<(), String> {
    cx.line.send_text(text)?;
    if cx.settings.echo && !text.starts_with('\x1B') {
        cx.terminal.crt.show(text);
    }
    Ok(())
}

fn ends_with_mark(typed: &str) -> bool {
    let word = &typed[typed.floor_char_boundary(typed.len().saturating_sub("CHESS".len()))..];
    conference::holds_command(&format!("{word}:"))
}

/// Keeps the line as the far end will read it.
fn follow(typed: &mut String, next: char) {
    match next {
        '\r' => typed.clear(),
        '\x08' => drop(typed.pop()),
        _ if next.is_control() => {}
        _ => typed.push(next),
    }
    if typed.len() > KEPT_BYTES {
        typed.remove(0);
    }
}
