//! This module keeps Xlib from parsing a table that nothing reads.
//!
//! winit opens an X input method whether or not it is wanted, and in a UTF-8 locale Xlib then
//! parses 6,000 compose sequences: a third of the time to the first frame. Dead keys go through
//! xkbcommon, which finds its own table by the locale's name and is not affected.

use std::{env, ffi::OsStr, fs};

/// The C library looks for locales here. Finding none, it stays in the "C" locale.
const SEARCH_PATH: &str = "LOCPATH";

pub fn hidden_from_xlib<T>(connect: impl FnOnce() -> T) -> T {
    let before = env::var_os(SEARCH_PATH);
    set_search_path(Some(OsStr::new("/dev/null")));
    let connected = connect();
    set_search_path(before.as_deref());
    connected
}

/// Does nothing unless Linux says that this is the only thread.
#[allow(unsafe_code)]
fn set_search_path(path: Option<&OsStr>) {
    if fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1) {
        // SAFETY: there is no other thread to read the environment meanwhile.
        unsafe {
            match path {
                Some(path) => env::set_var(SEARCH_PATH, path),
                None => env::remove_var(SEARCH_PATH),
            }
        }
    }
}
