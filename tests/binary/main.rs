//! The real binary: its command line, and games over real pseudo-terminals.
#![cfg(unix)]

mod command_line;
mod serial;
#[path = "../support/mod.rs"]
mod support;
mod tally;
