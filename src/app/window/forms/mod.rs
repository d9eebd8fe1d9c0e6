//! Several screens ask these same things.

pub mod file;
pub mod game;
pub mod settings;
