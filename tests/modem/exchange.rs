//! A whole machine behind the test modem, on virtual time.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Incoming},
    machine::HostEvent,
    pc::serial::Signal,
};

use crate::{
    hayes::{Answer, Hayes},
    support::Rig,
};

const SLICE: Duration = Duration::from_millis(20);
pub const CLUB: &str = "[1]\nname = 'Club'\nnumber = '555-0100'\nspeed = 2400\n";

/// ANN dials a service, which puts an ID before each line. BOB may be there already.
pub struct Exchange {
    pub ann: Rig,
    pub modem: Hayes,
    pub bob: Option<Rig>,
    /// All that the service has had from ANN, and how much of it was passed on.
    relayed: usize,
}

impl Exchange {
    pub fn new(calls: &[Answer], files: &[(&str, &str)], config: Config) -> Self {
        for (name, text) in files {
            config.home.write(&config.home.resolve(name), text.as_bytes()).unwrap();
        }
        let mut exchange =
            Self { ann: Rig::new(config), modem: Hayes::meeting(calls), bob: None, relayed: 0 };
        exchange.pass(1);
        exchange
    }

    pub fn with_club(calls: &[Answer]) -> Self {
        Self::new(calls, &[("CCHESS.DIR", CLUB)], Rig::wired("ANN"))
    }

    pub fn run(&mut self, commands: &str, seconds: u32) {
        self.ann.run(commands);
        self.pass(seconds);
    }

    pub fn far_end(&self) -> String {
        String::from_utf8_lossy(&self.modem.to_far_end).into_owned()
    }

    pub fn pass(&mut self, seconds: u32) {
        let Self { ann, modem, bob, relayed } = self;
        let mut from_bob = Vec::new();
        for _ in 0..seconds * 50 {
            ann.pass(SLICE);
            for (_, signal) in ann.signals.drain(..) {
                modem.dtr(signal != Signal::Dtr(false));
            }
            ann.sent.drain(..).for_each(|byte| modem.hear_computer(ann.now, byte));
            modem.advance(ann.now);
            if let Some(bob) = bob {
                bob.pass(SLICE);
                from_bob.append(&mut bob.sent);
                modem.hear_far_end(&relay("BOB", &mut from_bob));
                let mut from_ann = modem.to_far_end[*relayed..].to_vec();
                bob.handle(HostEvent::Line(Incoming::Bytes(relay("ANN", &mut from_ann))));
                *relayed = modem.to_far_end.len() - from_ann.len();
            }
            ann.handle(HostEvent::Line(Incoming::Bytes(std::mem::take(&mut modem.to_computer))));
        }
    }

    pub fn bob(&mut self) -> &mut Rig {
        self.bob.as_mut().unwrap()
    }
}

/// Takes the whole lines, and gives them as the service shows them.
fn relay(id: &str, typed: &mut Vec<u8>) -> Vec<u8> {
    let whole = typed.iter().rposition(|byte| *byte == b'\r').map_or(0, |end| end + 1);
    let text = String::from_utf8(typed.drain(..whole).collect()).unwrap();
    text.split_terminator('\r').flat_map(|line| format!("({id}) {line}\r\n").into_bytes()).collect()
}
