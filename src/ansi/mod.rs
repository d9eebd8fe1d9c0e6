//! ANSI terminals: the one parser of escape sequences, and the character grid that they draw on.

mod cell;
mod parser;
mod terminal;

pub use cell::{COLUMNS, Cell, Color};
pub use parser::{Parser, Token, plain_text};
pub use terminal::{Response, Terminal};
