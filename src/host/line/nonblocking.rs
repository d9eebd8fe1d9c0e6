//! This module reads and writes devices that never block.

use std::io::{self, ErrorKind, Write};

pub const READ_SIZE: usize = 4096;

/// Makes `None` of a device that is not ready.
pub fn if_ready<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<Option<T>> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
            result => return result.map(Some),
        }
    }
}

/// Moves as much of `unsent` as the device takes, and says how much that was.
pub fn write_some(device: &mut impl Write, unsent: &mut Vec<u8>) -> io::Result<usize> {
    let before = unsent.len();
    while !unsent.is_empty()
        && let Some(count @ 1..) = if_ready(|| device.write(unsent))?
    {
        unsent.drain(..count);
    }
    Ok(before - unsent.len())
}
