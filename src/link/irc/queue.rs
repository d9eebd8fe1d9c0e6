//! Messages wait here for the flood limit.

use std::{collections::VecDeque, time::Duration};

/// RFC 1459, section 8.10, charges two seconds a message and allows ten in advance. ircu adds a
/// second for every 120 bytes.
const MESSAGE_COST: Duration = Duration::from_secs(2);
const BYTES_A_SECOND: usize = 120;
const CREDIT: Duration = Duration::from_secs(8);
/// Talk leaves this much of the credit, so that a move never waits behind it for long.
const KEPT_FOR_PLAY: Duration = Duration::from_secs(4);
/// With this many waiting, no more are taken from the UART.
const MAX_WAITING: usize = 64;
/// ircu drops a client with 1,024 bytes waiting, so at the end no more than this is sent at once.
const LAST_WORDS: usize = 900;

/// The order is that in which messages are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Play,
    /// It tells the room who is here, or a watcher the moves so far.
    Room,
    Talk,
}

/// This keeps the account that a server keeps of our messages.
#[derive(Debug, Default)]
pub struct FloodLimit {
    /// By then the server will have forgiven all that we have sent.
    paid_until: Duration,
}

impl FloodLimit {
    pub fn charge(&mut self, now: Duration, bytes: usize) {
        let surcharge = Duration::from_secs((bytes / BYTES_A_SECOND) as u64);
        self.paid_until = self.paid_until.max(now) + MESSAGE_COST + surcharge;
    }

    /// Returns when the next message may be sent.
    pub fn allows_at(&self) -> Duration {
        self.paid_until.saturating_sub(CREDIT)
    }

    fn allows_talk_at(&self) -> Duration {
        self.paid_until.saturating_sub(CREDIT - KEPT_FOR_PLAY)
    }
}

#[derive(Debug, Default)]
pub(super) struct SendQueue {
    waiting: VecDeque<(Priority, String)>,
    limit: FloodLimit,
}

impl SendQueue {
    /// Queues a whole message. A command that is waiting already is not queued again.
    pub fn push(&mut self, message: String) {
        let text = message.split_once(" :").map_or("", |(_, text)| text);
        let priority = match text.strip_prefix("CHESS: ") {
            Some(words) if words.starts_with("HERE ") || words.contains(" __ ") => Priority::Room,
            Some(_) => Priority::Play,
            None => Priority::Talk,
        };
        if priority != Priority::Talk {
            // The later one keeps its place, since HERE must end with what is true now.
            let twin = self.waiting.iter().position(|(_, waiting)| *waiting == message);
            match (twin, priority) {
                (Some(_), Priority::Play) => return,
                (Some(index), _) => drop(self.waiting.remove(index)),
                (None, _) => {}
            }
        }
        let place = self.waiting.partition_point(|(waiting, _)| *waiting <= priority);
        self.waiting.insert(place, (priority, message));
    }

    /// Gives the next message, if the flood limit allows it now.
    pub fn pop(&mut self, now: Duration) -> Option<String> {
        if self.deadline()? > now {
            return None;
        }
        let (_, message) = self.waiting.pop_front()?;
        self.limit.charge(now, message.len());
        Some(message)
    }

    pub fn deadline(&self) -> Option<Duration> {
        let (priority, _) = self.waiting.front()?;
        let is_talk = *priority == Priority::Talk;
        Some(if is_talk { self.limit.allows_talk_at() } else { self.limit.allows_at() })
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.waiting.len() < MAX_WAITING
    }

    /// Gives as many as a server will hold, since the connection is about to close.
    pub fn take_last_words(&mut self) -> Vec<String> {
        let (mut messages, mut bytes) = (Vec::new(), 0);
        for (_, message) in self.waiting.drain(..) {
            bytes += message.len() + 2;
            if bytes > LAST_WORDS {
                break;
            }
            messages.push(message);
        }
        messages
    }
}
