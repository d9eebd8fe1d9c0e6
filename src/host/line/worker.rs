//! A link's thread: it opens the link, and opens it again when it is lost.

use std::{
    convert::Infallible,
    io::{self, ErrorKind, Write},
    ops::RangeInclusive,
    sync::Arc,
    time::{Duration, Instant},
};

use mio::{Events, Interest, Poll, Token, Waker, event::Source};

use super::{
    Incoming, LinkRequest, Wake,
    mailbox::{Mailbox, Sending},
    network, serial,
};
use crate::{
    link::{Address, Fault, LinkEvent},
    pc::serial::ModemLines,
};

/// How many received bytes may wait for the UART before we stop reading.
const BACKLOG: usize = 64 << 10;
/// An IRC server's PING comes behind the talk, so there we read on: over an hour at 9600 baud.
const IRC_BACKLOG: usize = 4 << 20;
pub const READ_SIZE: usize = 4096;
/// A link that stayed up this long has earned a quick retry.
const STEADY: Duration = Duration::from_secs(10);
/// Every wake-up looks at everything, so one token serves all.
const ANY: Token = Token(0);

pub enum Stop {
    /// The line closed the link.
    Closed,
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub trait Link {
    /// Opens the link and carries its bytes for as long as it lasts.
    fn serve(&mut self, worker: &mut Worker) -> Result<Infallible, Stop>;

    /// The first and the longest pause before another attempt.
    fn back_off(&self) -> RangeInclusive<Duration>;
}

pub struct Worker {
    pub mailbox: Arc<Mailbox>,
    poll: Poll,
    events: Events,
    lines: ModemLines,
    up_since: Option<Instant>,
    has_been_up: bool,
}

impl Worker {
    pub fn new(address: &Address, wake: Wake) -> io::Result<Self> {
        let poll = Poll::new()?;
        let backlog = if matches!(address, Address::Irc(_)) { IRC_BACKLOG } else { BACKLOG };
        let mailbox = Arc::new(Mailbox::new(backlog, wake, Waker::new(poll.registry(), ANY)?));
        let events = Events::with_capacity(8);
        Ok(Self {
            mailbox,
            poll,
            events,
            lines: ModemLines::default(),
            up_since: None,
            has_been_up: false,
        })
    }

    pub fn run(mut self, request: LinkRequest) {
        let LinkRequest { address, framing, our_id, persistent, named } = request;
        let link = match address {
            Address::Serial { path, piggyback } => {
                Ok(serial::link(path, framing, piggyback.then_some(named)))
            }
            Address::Listen(endpoint) => Ok(network::listener(endpoint)),
            Address::Tcp(endpoint) => Ok(network::tcp(endpoint)),
            Address::Telnet(endpoint) => Ok(network::telnet(endpoint)),
            Address::Irc(address) => network::irc(address, &our_id),
        };
        let outcome = link.map_err(Stop::from).and_then(|link| self.keep_open(link, persistent));
        if let Err(Stop::Fault(Fault::Passing(reason) | Fault::Lasting(reason))) = outcome {
            self.tell(LinkEvent::Down { reason, retrying: false });
        }
        self.mailbox.finish();
    }

    fn keep_open(&mut self, mut link: Box<dyn Link>, persistent: bool) -> Result<Infallible, Stop> {
        let mut pause = Duration::ZERO;
        let mut last_reason = None;
        loop {
            // Our own reports take room too.
            self.sleep(Some(Duration::ZERO))?;
            while !self.mailbox.has_room() {
                self.sleep(None)?;
            }
            let Err(stop) = link.serve(self);
            self.mailbox.set_sending(Sending::Down);
            self.set_lines(ModemLines::default());
            let lasted = self.up_since.take().map(|since| since.elapsed());
            let retries = if self.has_been_up { !self.mailbox.stays_lost() } else { persistent };
            let reason = match stop {
                Stop::Fault(Fault::Passing(reason)) if retries => reason,
                stop => return Err(stop),
            };
            if last_reason.replace(reason.clone()).as_ref() != Some(&reason) || lasted.is_some() {
                self.tell(LinkEvent::Down { reason, retrying: true });
            }
            let (first, longest) = link.back_off().into_inner();
            pause = if lasted > Some(STEADY) { first } else { (pause * 2).clamp(first, longest) };
            let again = Instant::now() + pause;
            while self.sleep_until(again)? {}
        }
    }

    pub fn tell(&mut self, event: LinkEvent) {
        if event == LinkEvent::Up {
            // What was meant for a lost connection might land in a password prompt.
            if std::mem::replace(&mut self.has_been_up, true) {
                self.mailbox.discard_unsent_bytes();
            }
            self.up_since = Some(Instant::now());
            self.mailbox.set_sending(Sending::Idle);
        }
        self.mailbox.deliver(Incoming::Link(event));
    }

    pub fn is_up(&self) -> bool {
        self.up_since.is_some()
    }

    /// Reports all but CTS, which follows [`Sending`].
    pub fn set_lines(&mut self, lines: ModemLines) {
        let lines = ModemLines { cts: false, ..lines };
        if lines != self.lines {
            self.lines = lines;
            self.mailbox.deliver(Incoming::Modem(lines));
        }
    }

    /// From now on, `source` ends a sleep when it becomes ready.
    pub fn watch(&self, source: &mut impl Source, interest: Interest) -> io::Result<()> {
        self.poll.registry().register(source, ANY, interest)
    }

    /// Sleeps until something may have changed, whether or not the link is closed.
    pub fn doze(&mut self, limit: Option<Duration>) {
        // An interrupted sleep is only a short one.
        let _ = self.poll.poll(&mut self.events, limit);
    }

    pub fn sleep(&mut self, limit: Option<Duration>) -> Result<(), Stop> {
        if !self.mailbox.is_closed() {
            self.doze(limit);
        }
        if self.mailbox.is_closed() { Err(Stop::Closed) } else { Ok(()) }
    }

    /// Sleeps once, and says whether there was any time left to do so.
    pub fn sleep_until(&mut self, deadline: Instant) -> Result<bool, Stop> {
        let left = deadline.saturating_duration_since(Instant::now());
        self.sleep(Some(left)).map(|()| !left.is_zero())
    }

    /// Whether the last sleep brought word that the far side has closed.
    pub fn saw_hang_up(&self) -> bool {
        self.events.iter().any(|event| event.is_read_closed())
    }
}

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

/// The system's words for an error, without its number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().trim_end_matches('.').to_lowercase()
}
