//! A link plugs into the UART here. News of the link waits behind the bytes that came before it,
//! so that an opponent's last words are read before their leaving is.

use std::collections::VecDeque;

use crate::{app::Incoming, pc::com::ComPort};

#[derive(Debug, Default)]
pub struct Connector {
    waiting: VecDeque<Incoming>,
}

impl Connector {
    pub fn room(&self, port: &ComPort) -> usize {
        if self.waiting.is_empty() { port.uart().room() } else { 0 }
    }

    pub fn accept(&mut self, incoming: Incoming, port: &mut ComPort) {
        // Sending must stop and go at once, however far behind the receiver is.
        if let Incoming::Modem(lines) = incoming {
            port.connector().set_modem_lines(lines);
        }
        self.waiting.push_back(incoming);
    }

    /// Gives the UART its bytes, and returns the next news whose turn has come.
    pub fn poll_news(&mut self, port: &mut ComPort) -> Option<Incoming> {
        while let Incoming::Bytes(bytes) = self.waiting.front()? {
            port.connector().receive(bytes);
            self.waiting.pop_front();
        }
        if port.uart().is_receiving() { None } else { self.waiting.pop_front() }
    }
}
