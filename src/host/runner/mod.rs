//! Runs the machine on real time, with a real line, threads for its jobs, a script and signals.
//! The window and the headless loop both drive this.

mod jobs;
mod script_source;
#[cfg(unix)]
mod signals;

use std::{
    collections::VecDeque,
    io::{self, Write},
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use jobs::Jobs;
pub use script_source::ScriptSource;

use super::{gateway::Gateway, line::LineDriver};
use crate::{
    app::Config,
    machine::{Event, Machine, Request, WindowRequest},
    pc::monitor::Frame,
};

/// A 60 Hz monitor shows no more, so a busy line does not redraw the screen for each character.
const FRAME_TIME: Duration = Duration::from_millis(16);
/// For the last bytes to leave the host's own buffers.
const DRAIN_TIME: Duration = Duration::from_secs(10);
/// Rounds of a step, so that an endless script or line still lets the window breathe.
const ROUNDS: usize = 64;

/// Has the loop call `step` soon. It is called from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub struct Runner {
    // Before `jobs`: dropping the machine cancels them, and then they are waited for.
    machine: Machine,
    jobs: Jobs,
    line: LineDriver,
    gateway: Gateway,
    script: Option<script_source::Lines>,
    /// Events from other threads.
    inbox: mpsc::Receiver<Event>,
    wake: Wake,
    powered_on: Instant,
    requests: VecDeque<WindowRequest>,
    told: Option<(String, bool)>,
    /// The earliest time for the next frame, and whether one was put off until then.
    next_frame: (Duration, bool),
}

impl Runner {
    pub fn new(config: Config, script: Option<ScriptSource>, wake: Wake) -> Self {
        let (events, inbox) = mpsc::channel();
        #[cfg(unix)]
        signals::forward(events, Arc::clone(&wake));
        #[cfg(not(unix))]
        drop::<mpsc::Sender<Event>>(events);
        Self {
            powered_on: Instant::now(),
            machine: Machine::new(config),
            jobs: Jobs::new(Arc::clone(&wake)),
            line: LineDriver::new(Arc::clone(&wake)),
            gateway: Gateway::default(),
            script: script.map(|source| source.lines(Arc::clone(&wake))),
            inbox,
            wake,
            requests: VecDeque::new(),
            told: None,
            next_frame: (Duration::ZERO, false),
        }
    }

    /// Call `step` afterwards.
    pub fn handle(&mut self, event: Event) {
        // What the user did is shown at once.
        if !matches!(event, Event::Mouse(crate::pc::input::Mouse::Moved(_))) {
            self.next_frame.0 = Duration::ZERO;
        }
        self.machine.handle(self.powered_on.elapsed(), event);
    }

    /// Brings the machine up to now.
    pub fn step(&mut self) {
        for _ in 0..ROUNDS {
            self.machine.advance(self.powered_on.elapsed());
            while let Some(request) = self.machine.poll_request() {
                self.serve(request);
            }
            match self.next_event() {
                Some(event) => self.machine.handle(self.powered_on.elapsed(), event),
                None => return self.tell_window(),
            }
        }
        (self.wake)();
    }

    pub fn deadline(&self) -> Option<Instant> {
        let (frame, put_off) = self.next_frame;
        let soonest = self.machine.deadline().into_iter().chain(put_off.then_some(frame)).min();
        self.powered_on.checked_add(soonest?)
    }

    pub fn poll_request(&mut self) -> Option<WindowRequest> {
        self.requests.pop_front()
    }

    /// The picture, if it has changed and the next frame is due.
    pub fn take_frame(&mut self) -> Option<Frame> {
        let now = self.powered_on.elapsed();
        self.next_frame.1 = now < self.next_frame.0;
        if self.next_frame.1 {
            return None;
        }
        self.next_frame.0 = now + FRAME_TIME;
        self.machine.take_frame()
    }

    /// Once it is `Some`, drop the runner.
    pub fn exit(&self) -> Option<Result<(), String>> {
        self.machine.exit().cloned()
    }

    fn next_event(&mut self) -> Option<Event> {
        let from_line = || self.line.poll(self.machine.room()).map(Event::Line);
        self.inbox.try_recv().ok().or_else(from_line).or_else(|| {
            self.script.as_ref().filter(|_| self.machine.wants_script_line())?.try_recv().ok()
        })
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::OpenLink(link) => self.line.open(link),
            Request::CloseLink => self.line.close(),
            Request::ReopenWhenLost(reopens) => self.line.set_reopens_when_lost(reopens),
            Request::FlowControl(on) => self.line.set_flow_control(on),
            Request::Signal(signal) => self.line.signal(signal),
            Request::Job(job) => self.jobs.start(job),
            Request::Gateway => {
                let news = self.gateway.open();
                self.handle(Event::Notice(news.unwrap_or_else(|error| error)));
            }
            Request::Print(text) => {
                if let Err(error) = writeln!(io::stdout(), "{text}") {
                    self.handle(Event::Terminate(Err(format!("cannot write the status: {error}"))));
                }
            }
            Request::Warn(text) => super::warn(&text),
            Request::Window(request) => self.requests.push_back(request),
        }
    }

    fn tell_window(&mut self) {
        let now = (self.machine.title(), self.machine.exact_pixels());
        if self.told.as_ref() != Some(&now) {
            self.requests
                .extend([WindowRequest::Title(now.0.clone()), WindowRequest::ExactPixels(now.1)]);
            self.told = Some(now);
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        while let Some(request) = self.machine.poll_request() {
            self.serve(request);
        }
        self.line.drain(DRAIN_TIME);
    }
}
