//! The table against a peer that knows only the manual, against another table, and on its own.

mod clocks;
mod club;
mod fields;
mod handshake;
mod laws;
mod lobby;
mod local;
mod plain;
mod prefixes;
mod remotes;
mod resuming;
mod rig;
#[cfg(unix)]
mod room;
#[path = "../support/mod.rs"]
mod support;
mod takebacks;
