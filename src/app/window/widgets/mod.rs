//! Screens are made of these parts. A screen is drawn afresh from its state; as it draws, it tells
//! the painter which spots can be clicked, and a click comes back as that spot.

mod area;
mod board;
mod clock;
mod dialog;
mod field;
mod glyphs;
mod history;
mod input;
mod list;
mod painted;
mod painter;
pub mod promotion;
mod stage;
mod text;
mod text_mode;

pub use area::Area;
pub use board::{BoardView, Picker};
pub use clock::{clock_face, clock_style, until_clock_changes};
pub use dialog::{Answer, Dialog, NoFields};
pub use field::Field;
pub use history::{MOVE, draw_history, history_rows};
pub use input::{Input, Spot};
pub use list::{List, step_round};
pub use painted::{Overlay, Painted};
pub use painter::{Painter, Style};
pub use stage::{LEAST_PANE_COLUMNS, Stage};
pub use text::{begins_with, fit, width, wrap};
pub use text_mode::HighBit;
