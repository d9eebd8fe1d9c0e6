//! What the application asks of the machine around it, and of the host.

use super::core::connection::LinkRequest;
use crate::pc::{
    job::Job,
    serial::Signal,
    speaker::{Note, Tone},
};

/// For the host.
pub enum Request {
    /// Replaces any link that is open.
    OpenLink(LinkRequest),
    CloseLink,
    /// It says whether the open link is reopened when it is lost. At first it is.
    ReopenWhenLost(bool),
    FlowControl(bool),
    Signal(Signal),
    Job(Job),
    /// Starts the user's shell.
    Gateway,
    /// A line for standard output.
    Print(String),
    /// A line for standard error.
    Warn(String),
    Window(WindowRequest),
}

/// A headless run ignores these.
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

/// For the machine.
pub enum Order {
    Host(Request),
    /// Runs a logon script with this text; a failure is a notice, not an exit.
    RunScript(String),
    SavePicture,
    Play(Vec<Note>),
    /// Hides the mouse cursor until it has left the place where it is.
    HideCursor,
    /// Builds a second machine with the computer in its seat, and joins it to our UART.
    PlugDemoCable,
    /// With the reason, if the work failed.
    Exit(Result<(), String>),
}
