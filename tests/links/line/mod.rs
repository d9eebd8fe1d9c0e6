//! The host's line by itself, where no UART holds the bytes to a line's speed.

mod network;
mod serial;

use std::sync::{Arc, mpsc};

use cchess::internals::{
    app::{Incoming, LinkRequest, Named},
    host::line::LineDriver,
    link::LinkEvent,
    pc::serial::{Framing, ModemLines, Signal},
};

use crate::rigs::PATIENCE;

/// Polls only when woken, so that a lost wake-up fails the test.
struct Driver {
    line: LineDriver,
    woken: mpsc::Receiver<()>,
    lines: ModemLines,
}

fn request(address: &str) -> LinkRequest {
    LinkRequest {
        address: address.parse().unwrap(),
        framing: Framing::NETWORK,
        our_id: "ann".into(),
        persistent: false,
        named: Named::default(),
    }
}

impl Driver {
    fn open(request: LinkRequest) -> Self {
        let (wake, woken) = mpsc::sync_channel(1);
        let mut line = LineDriver::new(Arc::new(move || _ = wake.try_send(())));
        line.open(request);
        Self { line, woken, lines: ModemLines::default() }
    }

    fn poll(&mut self, room: usize) -> Option<Incoming> {
        let incoming = self.line.poll(room);
        if let Some(Incoming::Modem(lines)) = incoming {
            self.lines = lines;
        }
        incoming
    }

    #[track_caller]
    fn next(&mut self, room: usize) -> Incoming {
        loop {
            match self.poll(room) {
                Some(incoming) => return incoming,
                None => self.woken.recv_timeout(PATIENCE).expect("the line stays silent"),
            }
        }
    }

    /// The next `Up` or `Down`. No byte may come before it.
    #[track_caller]
    fn state(&mut self) -> LinkEvent {
        loop {
            match self.next(usize::MAX) {
                Incoming::Link(event @ (LinkEvent::Up | LinkEvent::Down { .. })) => return event,
                Incoming::Bytes(bytes) => panic!("unexpected {}", bytes.escape_ascii()),
                _ => {}
            }
        }
    }

    #[track_caller]
    fn expect_up(&mut self) {
        assert_eq!(self.state(), LinkEvent::Up);
    }

    #[track_caller]
    fn expect_down(&mut self, words: &str, retry: bool) {
        let event = self.state();
        let LinkEvent::Down { reason, retrying } = &event else { panic!("{event:?}") };
        assert!(reason.contains(words) && *retrying == retry, "{event:?}");
    }

    #[track_caller]
    fn receive(&mut self, count: usize) -> Vec<u8> {
        let mut received = Vec::new();
        while received.len() < count {
            match self.next((count - received.len()).min(1000)) {
                Incoming::Bytes(bytes) => received.extend(bytes),
                Incoming::Link(down @ LinkEvent::Down { .. }) => panic!("{down:?}"),
                _ => {}
            }
        }
        received
    }

    fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.line.signal(Signal::Bytes(bytes.as_ref().to_vec()));
    }

    /// Sends as a UART would, until CTS has dropped and stays down. Returns all that was sent.
    fn fill(&mut self) -> Vec<u8> {
        let mut sent = Vec::new();
        loop {
            while self.poll(0).is_some() {}
            if self.lines.cts {
                let block = noise(1000, sent.len() as u64);
                sent.extend(&block);
                self.send(block);
                assert!(sent.len() < 64 << 20, "CTS never drops");
            } else if self.woken.recv_timeout(std::time::Duration::from_millis(300)).is_err() {
                return sent;
            }
        }
    }

    #[track_caller]
    fn await_cts(&mut self) {
        while !self.lines.cts {
            self.next(0);
        }
    }
}

fn noise(count: usize, seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; count];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}
