//! The pump carries bytes over one connection.

use std::{
    io::{self, Read, Write},
    sync::LazyLock,
    time::{Duration, Instant},
};

use super::socket::Socket;
use crate::{
    host::line::{
        Incoming,
        error::NetworkError,
        link_thread::{LinkThread, Stop},
        mailbox::Sending,
        nonblocking::{READ_SIZE, if_ready, write_some},
    },
    link::{Codec, CodecOutput, Decoded, LinkEvent, LinkFault},
    pc::serial::{ModemLines, Signal},
};

/// A peer that asks and asks but reads no answer is not heard while this much is unsent.
const UNSENT_LIMIT: usize = 64 << 10;
const CONNECTED: ModemLines = ModemLines { cts: true, dsr: true, ring: false, carrier: true };

/// This is the codecs' clock.
fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub struct Pump<'a> {
    stream: Socket,
    codec: &'a mut dyn Codec,
    /// This begins a sentence about the far side.
    peer: String,
    out: CodecOutput,
    /// The far side has gone, though some of its bytes may be yet to read.
    ending: bool,
    /// As with a modem, dropping DTR ends a call that has come in.
    obeys_dtr: bool,
}

impl<'a> Pump<'a> {
    pub fn new(stream: Socket, codec: &'a mut dyn Codec, peer: String) -> Self {
        let mut out = CodecOutput::default();
        codec.handle_connect(now(), &mut out);
        Self { stream, codec, peer, out, ending: false, obeys_dtr: false }
    }

    pub fn obeying_dtr(self) -> Self {
        Self { obeys_dtr: true, ..self }
    }

    /// Does all that can be done now, and says how long we may sleep.
    pub fn run(&mut self, worker: &mut LinkThread) -> Result<Option<Duration>, LinkFault> {
        self.codec.handle_terminal(worker.mailbox().terminal_mode(), &mut self.out);
        self.report(worker);
        let reading = worker.mailbox().has_room() && self.out.wire.len() < UNSENT_LIMIT;
        let received = reading && self.receive(worker)?;
        let due = self.transmit(reading, worker)?;
        let can_read = worker.mailbox().has_room() && self.out.wire.len() < UNSENT_LIMIT;
        if received || can_read != reading {
            return Ok(Some(Duration::ZERO));
        }
        Ok(due.map(|due| due.saturating_sub(now())))
    }

    /// Says goodbye if the link is closed meanwhile.
    pub fn sleep(&mut self, limit: Option<Duration>, worker: &mut LinkThread) -> Result<(), Stop> {
        if let Err(closed) = worker.sleep(limit) {
            self.close(worker);
            return Err(closed);
        }
        self.ending |= worker.saw_hang_up();
        Ok(())
    }

    pub fn is_ending(&self) -> bool {
        self.ending
    }

    fn report(&mut self, worker: &mut LinkThread) {
        for heard in self.out.heard.drain(..) {
            match heard {
                Decoded::Bytes(bytes) => worker.mailbox().deliver(Incoming::Bytes(bytes)),
                Decoded::Event(event) => {
                    if event == LinkEvent::Up {
                        worker.set_lines(CONNECTED);
                    }
                    worker.tell(event);
                }
            }
        }
    }

    /// Says whether anything came.
    fn receive(&mut self, worker: &mut LinkThread) -> Result<bool, LinkFault> {
        let mut buffer = [0; READ_SIZE];
        let count = match if_ready(|| self.stream.read(&mut buffer)) {
            Ok(None) => return Ok(false),
            Ok(Some(0)) if worker.is_up() => {
                return Err(NetworkError::Closed { peer: self.peer.clone() }.into());
            }
            Ok(Some(0)) => return Err(self.explain(io::ErrorKind::UnexpectedEof.into(), worker)),
            Ok(Some(count)) => count,
            Err(error) => return Err(self.explain(error, worker)),
        };
        let outcome = self.codec.handle_wire(&buffer[..count], now(), &mut self.out);
        self.report(worker);
        outcome.map(|()| true)
    }

    fn explain(&self, error: io::Error, worker: &LinkThread) -> LinkFault {
        let peer = self.peer.clone();
        let tls_error = error.get_ref().and_then(|inner| inner.downcast_ref::<rustls::Error>());
        LinkFault::from(match tls_error.cloned() {
            Some(rustls::Error::InvalidCertificate(problem)) => {
                NetworkError::BadCertificate { peer, problem }
            }
            Some(error) => NetworkError::TlsFailed { peer, error },
            None if worker.is_up() => NetworkError::Broken { peer, error },
            None => NetworkError::ClosedEarly { peer },
        })
    }

    /// Says when the codec is next due.
    fn transmit(
        &mut self,
        reading: bool,
        worker: &LinkThread,
    ) -> Result<Option<Duration>, LinkFault> {
        loop {
            let due = self.codec.handle_time(now(), reading, &mut self.out)?;
            let clear = self.flush() && self.codec.is_clear();
            match worker.mailbox().take(|_| clear) {
                Some(Signal::Bytes(bytes)) => {
                    self.codec.handle_terminal(worker.mailbox().terminal_mode(), &mut self.out);
                    self.codec.handle_uart(&bytes, &mut self.out);
                }
                Some(Signal::Break(true)) => self.codec.handle_break(&mut self.out),
                Some(Signal::Dtr(false)) if self.obeys_dtr => {
                    return Err(NetworkError::Dismissed { peer: self.peer.clone() }.into());
                }
                Some(Signal::Break(false) | Signal::Dtr(_) | Signal::Framing(_)) => {}
                None => {
                    if worker.is_up() {
                        worker.mailbox().set_sending(if clear {
                            Sending::Idle
                        } else {
                            Sending::Held
                        });
                    }
                    return Ok(due);
                }
            }
        }
    }

    /// Says whether the socket took everything.
    fn flush(&mut self) -> bool {
        let written = write_some(&mut self.stream, &mut self.out.wire);
        match written.and_then(|_| if_ready(|| self.stream.flush())) {
            Ok(flushed) => flushed.is_some() && self.out.wire.is_empty(),
            // Reading reports the loss, after the last bytes that the peer sent.
            Err(_) => {
                self.out.wire.clear();
                self.ending = true;
                false
            }
        }
    }

    /// Closing a socket that has unread bytes resets it, which may cost the peer our last words.
    fn close(&mut self, worker: &mut LinkThread) {
        let _ = self.transmit(true, worker);
        let before = self.out.wire.len();
        let deadline = Instant::now() + self.codec.handle_close(&mut self.out);
        let said_goodbye = self.out.wire.len() > before;
        if self.flush() && !said_goodbye {
            self.stream.finish();
        }
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match if_ready(|| self.stream.read(&mut [0; READ_SIZE])) {
                Ok(Some(0)) | Err(_) => return,
                Ok(Some(_)) => {}
                Ok(None) => worker.sleep_even_if_closed(Some(left)),
            }
            self.flush();
        }
    }
}
