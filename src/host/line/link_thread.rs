//! A link's thread opens the link, and opens it again when it is lost.

use std::{
    convert::Infallible,
    io,
    ops::RangeInclusive,
    sync::Arc,
    time::{Duration, Instant},
};

use mio::{Events, Interest, Poll, Token, Waker, event::Source};

use super::{
    Incoming, Wake,
    mailbox::{Mailbox, Sending},
};
use crate::{
    link::{Address, LinkEvent, LinkFault},
    pc::serial::ModemLines,
};

/// This many received bytes may wait for the UART before we stop reading.
const BACKLOG: usize = 64 << 10;
/// An IRC server's PING comes behind the talk, so there we read on: over an hour at 9600 baud.
const IRC_BACKLOG: usize = 4 << 20;
/// A link that stayed up this long has earned a quick retry.
const STEADY: Duration = Duration::from_secs(10);
/// Every wake-up looks at everything, so one token serves all.
const ANY: Token = Token(0);

pub enum Stop {
    /// The line closed the link.
    Closed,
    Fault(LinkFault),
}

impl<E: Into<LinkFault>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Fault(error.into())
    }
}

pub trait Link {
    /// Opens the link and carries its bytes for as long as it lasts.
    fn serve(&mut self, worker: &mut LinkThread) -> Result<Infallible, Stop>;

    /// Returns the first and the longest pause before another attempt.
    fn back_off(&self) -> RangeInclusive<Duration>;
}

pub struct LinkThread {
    mailbox: Arc<Mailbox>,
    poll: Poll,
    events: Events,
    lines: ModemLines,
    up_since: Option<Instant>,
    has_been_up: bool,
}

impl LinkThread {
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

    pub fn mailbox(&self) -> &Arc<Mailbox> {
        &self.mailbox
    }

    /// With `persistent`, a link that has never been up is tried again too.
    pub fn run(mut self, link: Result<Box<dyn Link>, LinkFault>, persistent: bool) {
        let Err(stop) = match link {
            Ok(link) => self.keep_open(link, persistent),
            Err(fault) => Err(Stop::Fault(fault)),
        };
        if let Stop::Fault(LinkFault::Passing(reason) | LinkFault::Lasting(reason)) = stop {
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
                Stop::Fault(LinkFault::Passing(reason)) if retries => reason,
                stop => return Err(stop),
            };
            if last_reason.as_ref() != Some(&reason) || lasted.is_some() {
                last_reason = Some(reason.clone());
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

    /// Sleeps until something may have changed, or until the limit.
    pub fn sleep_even_if_closed(&mut self, limit: Option<Duration>) {
        // An interrupted sleep is only a short one.
        let _ = self.poll.poll(&mut self.events, limit);
    }

    pub fn sleep(&mut self, limit: Option<Duration>) -> Result<(), Stop> {
        if !self.mailbox.is_closed() {
            self.sleep_even_if_closed(limit);
        }
        if self.mailbox.is_closed() { Err(Stop::Closed) } else { Ok(()) }
    }

    /// Sleeps once, and says whether there was any time left to do so.
    pub fn sleep_until(&mut self, deadline: Instant) -> Result<bool, Stop> {
        let left = deadline.saturating_duration_since(Instant::now());
        self.sleep(Some(left)).map(|()| !left.is_zero())
    }

    /// Says whether the last sleep brought word that the far side has closed.
    pub fn saw_hang_up(&self) -> bool {
        self.events.iter().any(|event| event.is_read_closed())
    }
}
