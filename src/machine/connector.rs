//! Where a link plugs into the UART. News of the link waits behind the bytes that came before it,
//! so that an opponent's last words are read before their leaving is.

use std::collections::VecDeque;

use crate::app::{App, Incoming};

#[derive(Debug, Default)]
pub struct Connector {
    waiting: VecDeque<Incoming>,
}

impl Connector {
    pub fn room(&self, app: &App) -> usize {
        if self.waiting.is_empty() { app.cx.line.port.uart().room() } else { 0 }
    }

    pub fn accept(&mut self, incoming: Incoming, app: &mut App) {
        // Sending must stop and go at once, however far behind the receiver is.
        if let Incoming::Modem(lines) = incoming {
            app.cx.line.port.connector().set_modem_lines(lines);
        }
        self.waiting.push_back(incoming);
        self.deliver(app);
    }

    pub fn deliver(&mut self, app: &mut App) {
        while let Some(next) = self.waiting.pop_front_if(|next| {
            matches!(next, Incoming::Bytes(_)) || !app.cx.line.port.uart().is_receiving()
        }) {
            match next {
                Incoming::Bytes(bytes) => app.cx.line.port.connector().receive(&bytes),
                news => app.hear_of_link(news),
            }
        }
    }
}
