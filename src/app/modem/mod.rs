//! The screens of a call: the dialing directory, its questions and its progress.

pub(super) mod directory;
pub(super) mod phone;
pub(super) mod progress;
