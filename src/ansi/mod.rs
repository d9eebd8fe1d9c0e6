//! This module has the one parser of escape sequences, the grid that they draw on, and ANSI music.

mod cell;
mod grid;
mod music;
mod parser;
mod pen;
mod plain;
mod scrollback;
mod terminal;

pub use cell::{COLUMNS, Cell, Color, Row};
pub use music::MusicNote;
pub use parser::{AnsiToken, Parser};
pub use plain::plain_text;
pub use terminal::{Response, Terminal, TerminalOptions};
