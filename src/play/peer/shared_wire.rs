//! Another protocol can share the conference's line, with its IDs, its echo and its logon.

use super::outbox::Outbox;
use crate::{
    conference::{Retry, SealKey},
    play::wire::{Engagement, Wire},
};

/// It leads to one player, in private where that is possible, or to whoever listens.
pub struct SharedWire<'a> {
    outbox: &'a mut Outbox,
    to: Option<&'a str>,
}

impl<'a> SharedWire<'a> {
    pub(super) fn new(outbox: &'a mut Outbox, to: Option<&'a str>) -> Self {
        Self { outbox, to }
    }

    pub fn is_up(&self) -> bool {
        self.outbox.is_up()
    }

    pub fn is_direct(&self) -> bool {
        self.outbox.is_direct()
    }

    /// Says whether a line to one player reaches nobody else.
    pub fn is_private(&self) -> bool {
        self.outbox.is_direct() || self.outbox.is_channel()
    }

    pub fn is_our_name(&self, name: &str) -> bool {
        self.outbox.is_our_name(name)
    }

    /// The opponent has been heard, or the user has said that the logon is done.
    pub fn leave_logon(&mut self) {
        self.outbox.leave_logon();
    }

    /// While the user is engaged in another game, no game of chess is awaited unasked.
    pub fn set_engagement(&mut self, engagement: Engagement) {
        self.outbox.set_engagement(engagement);
    }
}

impl Wire for SharedWire<'_> {
    fn send(&mut self, line: &str) {
        match self.to {
            Some(name) if self.outbox.is_channel() => self.outbox.send_in_private(name, line),
            _ => self.outbox.send_sealed(line),
        }
    }

    fn call_key(&self) -> SealKey {
        self.outbox.call_key()
    }

    fn is_open(&self) -> bool {
        self.outbox.is_open()
    }

    fn tried(&self, retry: &mut Retry) {
        self.outbox.tried(retry);
    }
}
