//! The one facade: events in, time advanced, requests out. A window, a headless run and a test
//! all drive only this.

mod connector;
mod console;
mod demo;
mod script;
mod status;

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use connector::Connector;
use console::Console;
use demo::DemoCable;
use script::{Script, Statement};
pub use status::Status;

pub use crate::app::{Request, WindowRequest};
use crate::{
    app::{App, Config, Incoming, LinkState, Order, core::connection::CallCommand, ui::Input},
    pc::{
        Pc,
        input::{Code, Key, Mouse},
        monitor::Frame,
    },
};

/// How long a script waits to learn whether the line opens.
const OPENING_GRACE: Duration = Duration::from_secs(1);
/// How long an exit waits for a line that has stopped taking what is queued.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Key(Key),
    Mouse(Mouse),
    Paste(String),
    FileDropped(PathBuf),
    /// The window's close button.
    Close,
    /// A signal, or a fault of the host's: leave in good order, and ask nothing.
    Terminate(Result<(), String>),
    Notice(String),
    Line(Incoming),
    /// The next line of `--script`, or `None` at its end.
    Script(Option<String>),
}

struct Leaving {
    result: Result<(), String>,
    stage: LeavingStage,
}

#[derive(Clone, Copy)]
enum LeavingStage {
    /// With `sends_all`, it stays for as long as the line keeps sending.
    Sending {
        give_up_at: Duration,
        sends_all: bool,
    },
    HangingUp,
}

pub struct Machine {
    pc: Pc,
    app: App,
    console: Console,
    connector: Connector,
    demo: Option<DemoCable>,
    script: Option<Script>,
    logon: Option<Script>,
    leaving: Option<Leaving>,
    requests: VecDeque<Request>,
}

impl Machine {
    pub fn new(config: Config) -> Self {
        let script = config.scripted.then(Script::default);
        let app = App::new(config);
        let mut machine = Self {
            pc: Pc::new(app.cx.adapter),
            console: Console::default(),
            app,
            connector: Connector::default(),
            demo: None,
            script,
            logon: None,
            leaving: None,
            requests: VecDeque::new(),
        };
        machine.obey();
        machine
    }

    /// Time runs on to `now` first. Advance afterwards, so that a script sees the effect.
    pub fn handle(&mut self, now: Duration, event: Event) {
        self.run_devices(now);
        match event {
            Event::Line(incoming) => self.connector.accept(incoming, self.pc.com_mut()),
            Event::Script(line) => {
                self.script.iter_mut().for_each(|script| script.feed(line.clone()))
            }
            Event::Notice(text) => self.app.cx.notice(&text),
            _ if self.leaving.is_some() => {}
            Event::Key(key) => self.console.key(key, &mut self.app),
            Event::Mouse(action) => self.console.mouse(action, &mut self.app, &mut self.pc),
            Event::Paste(text) => self.app.input(&Input::Paste(text)),
            Event::FileDropped(path) => self.app.open_file(&path),
            Event::Close => self.app.close(),
            Event::Terminate(result) => self.app.cx.quit(result),
        }
        self.obey();
    }

    /// `now` is the time since power-on.
    pub fn advance(&mut self, now: Duration) {
        self.run_devices(now);
        self.run_scripts();
        if let Some(demo) = &mut self.demo {
            let port = self.pc.com_mut();
            demo.advance(now, &mut self.connector, port, &mut self.app, &mut self.requests);
            self.obey();
        }
        self.go_on_leaving(now);
    }

    pub fn poll_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// When to advance next, if nothing comes sooner.
    pub fn deadline(&self) -> Option<Duration> {
        let scripts = self.script.iter().chain(&self.logon).filter(|_| self.leaving.is_none());
        let others = [
            self.pc.deadline(),
            self.app.deadline(),
            self.demo.as_ref().and_then(DemoCable::deadline),
            match self.leaving {
                Some(Leaving { stage: LeavingStage::Sending { give_up_at, .. }, .. }) => {
                    Some(give_up_at)
                }
                _ => None,
            },
            self.is_opening().then_some(OPENING_GRACE),
        ];
        scripts.map(Script::deadline).chain(others).flatten().min()
    }

    /// How many bytes from the line it can take now.
    pub fn room(&self) -> usize {
        self.connector.room(self.pc.com())
    }

    pub fn wants_script_line(&self) -> bool {
        self.leaving.is_none() && self.script.as_ref().is_some_and(Script::wants_line)
    }

    /// Once the run is over and what was queued has left: whether its work was done.
    pub fn exit(&self) -> Option<&Result<(), String>> {
        let leaving = self.leaving.as_ref()?;
        let has_hung_up = matches!(leaving.stage, LeavingStage::HangingUp)
            && !self.app.cx.connection.is_hanging_up();
        has_hung_up.then_some(&leaving.result)
    }

    /// The picture, if it has changed since it was last taken.
    pub fn take_frame(&mut self) -> Option<Frame> {
        self.console.take_frame(&self.app, &mut self.pc)
    }

    pub fn frame(&mut self) -> Frame {
        self.console.frame(&self.app, &mut self.pc)
    }

    pub fn status(&mut self) -> Status {
        Status::of(&self.app, self.console.painted(&self.app, &mut self.pc))
    }

    /// The pixel in the middle of where this text is shown.
    pub fn locate(&mut self, text: &str) -> Option<embedded_graphics::geometry::Point> {
        self.console.painted(&self.app, &mut self.pc).locate(text)
    }

    pub fn title(&self) -> String {
        self.app.title()
    }

    pub fn exact_pixels(&self) -> bool {
        self.app.cx.settings.exact_pixels
    }

