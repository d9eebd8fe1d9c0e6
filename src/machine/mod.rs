//! The machine joins the PC, the core and the front end. Events go in, time is advanced, and
//! requests come out. A window, a headless run and most tests drive only this.

mod connector;
mod console;
mod demo;
mod leaving;
mod request;
mod script;
mod status;

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use embedded_graphics::geometry::Point;

use self::{
    connector::Connector,
    console::Console,
    demo::DemoCable,
    leaving::{Leaving, Stay},
    script::{Script, Statement},
};
pub use self::{request::HostRequest, status::StatusReport};
pub use crate::app::window::WindowRequest;
use crate::{
    app::{
        Config, Incoming,
        core::{Command, Core, Order, TerminalCommand, connection::CallCommand},
        text::{TextFrontEnd, guest},
        window::{WindowOrder, widgets::Input},
    },
    pc::{
        Pc,
        input::{Code, Key, Mouse},
        monitor::Frame,
    },
    play::lichess::FromHost,
    transfer::Protocol,
};

/// A script waits this long to learn whether the line opens.
const OPENING_GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq)]
pub enum HostEvent {
    Key(Key),
    Mouse(Mouse),
    Paste(String),
    FileDropped(PathBuf),
    /// The window's close button was pressed.
    Close,
    /// After a signal or a fault of the host's, the program leaves in good order and asks nothing.
    Terminate(Result<(), String>),
    Notice(String),
    Line(Incoming),
    Lichess(FromHost),
    /// This is the next line of `--script`, or `None` at its end.
    Script(Option<String>),
    /// This is the next line for `--text`, or `None` at the end of its input.
    Typed(Option<String>),
}

pub struct Machine {
    pc: Pc,
    core: Core,
    console: Console,
    /// With `--text` this gets the user's lines and the core's events, and the window gets none.
    text: Option<TextFrontEnd>,
    connector: Connector,
    demo: Option<DemoCable>,
    script: Option<Script>,
    logon: Option<Script>,
    leaving: Option<Leaving>,
    requests: VecDeque<HostRequest>,
}

impl Machine {
    pub fn new(config: Config) -> Self {
        let script = config.scripted.then(Script::default);
        let mut text = config.text.then(TextFrontEnd::new);
        let mut core = Core::new(Config { guest_remote: Some(guest::new_remote), ..config });
        if let Some(text) = &mut text {
            text.settle(&mut core);
        }
        let console = Console::new(&mut core);
        let mut machine = Self {
            pc: Pc::new(console.window().display().adapter()),
            core,
            console,
            text,
            connector: Connector::default(),
            demo: None,
            script,
            logon: None,
            leaving: None,
            requests: VecDeque::new(),
        };
        machine.settle();
        machine
    }

    /// Time runs on to `now` first. Advance afterwards, so that a script sees the effect.
    pub fn handle(&mut self, now: Duration, event: HostEvent) {
        self.run_devices(now);
        match event {
            HostEvent::Line(incoming) => self.connector.accept(incoming, self.pc.com_mut()),
            HostEvent::Lichess(news) => self.core.handle_lichess(news),
            HostEvent::Script(line) if self.text.is_some() => {
                return self.handle(now, HostEvent::Typed(line));
            }
            HostEvent::Script(line) => {
                if let Some(script) = &mut self.script {
                    script.feed(line);
                }
            }
            HostEvent::Notice(text) => self.report(Ok(text)),
            _ if self.leaving.is_some() => {}
            HostEvent::Typed(None) => self.command(Command::Quit(Ok(()))),
            HostEvent::Typed(Some(line)) => {
                if let Some(text) = &mut self.text {
                    text.hear(&line, &mut self.core);
                }
            }
            HostEvent::Key(key) => self.console.input(&Input::Key(key), &mut self.core),
            HostEvent::Mouse(action) => self.console.mouse(action, &mut self.core, &mut self.pc),
            HostEvent::Paste(text) => self.console.paste(text, &mut self.core, &mut self.pc),
            HostEvent::FileDropped(path) => {
                self.console.window_mut().open_file(&path, &mut self.core)
            }
            HostEvent::Close => self.console.window_mut().close(&mut self.core),
            HostEvent::Terminate(result) => self.command(Command::Quit(result)),
        }
        self.settle();
    }

    /// `now` is the time since power-on.
    pub fn advance(&mut self, now: Duration) {
        self.run_devices(now);
        self.run_scripts();
        if let Some(demo) = &mut self.demo {
            let requests = demo.advance(now, &mut self.connector, self.pc.com_mut());
            for request in requests {
                if let HostRequest::Warn(text) = &request {
                    self.report(Ok(text.clone()));
                }
                self.requests.push_back(request);
            }
            self.settle();
        }
        if let Some(leaving) = &mut self.leaving
            && leaving.advance(now, &self.core.view())
        {
            self.command(CallCommand::HangUpAtExit.into());
            self.settle();
        }
    }

    pub fn poll_request(&mut self) -> Option<HostRequest> {
        self.requests.pop_front()
    }

