//! Whatever is plugged in behind the UART: a serial port or a network connection.
//!
//! Each open link has one thread, which sleeps until its device or the [`Line`] has work for it.

mod mailbox;
mod network;
mod ports;
mod serial;
mod worker;

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

pub use ports::ports;

use self::{mailbox::Mailbox, worker::Worker};
use crate::{
    app::{Incoming, LinkRequest},
    link::LinkEvent,
    pc::serial::{ModemLines, Signal},
};

/// How long the program's exit waits for a link to say goodbye or restore its port.
const CLOSING_LIMIT: Duration = Duration::from_secs(5);

pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// No call blocks, but for [`Line::drain`] and dropping it.
pub struct Line {
    wake: Wake,
    flow_control: bool,
    /// Of the latest link, which may be closing.
    mailbox: Option<Arc<Mailbox>>,
    thread: Option<JoinHandle<()>>,
    reported: ModemLines,
    /// The last link's modem lines have yet to be reported as down.
    unplugged: bool,
    failure: Option<LinkEvent>,
}

impl Line {
    /// `wake` is called, from any thread, when [`Line::poll`] has something new.
    pub fn new(wake: Wake) -> Self {
        Self {
            wake,
            flow_control: false,
            mailbox: None,
            thread: None,
            reported: ModemLines::default(),
            unplugged: false,
            failure: None,
        }
    }

    /// Replaces any open link.
    pub fn open(&mut self, request: LinkRequest) {
        self.close();
        let started = Worker::new(&request.address, self.wake.clone()).and_then(|worker| {
            let mailbox = worker.mailbox.clone();
            mailbox.set_flow_control(self.flow_control);
            let previous = self.thread.take();
            self.thread = Some(thread::Builder::new().name("line".into()).spawn(move || {
                // It may still hold the very port, socket or nick that we want.
                let _ = previous.map(JoinHandle::join);
                worker.run(request);
            })?);
            Ok(mailbox)
        });
        match started {
            Ok(mailbox) => self.mailbox = Some(mailbox),
            Err(error) => {
                let reason = format!("Cannot start the line: {error}. Close some other programs.");
                self.failure = Some(LinkEvent::Down { reason, retrying: false });
            }
        }
    }

    /// Nothing more is heard of the link, but that its modem lines are down.
    pub fn close(&mut self) {
        if let Some(mailbox) = &self.mailbox {
            mailbox.close();
        }
        self.unplugged = self.reported != ModemLines::default();
        self.failure = None;
        (self.wake)();
    }

    /// A network link ignores DTR and the framing. With no link, the signal goes nowhere.
    pub fn signal(&mut self, signal: Signal) {
        if let Some(mailbox) = &self.mailbox {
            mailbox.send(signal);
        }
    }

    /// Says whether the open link is reopened when it is lost. At first it is.
    pub fn set_reopens_when_lost(&mut self, reopens: bool) {
        if let Some(mailbox) = &self.mailbox {
            mailbox.set_stays_lost(!reopens);
        }
    }

    /// Whether a serial port obeys the cable's CTS.
    pub fn set_flow_control(&mut self, on: bool) {
        self.flow_control = on;
        if let Some(mailbox) = &self.mailbox {
            mailbox.set_flow_control(on);
        }
    }

    /// The next thing that happened, with at most `room` bytes. Only a change of CTS overtakes
    /// bytes that wait for room.
    pub fn poll(&mut self, room: usize) -> Option<Incoming> {
        let incoming = if std::mem::take(&mut self.unplugged) {
            Incoming::Modem(ModemLines::default())
        } else if let Some(failure) = self.failure.take() {
            Incoming::Link(failure)
        } else {
            self.mailbox.as_ref()?.collect(room, self.reported)?
        };
        if let Incoming::Modem(lines) = incoming {
            self.reported = lines;
        }
        Some(incoming)
    }

    /// Waits until all that was signalled has left, or the link is down, or `limit` has passed.
    pub fn drain(&mut self, limit: Duration) {
        if let Some(mailbox) = &self.mailbox {
            mailbox.wait_until_sent(limit);
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        if let Some(mailbox) = &self.mailbox {
            mailbox.close();
            mailbox.wait_until_finished(CLOSING_LIMIT);
        }
    }
}
