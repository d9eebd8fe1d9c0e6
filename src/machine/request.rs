//! The machine asks these things of the host.

use crate::{
    app::{LinkRequest, window::WindowRequest},
    link::TerminalMode,
    pc::{job::Job, serial::Signal},
    play::lichess::ToHost,
};

pub enum HostRequest {
    /// This opens a link in place of any other.
    OpenLink(LinkRequest),
    CloseLink,
    /// This says whether the open link is reopened when it is lost. At first it is.
    ReopenWhenLost(bool),
    FlowControl(bool),
    TerminalMode(TerminalMode),
    Signal(Signal),
    Lichess(ToHost),
    Job(Job),
    /// This starts the user's shell.
    Gateway,
    /// This writes a line to standard output.
    Print(String),
    /// This writes a line to standard error.
    Warn(String),
    Window(WindowRequest),
}