    /// Returns when to advance next, if nothing comes sooner.
    pub fn deadline(&self) -> Option<Duration> {
        let scripts = match &self.leaving {
            Some(leaving) => leaving.deadline(),
            None => self.script.iter().chain(&self.logon).filter_map(Script::deadline).min(),
        };
        let all = [
            scripts,
            self.pc.deadline(),
            self.console.next_blink(self.now()),
            self.core.deadline(),
            match &self.text {
                Some(text) => text.deadline(),
                None => self.console.window().deadline(&self.core),
            },
            self.demo.as_ref().and_then(DemoCable::deadline),
            self.is_opening().then_some(OPENING_GRACE),
        ];
        all.into_iter().flatten().min()
    }

    /// Returns how many bytes from the line it can take now.
    pub fn room(&self) -> usize {
        self.connector.room(self.pc.com())
    }

    /// Says whether the next line of a script, or of a pipe into `--text`, is due.
    pub fn wants_script_line(&self) -> bool {
        let is_ready = match &self.text {
            Some(text) => !self.is_opening() && !text.is_busy(&self.core.view()),
            None => self.script.as_ref().is_some_and(Script::wants_line),
        };
        is_ready && self.leaving.is_none()
    }

    /// Returns the lines that `--text` has written since the last call.
    pub fn take_text(&mut self) -> Vec<String> {
        self.text.as_mut().map(TextFrontEnd::take_lines).unwrap_or_default()
    }

    /// Returns whether the run's work was done, once it is over and what was queued has left.
    pub fn exit(&self) -> Option<&Result<(), String>> {
        self.leaving.as_ref()?.result(self.core.view().connection)
    }

    /// Returns the picture, if it has changed since it was last taken.
    pub fn take_frame(&mut self) -> Option<Frame> {
        self.console.take_frame(&self.core, &mut self.pc)
    }

    pub fn frame(&mut self) -> Frame {
        self.console.frame(&self.core, &mut self.pc)
    }

    pub fn status(&mut self) -> StatusReport {
        let screen = self.console.painted(&self.core, &mut self.pc).lines();
        StatusReport::of(&self.core, self.console.window(), screen)
    }

    /// Returns the pixel in the middle of where this text is shown.
    pub fn locate(&mut self, text: &str) -> Option<Point> {
        self.console.painted(&self.core, &mut self.pc).locate(text)
    }

    pub fn title(&self) -> String {
        self.console.window().title(&self.core)
    }

    pub fn window_size(&self) -> Option<(u32, u32)> {
        self.core.view().settings.window_size
    }

    pub fn remember_window_size(&mut self, size: (u32, u32)) {
        self.command(Command::Remember(Box::new(move |settings| {
            settings.window_size = Some(size)
        })));
    }

    pub fn exact_pixels(&self) -> bool {
        self.core.view().settings.exact_pixels
    }

    fn now(&self) -> Duration {
        self.core.view().now
    }

    fn command(&mut self, command: Command) {
        if let Err(error) = self.core.handle(command) {
            self.report(Err(error.to_string()));
        }
    }

    fn report(&mut self, result: Result<String, String>) {
        match (&mut self.text, result) {
            (Some(text), Ok(words) | Err(words)) => text.report(&words),
            (None, result) => self.console.window_mut().report(result, &mut self.core),
        }
    }

    fn run_devices(&mut self, now: Duration) {
        self.pc.advance(now);
        let arrived = self.core.advance(now, self.pc.com_mut());
        for script in self.script.iter_mut().chain(&mut self.logon) {
            script.hear(now, &arrived);
        }
        self.settle();
    }

    fn is_opening(&self) -> bool {
        let is_link_opening = self.core.view().connection.link().is_opening();
        (self.script.is_some() || self.text.is_some())
            && is_link_opening
            && self.now() < OPENING_GRACE
    }

    fn run_scripts(&mut self) {
        if let Some(mut logon) = self.logon.take() {
            match self.run(&mut logon) {
                Err(reason) => self.report(Ok(format!("Logon {}", logon.blame(&reason)))),
                // A statement of this script may have started another.
                Ok(()) if logon.is_finished() || self.logon.is_some() => {}
                Ok(()) => self.logon = Some(logon),
            }
        }
        if !self.is_opening()
            && let Some(mut script) = self.script.take()
        {
            let result = self.run(&mut script);
            let goes_on = !script.is_finished() || self.console.window().is_busy();
            match result {
                Err(reason) => self.leave(Err(script.blame(&reason)), Stay::Briefly),
                Ok(()) if goes_on => self.script = Some(script),
                Ok(()) if self.core.view().config.headless => {
                    self.leave(Ok(()), Stay::WhileSending)
                }
                Ok(()) => {}
            }
        }
        self.settle();
    }

    fn run(&mut self, script: &mut Script) -> Result<(), String> {
        while self.leaving.is_none()
            && !self.console.window().is_busy()
            && let Some(statement) = script.next(&mut self.core)?
        {
            self.run_statement(statement)?;
            self.settle();
        }
        Ok(())
    }

