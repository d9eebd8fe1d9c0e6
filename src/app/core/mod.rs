//! The parts of the application that know no screen, key or video.

pub mod archive;
pub mod autosave;
pub mod computer;
pub mod connection;
pub mod home;
pub mod resumable;
pub mod tail;
pub mod wording;
pub mod words;
