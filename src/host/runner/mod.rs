//! This module runs the machine on real time, with a real line, threads for its jobs, a script and
//! signals. The window and the headless loop both drive this.

mod jobs;
mod script_source;
#[cfg(unix)]
mod signals;

use std::{
    collections::VecDeque,
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    time::{Duration, Instant},
};

pub use jobs::Jobs;
pub use script_source::{ScriptFileError, ScriptSource};

use super::{gateway::Gateway, lichess::LichessHost, line::LineDriver};
use crate::{
    app::Config,
    machine::{HostEvent, HostRequest, Machine, RunError, WindowRequest},
    pc::{input::Mouse, monitor::FrameChange},
};

/// A 60 Hz monitor shows no more, so a busy line does not redraw the screen for each character.
const FRAME_TIME: Duration = Duration::from_millis(16);
/// The last bytes get this long to leave the host's own buffers.
const DRAIN_TIME: Duration = Duration::from_secs(10);
/// A step has at most this many rounds, so that an endless script or line still lets the window breathe.
const ROUNDS: usize = 64;

/// This has the loop call `step` soon. It is called from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub struct Runner {
    // This stands before `jobs`: dropping the machine cancels them, and then they are waited for.
    machine: Machine,
    jobs: Jobs,
    line: LineDriver,
    lichess: LichessHost,
    gateway: Gateway,
    script: Option<mpsc::Receiver<HostEvent>>,
    /// Other threads send their events here.
    inbox: mpsc::Receiver<HostEvent>,
    wake: Wake,
    /// Another thread has called `wake` since the last step.
    has_news: Arc<AtomicBool>,
    powered_on: Instant,
    requests: VecDeque<WindowRequest>,
    /// The window was last told of these two.
    title: Option<String>,
    exact_pixels: Option<bool>,
    /// No frame is taken before this time.
    next_frame_at: Duration,
    is_frame_put_off: bool,
}

