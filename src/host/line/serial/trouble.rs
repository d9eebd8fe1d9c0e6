//! What can be wrong with a serial port, each with its cure.

use std::io;

use crate::{host::line::worker::cause, pc::serial::Framing};

pub fn missing(path: &str) -> String {
    format!(
        "The port {path} does not exist. Plug its adapter in, or choose a port that \
         `cchess ports` lists."
    )
}

pub fn busy(path: &str, holder: Option<String>) -> String {
    let holder = holder.unwrap_or_else(|| "another program".to_owned());
    let sharing = if cfg!(unix) { ", or take over its line with /P" } else { "" };
    format!("The port {path} is busy: it is in use by {holder}. Close that program{sharing}.")
}

#[cfg(unix)]
pub fn forbidden(path: &str) -> String {
    format!(
        "Permission to open {path} is denied. Join its group, usually dialout \
         (sudo usermod -aG dialout $USER), then log in again."
    )
}

pub fn not_a_port(path: &str) -> String {
    format!("{path} is not a serial port. Choose one that `cchess ports` lists.")
}

pub fn failed(path: &str, error: &io::Error) -> String {
    format!(
        "Cannot open {path}: {}. Plug its adapter in again, or choose another port.",
        cause(error)
    )
}

pub fn refuses(path: &str, framing: Framing, error: &io::Error) -> String {
    format!("{path} cannot be set to {framing}: {}. Try 9600 8N1.", cause(error))
}

pub fn lost(path: &str) -> String {
    format!("The port {path} has gone away. Plug its adapter in again.")
}
