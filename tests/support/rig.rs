//! Whole machines on virtual time, with a disk in memory and jobs run on the spot.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Incoming, LineWords, LinkRequest},
    link::{Address, LinkEvent},
    machine::{HostEvent, HostRequest, Machine, WindowRequest},
    pc::{
        job::{Job, JobHost},
        serial::{ModemLines, Signal},
    },
};

use super::{StatusReport, lichess::VirtualHost};

thread_local! {
    /// As in life, each run has a seed of its own; but a test has the same ones every time.
    static RUNS: std::cell::Cell<u8> = const { std::cell::Cell::new(0) };
}

pub struct Rig {
    pub machine: Machine,
    pub now: Duration,
    /// The bytes that have left the UART.
    pub sent: Vec<u8>,
    /// Its other signals, and when they came.
    pub signals: Vec<(Duration, Signal)>,
    pub links: Vec<LinkRequest>,
    pub window: Vec<WindowRequest>,
    pub warnings: Vec<String>,
    pub lichess: VirtualHost,
}

/// A job's time passes as it looks at the clock, so that a search on a budget ends.
#[derive(Default)]
struct Hasty(std::cell::Cell<Duration>);

impl JobHost for Hasty {
    fn elapsed(&self) -> Duration {
        self.0.replace(self.0.get() + Duration::from_millis(50))
    }

    fn wake(&self) {}
}

impl Rig {
    /// With no line. Change its fields, and pass it to `Rig::new`.
    pub fn config(id: &str) -> Config {
        let mut seed = [7; 32];
        seed.iter_mut().zip(id.bytes()).for_each(|(seed, byte)| *seed = byte);
        Config { id: Some(id.to_owned()), ..Config::isolated(seed) }
    }

    /// With a cable at 9600 8N1.
    pub fn wired(id: &str) -> Config {
        let address = Some(Address::Serial { path: "/dev/ttyUSB0".into(), piggyback: false });
        let parity = Some(cchess::internals::pc::serial::Parity::None);
        let line = LineWords {
            address,
            speed: Some(9600),
            data_bits: Some(8),
            parity,
            ..LineWords::default()
        };
        Config { line: Some(line), ..Self::config(id) }
    }

    /// A line that it asks for at the start comes up.
    pub fn new(mut config: Config) -> Self {
        config.seed[7] ^= RUNS.replace(RUNS.get().wrapping_add(1));
        let mut rig = Self {
            machine: Machine::new(config),
            now: Duration::ZERO,
            sent: Vec::new(),
            signals: Vec::new(),
            links: Vec::new(),
            window: Vec::new(),
            warnings: Vec::new(),
            lichess: VirtualHost::default(),
        };
        rig.step();
        if !rig.links.is_empty() {
            rig.line_up();
        }
        rig
    }

    /// The next runs get the seeds that the first ones had.
    pub fn repeat_seeds() {
        RUNS.set(0);
    }

    pub fn line_up(&mut self) {
        let lines = ModemLines { cts: true, dsr: true, ring: false, carrier: true };
        self.handle(HostEvent::Line(Incoming::Modem(lines)));
        self.handle(HostEvent::Line(Incoming::Link(LinkEvent::Up)));
    }

    pub fn line_down(&mut self, reason: &str) {
        self.handle(HostEvent::Line(Incoming::Modem(ModemLines::default())));
        self.handle(HostEvent::Line(Incoming::Link(LinkEvent::Down {
            reason: reason.into(),
            retrying: true,
        })));
    }

    pub fn handle(&mut self, event: HostEvent) {
        self.machine.handle(self.now, event);
        self.step();
    }

    /// Runs a job that the test has held back.
    pub fn finish(&mut self, job: Job) {
        job.run(&Hasty::default());
        self.step();
    }

    /// Script commands, one a line. No time passes.
    #[track_caller]
    pub fn run(&mut self, commands: &str) {
        commands.lines().for_each(|line| self.handle(HostEvent::Script(Some(line.to_owned()))));
        assert!(!matches!(self.machine.exit(), Some(Err(_))), "{:?}", self.machine.exit());
    }

