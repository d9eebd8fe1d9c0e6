//! The host does all input and output: window, sound, ports, sockets, disk and threads.

pub mod annotator;
#[cfg(windows)]
pub mod console;
pub mod convert;
pub mod disk;
pub mod door;
pub mod engines;
mod gateway;
pub mod headless;
pub mod lichess;
pub mod line;
pub mod log;
pub mod referee;
pub mod runner;
pub mod sound;
pub mod text;
mod tty;
pub mod uci_engine;
pub mod window;

use std::io::{self, Write};

/// Writes a line on standard error. If that is closed, there is nobody left to tell.
pub fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Writes one line, whatever a file name or a far host has put into it.
pub fn warn(text: &str) {
    say(&format!("cchess: {}", text.replace(char::is_control, " ")));
}
