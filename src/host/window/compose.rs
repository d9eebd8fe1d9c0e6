//! This module keeps Xlib from parsing a table that nothing reads.
//!
//! winit opens an X input method whether or not it is wanted, and in a UTF-8 locale Xlib then
//! parses 6,000 compose sequences: a third of the time to the first frame. Dead keys go through
//! xkbcommon, which parses the same table for itself.

use std::{env, fs};

/// If this names no file, Xlib does without a table, whereas xkbcommon goes on to the user's own
/// and then to the locale's.
const TABLE: &str = "XCOMPOSEFILE";

#[allow(unsafe_code)]
pub fn hidden_from_xlib<T>(connect: impl FnOnce() -> T) -> T {
    if env::var_os(TABLE).is_some() || !is_only_thread() {
        return connect();
    }
    // SAFETY: there is no other thread to read the environment meanwhile.
    unsafe { env::set_var(TABLE, "/dev/null/Compose") };
    let connected = connect();
    if is_only_thread() {
        // SAFETY: there is still no other thread.
        unsafe { env::remove_var(TABLE) };
    }
    connected
}

/// Only Linux says so.
fn is_only_thread() -> bool {
    fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1)
}