    fn run_statement(&mut self, statement: Statement) -> Result<(), String> {
        let Self { console, core, pc, .. } = self;
        match statement {
            Statement::Key(key) => console.script_key(key, core),
            Statement::Type { text, enter } => {
                let enter = enter.then_some(Key::plain(Code::Enter));
                for key in text.chars().map(Key::char).chain(enter) {
                    console.input(&Input::Key(key), core);
                }
            }
            Statement::Click(square) => console.click_square(square, core, pc)?,
            Statement::Mouse(at, button) => console.click(at, button, core, pc)?,
            Statement::Shot(path) => {
                core.view().home().write(&path, &console.frame(core, pc).png())?
            }
            Statement::Upload(name) => {
                let path = core.view().home().resolve(&name);
                core.handle(TerminalCommand::Upload(Protocol::Zmodem, vec![path]))?;
            }
            Statement::Status => {
                let json = self.status().to_json();
                self.requests.push_back(HostRequest::Print(json));
            }
            Statement::Quit => self.command(Command::Quit(Ok(()))),
            Statement::Send(_)
            | Statement::Wait(_)
            | Statement::Timeout(_)
            | Statement::Sleep(_) => {}
        }
        Ok(())
    }

    /// Passes news between the parts until none has more, and then the UART's output to the host.
    fn settle(&mut self) {
        loop {
            match &mut self.text {
                Some(text) => {
                    text.settle(&mut self.core);
                    self.requests.extend(text.poll_job().map(HostRequest::Job));
                }
                None => self.console.window_mut().settle(&mut self.core),
            }
            self.core.flush(self.pc.com_mut());
            let mut has_news = self.core.has_events();
            while let Some(order) = self.core.poll_order() {
                self.obey_core(order);
            }
            while let Some(order) = self.console.window_mut().poll_order() {
                self.obey_window(order);
            }
            if let Some(incoming) = self.connector.poll_news(self.pc.com_mut()) {
                self.core.handle_incoming(incoming);
                has_news = true;
            }
            if !has_news {
                break;
            }
        }
        while self.demo.is_none()
            && let Some(signal) = self.pc.com_mut().connector().poll_signal()
        {
            self.requests.push_back(HostRequest::Signal(signal));
        }
    }

    fn obey_core(&mut self, order: Order) {
        match order {
            Order::OpenLink(link) => self.replace_link(HostRequest::OpenLink(link)),
            Order::CloseLink => self.replace_link(HostRequest::CloseLink),
            Order::ReopenWhenLost(on) => self.requests.push_back(HostRequest::ReopenWhenLost(on)),
            Order::FlowControl(on) => self.requests.push_back(HostRequest::FlowControl(on)),
            Order::TerminalMode(mode) => self.requests.push_back(HostRequest::TerminalMode(mode)),
            Order::Lichess(order) => self.requests.push_back(HostRequest::Lichess(order)),
            Order::Job(job) => self.requests.push_back(HostRequest::Job(job)),
            // The text front end has written it as a notice.
            Order::Warn(_) if self.text.is_some() => {}
            Order::Warn(text) => self.requests.push_back(HostRequest::Warn(text)),
            Order::RunLogon(text) => self.logon = Some(Script::whole(&text)),
            Order::StopLogon => self.logon = Some(Script::whole("")),
            Order::PlugDemoCable { seed } => {
                let (near, port) = (self.core.view(), self.pc.com_mut());
                self.demo = Some(DemoCable::plug(&near, seed, &mut self.connector, port));
            }
            Order::Exit(result) => {
                self.console.window_mut().before_exit(&mut self.core);
                self.leave(result, Stay::Briefly);
            }
        }
    }

    fn obey_window(&mut self, order: WindowOrder) {
        match order {
            WindowOrder::Desktop(request) => self.requests.push_back(HostRequest::Window(request)),
            WindowOrder::Job(job) => self.requests.push_back(HostRequest::Job(job)),
            WindowOrder::Warn(text) => self.requests.push_back(HostRequest::Warn(text)),
            WindowOrder::Gateway => self.requests.push_back(HostRequest::Gateway),
            WindowOrder::HideCursor => self.console.hide_cursor(&self.pc),
            WindowOrder::SavePicture => {
                let picture = self.frame().png();
                self.report(match self.core.view().home().write_new("CCHESS", "PNG", &picture) {
                    Ok(path) => Ok(format!("Picture saved as {}", path.display())),
                    Err(error) => Err(error.to_string()),
                });
            }
            WindowOrder::Play(notes) => {
                let (core, speaker) = (self.core.view(), self.pc.speaker_mut());
                speaker.play(core.now, core.timer(), &notes);
                let tones = speaker.take_tones();
                if !tones.is_empty() {
                    self.requests.push_back(HostRequest::Window(WindowRequest::Tones(tones)));
                }
            }
        }
    }

    /// What the old link has yet to deliver goes with it.
    fn replace_link(&mut self, request: HostRequest) {
        self.demo = None;
        self.connector = Connector::default();
        self.requests.push_back(request);
    }

    fn leave(&mut self, result: Result<(), String>, stay: Stay) {
        self.leaving = Some(Leaving::new(self.now(), result, stay, self.leaving.take()));
    }
}
