//! The English for the core's notices and errors.

pub mod archive;
mod computer;
mod connection;
pub mod play;
