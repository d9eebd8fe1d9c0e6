//! A whole machine on the model server, on virtual time.

use std::{mem, time::Duration};

use cchess::internals::{
    app::{Config, Incoming, LineWords},
    link::Address,
    machine::HostEvent,
};

use super::{
    super::{Rig, StatusReport},
    Dialect,
    model::Model,
};

const SLICE: Duration = Duration::from_millis(20);

pub struct Visit {
    pub rig: Rig,
    pub server: Model,
    /// It is `None` while the link is down.
    connection: Option<usize>,
}

impl Visit {
    /// A `Rig` opens no socket, so the address is never called.
    pub fn config(id: &str) -> Config {
        let address = Address::connect("fics://127.0.0.1").ok();
        Config { line: Some(LineWords { address, ..LineWords::default() }), ..Rig::config(id) }
    }

    /// These players are there before us.
    pub fn server_with(dialect: Dialect, others: &[&str]) -> Model {
        let mut server = Model::new(dialect);
        for name in others {
            server.arrive(name);
        }
        server
    }

    pub fn new(config: Config, server: Model) -> Self {
        Self::join(Rig::new(config), server)
    }

    /// The rig's line must be up.
    pub fn join(rig: Rig, mut server: Model) -> Self {
        let mut visit = Self { rig, connection: Some(server.connect()), server };
        visit.pass(2);
        visit
    }

    pub fn pass(&mut self, seconds: u32) {
        for _ in 0..seconds * 50 {
            self.rig.pass(SLICE);
            let Some(connection) = self.connection else { continue };
            self.server.receive(connection, &mem::take(&mut self.rig.sent));
            let bytes = self.server.take_output(connection);
            if !bytes.is_empty() {
                self.rig.handle(HostEvent::Line(Incoming::Bytes(bytes)));
            } else if self.server.is_closed(connection) {
                self.drop_link();
            }
        }
    }

    /// Runs script commands here, and lets the server answer.
    #[track_caller]
    pub fn run(&mut self, commands: &str) {
        self.rig.run(commands);
        self.pass(1);
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.rig.click(text);
        self.pass(1);
    }

    /// Another player types this at the server.
    pub fn other(&mut self, name: &str, line: &str) {
        self.server.run(name, line);
        self.pass(1);
    }

    /// We and the opponent take turns at these moves, which are in UCI form.
    #[track_caller]
    pub fn play(&mut self, opponent: &str, moves: &str) {
        for mv in moves.split_whitespace() {
            match self.status().phase.as_str() {
                "our-turn" => self.run(&format!("enter {mv}")),
                "their-turn" => self.other(opponent, mv),
                phase => panic!("{phase} before {mv}: {:#?}", self.status().screen),
            }
        }
    }

    pub fn drop_link(&mut self) {
        if let Some(connection) = self.connection.take() {
            self.rig.pass(Duration::from_millis(200));
            self.server.disconnect(connection);
            self.rig.line_down("The server closed the connection.");
        }
    }

    pub fn reconnect(&mut self) {
        self.rig.sent.clear();
        self.connection = Some(self.server.connect());
        self.rig.line_up();
        self.pass(2);
    }

    /// Returns the lines that we have sent on the present connection.
    pub fn typed(&self) -> Vec<&str> {
        self.server.typed_on(self.connection.expect("the link is up"))
    }

    pub fn status(&mut self) -> StatusReport {
        self.rig.status()
    }

    #[track_caller]
    pub fn assert_shows(&mut self, text: &str) {
        self.rig.assert_shows(text);
    }

    #[track_caller]
    pub fn assert_stands(&mut self, phase: &str, moves: &str, result: &str) {
        let status = self.status();
        let found = (status.phase.as_str(), status.moves.join(" "), status.result.as_str());
        assert_eq!(found, (phase, moves.to_owned(), result), "{:#?}", status.screen);
    }
}
