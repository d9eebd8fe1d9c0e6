//! Several screens ask these same things.

pub mod display;
pub mod file;
pub mod game;
pub mod settings;
