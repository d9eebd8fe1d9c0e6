//! The demo cable: a second machine with the computer in its seat, joined to ours UART to UART.

use std::{collections::VecDeque, time::Duration};

use super::{Connector, Event, Machine, Request};
use crate::{
    app::{App, Config, Incoming, Meeting, Opening, core::connection::CallCommand},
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
    pub fn plug(connector: &mut Connector, port: &mut ComPort, app: &mut App) -> Self {
        let mut far = Box::new(Machine::new(Config {
            engine: app.cx.desk.computer.engine().clone(),
            id: Some(FAR_ID.to_owned()),
            level: Some(app.cx.desk.computer.level()),
            classic: app.cx.config.classic,
            opening: Opening::Computer(Game::default()),
            meeting: Some(Meeting::Await(Peer::Anyone)),
            ..Config::isolated([(); 32].map(|()| app.cx.random.u8(..)))
        }));
        far.app.cx.desk.computer.never_give_up();
        far.advance(app.cx.now);
        far.app.cx.call(CallCommand::PlugDemoCable);
        for news in [Incoming::Modem(CROSSED), Incoming::Link(LinkEvent::Up)] {
            far.handle(app.cx.now, Event::Line(news.clone()));
            connector.accept(news, port);
        }
        Self { far }
    }

    /// The far machine's thinking runs as a job of ours; the rest of its requests end here.
    pub fn advance(
        &mut self,
        now: Duration,
        connector: &mut Connector,
        port: &mut ComPort,
        app: &mut App,
        host: &mut VecDeque<Request>,
    ) {
        while let Some(signal) = port.connector().poll_signal() {
            match signal {
                Signal::Bytes(bytes) => self.far.handle(now, Event::Line(Incoming::Bytes(bytes))),
                Signal::Break(true) => self.far.pc.com_mut().connector().receive_break(),
                Signal::Framing(framing) => self.far.app.cx.call(CallCommand::SetFraming(framing)),
                Signal::Break(false) | Signal::Dtr(_) => {}
            }
        }
        self.far.advance(now);
        while let Some(request) = self.far.poll_request() {
            match request {
                Request::Signal(Signal::Bytes(bytes)) => {
                    connector.accept(Incoming::Bytes(bytes), port);
                }
                Request::Warn(text) => app.cx.warn(&text),
                Request::Job(_) => host.push_back(request),
                _ => {}
            }
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.far.deadline()
    }
}
