//! The window asks these things of the machine and of the host.

use crate::pc::{
    job::Job,
    speaker::{Note, Tone},
};

pub enum WindowOrder {
    Desktop(WindowRequest),
    Job(Job),
    /// This writes a line to standard error.
    Warn(String),
    /// This starts the user's shell.
    Gateway,
    SavePicture,
    Play(Vec<Note>),
    /// This hides the mouse cursor until it has left the place where it is.
    HideCursor,
}

/// These are for the host's desktop. A headless run ignores them.
#[derive(Clone, Debug, PartialEq)]
pub enum WindowRequest {
    Tones(Vec<Tone>),
    Copy(String),
    Paste,
    ToggleFullScreen,
    Attention,
    Title(String),
    ExactPixels(bool),
}
