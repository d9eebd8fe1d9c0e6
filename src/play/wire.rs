//! A wire carries checked lines to one far party, for a protocol that does not own the line.

use crate::conference::{Retry, SealKey};

pub trait Wire {
    /// Sends a whole line, from `CHESS:` on. It may be lost.
    fn send(&mut self, line: &str);

    /// Returns the key that seals our calls here.
    fn call_key(&self) -> SealKey;

    /// Says whether a line may be sent that nobody has just asked for.
    fn is_open(&self) -> bool;

    /// Sets the time of the next try, after one has been sent.
    fn tried(&self, retry: &mut Retry);
}

/// This says how far the user is taken up with the protocol that borrows the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engagement {
    None,
    /// They are looking for a game, or back at one that is over.
    Free,
    Busy,
}
