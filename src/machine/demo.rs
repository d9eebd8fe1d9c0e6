//! The demo cable joins our UART to that of a second machine, with the computer in its seat.

use std::time::Duration;

use super::{HostEvent, Machine, connector::Connector, request::HostRequest};
use crate::{
    app::{
        Config, Incoming, Meeting, Opening,
        core::{Command, View, connection::CallCommand},
    },
    chess::Game,
    conference::Peer,
    link::LinkEvent,
    pc::{
        com::ComPort,
        serial::{ModemLines, Signal},
    },
};

const FAR_ID: &str = "COMPUTER";
/// A null modem crosses each side's DTR and RTS over to the other's inputs.
const CROSSED: ModemLines = ModemLines { cts: true, dsr: true, ring: false, carrier: true };

pub struct DemoCable {
    far: Box<Machine>,
}

impl DemoCable {
    pub fn plug(
        near: &View,
        seed: [u8; 32],
        connector: &mut Connector,
        port: &mut ComPort,
    ) -> Self {
        let computer = near.gameplay.computer();
        let mut far = Box::new(Machine::new(Config {
            engine: computer.engine().clone(),
            id: Some(FAR_ID.to_owned()),
            level: Some(computer.level()),
            classic: near.config.classic,
            opening: Opening::Computer(Game::default()),
            meeting: Some(Meeting::Await(Peer::Anyone)),
            ..Config::isolated(seed)
        }));
        far.advance(near.now);
        far.command(Command::ServeDemoCable);
        for news in [Incoming::Modem(CROSSED), Incoming::Link(LinkEvent::Up)] {
            far.handle(near.now, HostEvent::Line(news.clone()));
            connector.accept(news, port);
        }
        Self { far }
    }

    /// Returns the far machine's jobs and warnings, which become ours. Its other requests end here.
    pub fn advance(
        &mut self,
        now: Duration,
        connector: &mut Connector,
        port: &mut ComPort,
    ) -> Vec<HostRequest> {
        while let Some(signal) = port.connector().poll_signal() {
            match signal {
                Signal::Bytes(bytes) => {
                    self.far.handle(now, HostEvent::Line(Incoming::Bytes(bytes)))
                }
                Signal::Break(true) => self.far.pc.com_mut().connector().receive_break(),
                Signal::Framing(framing) => {
                    self.far.command(CallCommand::SetFraming(framing).into())
                }
                Signal::Break(false) | Signal::Dtr(_) => {}
            }
        }
        self.far.advance(now);
        let mut ours = Vec::new();
        while let Some(request) = self.far.poll_request() {
            match request {
                HostRequest::Signal(Signal::Bytes(bytes)) => {
                    connector.accept(Incoming::Bytes(bytes), port);
                }
                HostRequest::Warn(_) | HostRequest::Job(_) => ours.push(request),
                _ => {}
            }
        }
        ours
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.far.deadline()
    }
}
