//! The user's talk is shown as said only once it can leave.

use std::time::Duration;

use super::{
    connection::{Connection, SendError},
    event::Notice,
    outbox::CoreOutbox,
};
use crate::play::Games;

/// Talk waits here while the port is tested for a modem, which would take it for a command.
#[derive(Default)]
pub struct PendingTalk(Vec<String>);

impl PendingTalk {
    pub fn add(&mut self, text: String, connection: &mut Connection) -> Result<(), SendError> {
        connection.prepare_for_talk(&text)?;
        self.0.push(text);
        Ok(())
    }

    /// Says what has waited, or tells the user why that cannot be done.
    pub fn release(
        &mut self,
        now: Duration,
        connection: &Connection,
        games: &mut Games,
        outbox: &mut CoreOutbox,
    ) {
        if connection.is_testing_for_modem() {
            return;
        }
        for text in self.0.drain(..) {
            match connection.check_far_end() {
                Ok(()) => games.say(now, &text),
                Err(error) => outbox.notify(Notice::Unsent(error)),
            }
        }
    }
}
