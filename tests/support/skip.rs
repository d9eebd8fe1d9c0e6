//! Tests that cannot run on this machine.

use std::{
    io::{self, Write},
    thread,
};

/// Says that the running test is skipped, and why. Call it on the test's own thread, then return.
/// `scripts/test` counts that test as skipped, and not as passed.
pub fn skip(reason: &str) {
    let thread = thread::current();
    let test = thread.name().expect("called on the test's own thread");
    // The test harness hides what `eprintln!` prints. One write keeps the line in one piece.
    let line = format!("\nskipped: {test}: {reason}\n");
    io::stderr().write_all(line.as_bytes()).unwrap();
}