    /// Clicks on this text of the screen.
    #[track_caller]
    pub fn click(&mut self, text: &str) {
        let Some(at) = self.machine.locate(text) else {
            panic!("no {text:?} in {:#?}", self.status().screen)
        };
        self.run(&format!("mouse {} {} left", at.x, at.y));
    }

    #[track_caller]
    pub fn menu(&mut self, keyword: &str, item: &str) {
        self.click(&format!(" {keyword} "));
        self.click(item);
    }

    /// The bytes arrive, and time passes until the UART has taken them and the reply has left.
    pub fn hear(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        self.handle(HostEvent::Line(Incoming::Bytes(bytes.to_vec())));
        self.pass(Duration::from_millis(300 + 2 * bytes.len() as u64));
    }

    pub fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            let deadline = self.machine.deadline().unwrap_or(end);
            let has_exited = self.machine.exit().is_some();
            assert!(
                deadline > self.now || has_exited,
                "a deadline that has passed makes the host spin"
            );
            self.now = if has_exited { end } else { deadline.min(end) };
            self.step();
        }
    }

    /// Lets what is queued leave, and returns all that was sent since the last call.
    pub fn take_sent(&mut self) -> String {
        self.pass(Duration::from_millis(500));
        String::from_utf8_lossy(&std::mem::take(&mut self.sent)).into_owned()
    }

    pub fn status(&mut self) -> StatusReport {
        serde_json::from_str(&self.machine.status()).unwrap()
    }

    #[track_caller]
    pub fn assert_shows(&mut self, text: &str) {
        let status = self.status();
        assert!(status.shows(text), "no {text:?} in {:#?}", status.screen);
    }

    fn step(&mut self) {
        let mut again = true;
        while std::mem::take(&mut again) {
            self.machine.advance(self.now);
            while let Some(request) = self.machine.poll_request() {
                match request {
                    HostRequest::Signal(Signal::Bytes(bytes)) => self.sent.extend(bytes),
                    HostRequest::Signal(signal) => self.signals.push((self.now, signal)),
                    HostRequest::OpenLink(link) => self.links.push(link),
                    HostRequest::Window(request) => self.window.push(request),
                    HostRequest::Warn(text) => self.warnings.push(text),
                    HostRequest::Job(job) => {
                        job.run(&Hasty::default());
                        again = true;
                    }
                    HostRequest::Lichess(order) => self.lichess.serve(order),
                    _ => {}
                }
            }
            if let Some(news) = self.lichess.poll() {
                self.machine.handle(self.now, HostEvent::Lichess(news));
                again = true;
            }
        }
    }
}

/// Two machines on one cable.
pub struct Pair {
    pub a: Rig,
    pub b: Rig,
}

impl Pair {
    pub fn new(a: Config, b: Config) -> Self {
        let mut pair = Self { a: Rig::new(a), b: Rig::new(b) };
        pair.settle();
        pair
    }

    /// Long enough for an exchange of several lines at 9600.
    pub fn settle(&mut self) {
        self.pass(Duration::from_secs(1));
    }

    pub fn pass(&mut self, time: Duration) {
        const SLICE: Duration = Duration::from_millis(20);
        let carry = |from: &mut Rig, to: &mut Rig| {
            from.pass(SLICE);
            if !from.sent.is_empty() {
                to.handle(HostEvent::Line(Incoming::Bytes(std::mem::take(&mut from.sent))));
            }
        };
        for _ in 0..time.as_millis().div_ceil(SLICE.as_millis()) {
            carry(&mut self.a, &mut self.b);
            carry(&mut self.b, &mut self.a);
        }
    }

    /// Each line is typed by the side whose turn it is.
    #[track_caller]
    pub fn play(&mut self, moves: &str) {
        for mv in moves.split_whitespace() {
            let mover = if self.a.status().phase == "our-turn" { &mut self.a } else { &mut self.b };
            assert_eq!(mover.status().phase, "our-turn", "before {mv}");
            mover.run(&format!("enter {mv}"));
            self.settle();
        }
    }
}
