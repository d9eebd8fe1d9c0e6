//! Calls through a test modem. No real modem is tried.

mod calls;
mod dialer;
mod exchange;
mod hayes;
mod owners;
#[cfg(unix)]
mod process;
#[path = "../support/mod.rs"]
mod support;