    fn run_devices(&mut self, now: Duration) {
        self.pc.advance(now);
        let arrived = self.app.advance(now, self.pc.com_mut());
        for script in self.script.iter_mut().chain(&mut self.logon) {
            script.hear(now, &arrived);
        }
        self.obey();
    }

    fn is_opening(&self) -> bool {
        let cx = &self.app.cx;
        self.script.is_some() && cx.connection.link().is_opening() && cx.now < OPENING_GRACE
    }

    fn run_scripts(&mut self) {
        if let Some(mut logon) = self.logon.take() {
            match self.run(&mut logon) {
                Err(reason) => self.app.cx.notice(&format!("Logon {}", logon.blame(&reason))),
                Ok(()) if logon.is_finished() => {}
                Ok(()) => drop(self.logon.get_or_insert(logon)),
            }
        }
        let opening = self.is_opening();
        if let Some(mut script) = self.script.take_if(|_| !opening) {
            match self.run(&mut script) {
                Err(reason) => self.app.cx.order(Order::Exit(Err(script.blame(&reason)))),
                Ok(()) if !script.is_finished() || self.app.is_busy() => self.script = Some(script),
                Ok(()) if self.app.cx.config.headless => self.leave(Ok(()), true),
                Ok(()) => {}
            }
        }
        self.obey();
    }

    fn run(&mut self, script: &mut Script) -> Result<(), String> {
        while self.leaving.is_none()
            && !self.app.is_busy()
            && let Some(statement) = script.next(self.app.cx.now, &mut self.app.cx.connection)?
        {
            match statement {
                Statement::Key(key) => self.console.script_key(key, &mut self.app),
                Statement::Type { text, enter } => {
                    let enter = enter.then_some(Key::plain(Code::Enter));
                    for key in text.chars().map(Key::char).chain(enter) {
                        self.console.key(key, &mut self.app);
                    }
                }
                Statement::Click(square) => {
                    self.console.click_square(square, &mut self.app, &mut self.pc)?
                }
                Statement::Mouse(at, button) => {
                    self.console.click(at, button, &mut self.app, &mut self.pc)?
                }
                Statement::Shot(path) => {
                    let picture = self.frame().png();
                    self.app.cx.config.home.write(&path, &picture)?;
                }
                Statement::Status => {
                    let json = self.status().to_json();
                    self.requests.push_back(Request::Print(json));
                }
                Statement::Quit => self.app.cx.quit(Ok(())),
                Statement::Send(_)
                | Statement::Wait(_)
                | Statement::Timeout(_)
                | Statement::Sleep(_) => {}
            }
            self.obey();
        }
        Ok(())
    }

    /// Carries out the application's orders, and passes on what its devices have put out.
    fn obey(&mut self) {
        while let Some(order) = self.next_order() {
            match order {
                Order::Host(request) => {
                    if matches!(request, Request::OpenLink(_) | Request::CloseLink) {
                        (self.demo, self.connector) = (None, Connector::default());
                    }
                    self.requests.push_back(request);
                }
                Order::RunScript(text) => self.logon = Some(Script::whole(&text)),
                Order::HideCursor => self.console.hide_cursor(&self.pc),
                Order::SavePicture => {
                    let picture = self.frame().png();
                    let home = &self.app.cx.config.home;
                    let saved = home.write_new("CCHESS", "PNG", &picture);
                    self.app
                        .cx
                        .report(saved.map(|path| format!("Picture saved as {}", path.display())));
                }
                Order::Play(notes) => {
                    let speaker = self.pc.speaker_mut();
                    speaker.play(self.app.cx.now, self.app.cx.timer(), &notes);
                    let tones = speaker.take_tones();
                    if !tones.is_empty() {
                        self.requests.push_back(Request::Window(WindowRequest::Tones(tones)));
                    }
                }
                Order::PlugDemoCable => {
                    self.demo = Some(DemoCable::plug(
                        &mut self.connector,
                        self.pc.com_mut(),
                        &mut self.app,
                    ));
                }
                Order::Exit(result) => self.leave(result, false),
            }
        }
        while self.demo.is_none()
            && let Some(signal) = self.pc.com_mut().connector().poll_signal()
        {
            self.requests.push_back(Request::Signal(signal));
        }
        self.console.invalidate();
    }

    /// Lets the application hear the link's news until it has an order.
    fn next_order(&mut self) -> Option<Order> {
        loop {
            self.app.flush(self.pc.com_mut());
            if let Some(order) = self.app.cx.take_order() {
                return Some(order);
            }
            self.app.hear_of_link(self.connector.poll_news(self.pc.com_mut())?);
        }
    }

    /// Once what was queued has left, or cannot, a modem's call is ended.
    fn go_on_leaving(&mut self, now: Duration) {
        let Some(leaving) = &mut self.leaving else { return };
        let LeavingStage::Sending { give_up_at, sends_all } = &mut leaving.stage else { return };
        let connection = &self.app.cx.connection;
        if *sends_all && connection.port().is_sending() {
            *give_up_at = now + PATIENCE;
        }
        let is_hopeless = matches!(connection.state(), LinkState::Closed | LinkState::Down { .. });
        let has_work = connection.has_unsent() || (*sends_all && connection.link().is_opening());
        if is_hopeless || !has_work || now >= *give_up_at {
            leaving.stage = LeavingStage::HangingUp;
            self.app.cx.call(CallCommand::HangUpAtExit);
            self.obey();
        }
    }

    fn leave(&mut self, result: Result<(), String>, sends_all: bool) {
        let give_up_at = self.app.cx.now + PATIENCE;
        let result = self.leaving.take().map_or(Ok(()), |earlier| earlier.result).and(result);
        self.leaving =
            Some(Leaving { result, stage: LeavingStage::Sending { give_up_at, sends_all } });
    }
}
