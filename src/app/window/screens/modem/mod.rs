//! These are the screens of a call: the dialing directory, its questions and its progress.

pub mod directory;
pub mod phone;
pub mod progress;