impl Runner {
    pub fn new(config: Config, script: Option<ScriptSource>, wake: Wake) -> Self {
        let has_news = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_news);
        let wake: Wake = Arc::new(move || {
            flag.store(true, Ordering::SeqCst);
            wake();
        });
        let (events, inbox) = mpsc::channel();
        #[cfg(unix)]
        signals::forward(events, Arc::clone(&wake));
        #[cfg(not(unix))]
        drop::<mpsc::Sender<HostEvent>>(events);
        Self {
            powered_on: Instant::now(),
            lichess: LichessHost::new(config.home.folder.clone(), Arc::clone(&wake)),
            machine: Machine::new(config),
            jobs: Jobs::new(Arc::clone(&wake)),
            line: LineDriver::new(Arc::clone(&wake)),
            gateway: Gateway::default(),
            script: script.map(|source| source.start(Arc::clone(&wake))),
            inbox,
            wake,
            has_news,
            requests: VecDeque::new(),
            title: None,
            exact_pixels: None,
            next_frame_at: Duration::ZERO,
            is_frame_put_off: false,
        }
    }

    /// Call `step` afterwards.
    pub fn handle(&mut self, event: HostEvent) {
        // What the user did is shown at once.
        if !matches!(event, HostEvent::Mouse(Mouse::Moved(_))) {
            self.next_frame_at = Duration::ZERO;
        }
        self.machine.handle(self.powered_on.elapsed(), event);
    }

    pub fn window_size(&self) -> Option<(u32, u32)> {
        self.machine.window_size()
    }

    pub fn remember_window_size(&mut self, size: (u32, u32)) {
        self.machine.remember_window_size(size);
    }

    /// Brings the machine up to now.
    pub fn step(&mut self) {
        for _ in 0..ROUNDS {
            if self.has_news.swap(false, Ordering::SeqCst) {
                self.machine.advance(self.powered_on.elapsed());
            } else {
                self.machine.advance_without_news(self.powered_on.elapsed());
            }
            while let Some(request) = self.machine.poll_request() {
                self.serve(request);
            }
            match self.next_event() {
                Some(event) => self.machine.handle(self.powered_on.elapsed(), event),
                None => {
                    let now = self.powered_on.elapsed();
                    let sleep = self.machine.deadline().map(|at| at.saturating_sub(now));
                    self.lichess.expect_poll_in(sleep);
                    return self.tell_window();
                }
            }
        }
        (self.wake)();
    }

    pub fn deadline(&self) -> Option<Instant> {
        let frame = if self.is_frame_put_off { Some(self.next_frame_at) } else { None };
        let soonest = self.machine.deadline().into_iter().chain(frame).min();
        self.powered_on.checked_add(soonest?)
    }

    pub fn poll_request(&mut self) -> Option<WindowRequest> {
        self.requests.pop_front()
    }

    pub fn wants_password(&self) -> bool {
        self.machine.wants_password()
    }

    pub fn take_text(&mut self) -> Vec<String> {
        self.machine.take_text()
    }

    /// Returns what has changed in the picture, if the next frame is due.
    pub fn take_frame(&mut self) -> Option<FrameChange> {
        let now = self.powered_on.elapsed();
        self.is_frame_put_off = now < self.next_frame_at;
        if self.is_frame_put_off {
            return None;
        }
        self.next_frame_at = now + FRAME_TIME;
        self.machine.take_frame()
    }

    pub fn is_leaving(&self) -> bool {
        self.machine.is_leaving()
    }

    /// Once it is `Some`, drop the runner.
    pub fn exit(&self) -> Option<Result<(), RunError>> {
        self.machine.exit().cloned()
    }

    fn next_event(&mut self) -> Option<HostEvent> {
        if let Ok(event) = self.inbox.try_recv() {
            return Some(event);
        }
        if let Some(incoming) = self.line.poll(self.machine.room()) {
            return Some(HostEvent::Line(incoming));
        }
        if let Some(news) = self.lichess.poll() {
            return Some(HostEvent::Lichess(news));
        }
        match &self.script {
            Some(script) if self.machine.wants_script_line() => script.try_recv().ok(),
            _ => None,
        }
    }

    fn serve(&mut self, request: HostRequest) {
        match request {
            HostRequest::OpenLink(link) => self.line.open(link),
            HostRequest::CloseLink => self.line.close(),
            HostRequest::ReopenWhenLost(reopens) => self.line.set_reopens_when_lost(reopens),
            HostRequest::TerminalMode(mode) => self.line.set_terminal_mode(mode),
            HostRequest::FlowControl(on) => self.line.set_flow_control(on),
            HostRequest::Signal(signal) => self.line.signal(signal),
            HostRequest::Lichess(order) => self.lichess.serve(order),
            HostRequest::Job(job) => self.jobs.start(job),
            HostRequest::Gateway => {
                let notice = match self.gateway.open() {
                    Ok(place) => place.to_string(),
                    Err(error) => error.to_string(),
                };
                self.handle(HostEvent::Notice(notice));
            }
            HostRequest::Print(text) => {
                if let Err(error) = writeln!(io::stdout(), "{text}") {
                    let error = RunError::StatusUnwritten(error.to_string());
                    self.handle(HostEvent::Terminate(Err(error)));
                }
            }
            HostRequest::Warn(text) => super::warn(&text),
            HostRequest::Window(request) => self.requests.push_back(request),
        }
    }

    fn tell_window(&mut self) {
        let (title, exact_pixels) = (self.machine.title(), self.machine.exact_pixels());
        if self.title.as_ref() != Some(&title) {
            self.title = Some(title.clone());
            self.requests.push_back(WindowRequest::Title(title));
        }
        if self.exact_pixels != Some(exact_pixels) {
            self.exact_pixels = Some(exact_pixels);
            self.requests.push_back(WindowRequest::ExactPixels(exact_pixels));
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
