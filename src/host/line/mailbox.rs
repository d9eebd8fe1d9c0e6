//! These bounded queues lie between a [`LineDriver`](super::LineDriver) and its link's thread.

use std::{
    collections::VecDeque,
    mem,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use mio::Waker;

use super::{Incoming, Wake};
use crate::{
    link::TerminalMode,
    pc::serial::{ModemLines, Signal},
};

/// With this many bytes unsent, CTS drops.
const OUTGOING_LIMIT: usize = 4096;
/// An event counts for this many bytes.
const EVENT_WEIGHT: usize = 256;

/// This says how the link's thread is getting on with sending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sending {
    #[default]
    Down,
    /// The far side, or a flood limit, makes us wait.
    Held,
    /// Bytes are on their way out, and more are welcome.
    Busy,
    Idle,
}

#[derive(Default)]
struct State {
    bytes: VecDeque<u8>,
    /// Each comes with the count of bytes that had been received before it.
    events: VecDeque<(u64, Incoming)>,
    collected: u64,
    /// The thread has stopped reading until the queue is half empty.
    full: bool,
    outgoing: VecDeque<Signal>,
    outgoing_bytes: usize,
    sending: Sending,
    flow_control: bool,
    terminal_mode: TerminalMode,
    stays_lost: bool,
    closed: bool,
    finished: bool,
}

impl State {
    fn weight(&self) -> usize {
        self.bytes.len() + self.events.len() * EVENT_WEIGHT
    }

    fn cts(&self) -> bool {
        matches!(self.sending, Sending::Busy | Sending::Idle)
            && self.outgoing_bytes < OUTGOING_LIMIT
    }

    fn next(&mut self, room: usize) -> Option<Incoming> {
        let before_event = self.events.front().map(|(at, _)| (at - self.collected) as usize);
        if before_event == Some(0) {
            return self.events.pop_front().map(|(_, event)| event);
        }
        let count = before_event.unwrap_or(self.bytes.len()).min(room);
        self.collected += count as u64;
        if count > 0 { Some(Incoming::Bytes(self.bytes.drain(..count).collect())) } else { None }
    }
}

pub struct Mailbox {
    state: Mutex<State>,
    changed: Condvar,
    incoming_limit: usize,
    wake_line: Wake,
    wake_thread: Waker,
}

impl Mailbox {
    pub fn new(incoming_limit: usize, wake_line: Wake, wake_thread: Waker) -> Self {
        let (state, changed) = Default::default();
        Self { state, changed, incoming_limit, wake_line, wake_thread }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a change, and wakes the line if that moved CTS.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state();
        let cts = state.cts();
        let result = change(&mut state);
        let moved = cts != state.cts();
        drop(state);
        self.changed.notify_all();
        if moved {
            (self.wake_line)();
        }
        result
    }

    fn wait_until(&self, limit: Duration, done: impl Fn(&State) -> bool) {
        drop(self.changed.wait_timeout_while(self.state(), limit, |state| !done(state)));
    }

    pub fn wake_thread(&self) {
        // It fails only once the thread is gone.
        let _ = self.wake_thread.wake();
    }
}

/// The line calls these.
impl Mailbox {
    pub fn send(&self, signal: Signal) {
        self.change(|state| {
            if state.closed || state.finished {
                return;
            }
            if let Signal::Bytes(bytes) = &signal {
                state.outgoing_bytes += bytes.len();
            }
            state.outgoing.push_back(signal);
        });
        self.wake_thread();
    }

    pub fn collect(&self, room: usize, reported: ModemLines) -> Option<Incoming> {
        let mut state = self.state();
        if state.closed {
            return None;
        }
        let cts = state.cts();
        let next = if reported.cts && !cts { None } else { state.next(room) };
        if state.full && state.weight() <= self.incoming_limit / 2 {
            state.full = false;
            self.wake_thread();
        }
        match next {
            Some(Incoming::Modem(lines)) => Some(Incoming::Modem(ModemLines { cts, ..lines })),
            None if cts != reported.cts => Some(Incoming::Modem(ModemLines { cts, ..reported })),
            next => next,
        }
    }

    pub fn set_flow_control(&self, on: bool) {
        if mem::replace(&mut self.state().flow_control, on) != on {
            self.wake_thread();
        }
    }

    pub fn set_terminal_mode(&self, mode: TerminalMode) {
        self.state().terminal_mode = mode;
        self.wake_thread();
    }

    pub fn set_stays_lost(&self, stays_lost: bool) {
        self.state().stays_lost = stays_lost;
    }

    pub fn close(&self) {
        self.state().closed = true;
        self.wake_thread();
    }

    pub fn wait_until_sent(&self, limit: Duration) {
        self.wait_until(limit, |state| match state.sending {
            Sending::Down => true,
            Sending::Idle => state.outgoing.is_empty(),
            Sending::Held | Sending::Busy => false,
        });
    }

    pub fn wait_until_finished(&self, limit: Duration) {
        self.wait_until(limit, |state| state.finished);
    }
}

/// The link's thread calls these.
impl Mailbox {
    pub fn deliver(&self, incoming: Incoming) {
        let mut state = self.state();
        // Behind waiting bytes there is no news: the line comes back when it has room.
        let news = state.bytes.is_empty();
        match incoming {
            Incoming::Bytes(bytes) => state.bytes.extend(bytes),
            event => {
                let received = state.collected + state.bytes.len() as u64;
                state.events.push_back((received, event));
            }
        }
        state.full |= state.weight() >= self.incoming_limit;
        drop(state);
        if news {
            (self.wake_line)();
        }
    }

    pub fn has_room(&self) -> bool {
        !self.state().full
    }

    /// Returns the next signal, if it is one that the thread is `ready` for.
    pub fn take(&self, ready: impl FnOnce(&Signal) -> bool) -> Option<Signal> {
        self.change(|state| {
            let signal = state.outgoing.pop_front_if(|signal| ready(signal))?;
            if let Signal::Bytes(bytes) = &signal {
                state.outgoing_bytes -= bytes.len();
            }
            if state.sending == Sending::Idle {
                state.sending = Sending::Busy;
            }
            Some(signal)
        })
    }

    pub fn discard_unsent_bytes(&self) {
        self.change(|state| {
            state.outgoing.retain(|signal| !matches!(signal, Signal::Bytes(_)));
            state.outgoing_bytes = 0;
        });
    }

    pub fn set_sending(&self, sending: Sending) {
        self.change(|state| state.sending = sending);
    }

    pub fn flow_control(&self) -> bool {
        self.state().flow_control
    }

    pub fn terminal_mode(&self) -> TerminalMode {
        self.state().terminal_mode
    }

    pub fn stays_lost(&self) -> bool {
        self.state().stays_lost
    }

    pub fn is_closed(&self) -> bool {
        self.state().closed
    }

    pub fn finish(&self) {
        self.change(|state| state.finished = true);
    }
}
