//! Whatever is plugged in behind the UART: a serial port or a network connection.
//!
//! Each open link has one thread, which sleeps until its device or the [`LineDriver`] has work for it.

mod error;
mod link_thread;
mod mailbox;
mod network;
mod nonblocking;
mod ports;
mod serial;

use std::{
    io,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

pub use ports::ports;

use self::{
    link_thread::{Link, LinkThread},
    mailbox::Mailbox,
};
use crate::{
    app::{Incoming, LinkRequest},
    link::{Address, LinkEvent, LinkFault, TerminalMode},
    pc::serial::{ModemLines, Signal},
};

/// The program's exit waits this long for a link to say goodbye or restore its port.
const CLOSING_LIMIT: Duration = Duration::from_secs(5);

pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// No call blocks, but for [`LineDriver::drain`] and dropping it.
pub struct LineDriver {
    wake: Wake,
    flow_control: bool,
    terminal_mode: TerminalMode,
    /// This is the latest link's, and that may be closing.
    mailbox: Option<Arc<Mailbox>>,
    thread: Option<JoinHandle<()>>,
    reported: ModemLines,
    /// The last link's modem lines have yet to be reported as down.
    unplugged: bool,
    failure: Option<LinkEvent>,
}

impl LineDriver {
    /// `wake` is called, from any thread, when [`LineDriver::poll`] has something new.
    pub fn new(wake: Wake) -> Self {
        Self {
            wake,
            flow_control: false,
            terminal_mode: TerminalMode::default(),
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
        match self.start_thread(request) {
            Ok(mailbox) => self.mailbox = Some(mailbox),
            Err(error) => {
                let reason = format!("Cannot start the line: {error}. Close some other programs.");
                self.failure = Some(LinkEvent::Down { reason, retrying: false });
            }
        }
    }

    fn start_thread(&mut self, request: LinkRequest) -> io::Result<Arc<Mailbox>> {
        let worker = LinkThread::new(&request.address, self.wake.clone())?;
        let mailbox = worker.mailbox().clone();
        mailbox.set_flow_control(self.flow_control);
        mailbox.set_terminal_mode(self.terminal_mode);
        let previous = self.thread.take();
        self.thread = Some(thread::Builder::new().name("line".into()).spawn(move || {
            // It may still hold the very port, socket or nick that we want.
            if let Some(previous) = previous {
                let _ = previous.join();
            }
            let persistent = request.persistent;
            worker.run(link_for(request), persistent);
        })?);
        Ok(mailbox)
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

    pub fn set_terminal_mode(&mut self, mode: TerminalMode) {
        self.terminal_mode = mode;
        if let Some(mailbox) = &self.mailbox {
            mailbox.set_terminal_mode(mode);
        }
    }

    /// Says whether a serial port obeys the cable's CTS.
    pub fn set_flow_control(&mut self, on: bool) {
        self.flow_control = on;
        if let Some(mailbox) = &self.mailbox {
            mailbox.set_flow_control(on);
        }
    }

    /// Returns the next thing that happened, with at most `room` bytes. Only a change of CTS overtakes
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

fn link_for(request: LinkRequest) -> Result<Box<dyn Link>, LinkFault> {
    let LinkRequest { address, framing, our_id, named, .. } = request;
    match address {
        Address::Serial { path, piggyback } => {
            Ok(serial::link(path, framing, piggyback.then_some(named)))
        }
        Address::Listen(endpoint) => Ok(network::listener(endpoint)),
        Address::Tcp(endpoint) => Ok(network::tcp(endpoint)),
        Address::Telnet(endpoint) => Ok(network::telnet(endpoint)),
        Address::Fics(address) => Ok(network::fics(address)),
        Address::Lichess => {
            Err(LinkFault::Lasting("Lichess is not reached through the UART.".into()))
        }
        Address::Irc(address) => network::irc(address, &our_id),
    }
}

impl Drop for LineDriver {
    fn drop(&mut self) {
        if let Some(mailbox) = &self.mailbox {
            mailbox.close();
            mailbox.wait_until_finished(CLOSING_LIMIT);
        }
    }
}
