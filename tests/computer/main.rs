//! Games against the computer and between two players here, through the whole program.

#[cfg(unix)]
mod broken_engines;
mod local;
mod seat;
#[path = "../support/mod.rs"]
mod support;
mod unattended;

use std::{fs, path::Path};

use support::{Program, StatusReport};

/// Returns the file's path.
fn write(folder: impl AsRef<Path>, name: &str, text: &str) -> String {
    let path = folder.as_ref().join(name);
    fs::write(&path, text).unwrap();
    path.display().to_string()
}

#[track_caller]
fn until_plies(program: &mut Program, plies: usize) -> StatusReport {
    program.until(|status| status.moves.len() == plies)
}

/// Whether the screen says this, wherever its lines are broken.
fn says(status: &StatusReport, text: &str) -> bool {
    status.screen.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ").contains(text)
}
