//! The machine joins the PC, the core and the front end. Events go in, time is advanced, and
//! requests come out. A window, a headless run and most tests drive only this.

mod connector;
mod console;
mod demo;
mod error;
mod front_end;
mod leaving;
mod request;
mod script;
mod status;

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use embedded_graphics::geometry::Point;

use self::{
    connector::Connector,
    demo::DemoCable,
    error::LogonError,
    front_end::FrontEnd,
    leaving::{Leaving, Stay},
    script::{Script, ScriptFault, Statement},
};
pub use self::{error::RunError, request::HostRequest, status::StatusReport};
pub use crate::app::window::WindowRequest;
use crate::{
    app::{
        Config, Incoming,
        core::{Command, Core, Order, TerminalCommand, connection::CallCommand},
        text::{TextFrontEnd, guest},
        window::{
            WindowOrder,
            widgets::{Input, Painted},
        },
    },
    pc::{
        Pc,
        input::{Code, Key, Mouse},
        monitor::{Frame, FrameChange},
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
    Terminate(Result<(), RunError>),
    /// The host has this to tell the user.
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
    front_end: FrontEnd,
    connector: Connector,
    demo: Option<DemoCable>,
    script: Option<Script>,
    logon: Option<Script>,
    leaving: Option<Leaving>,
    /// Nothing was due at the last advance without news, and the core has had no event since.
    is_quiet: bool,
    requests: VecDeque<HostRequest>,
}

impl Machine {
    pub fn new(config: Config) -> Self {
        let script = (config.scripted && !config.text).then(Script::default);
        let mut core = Core::new(Config { guest_remote: Some(guest::new_remote), ..config });
        let front_end = FrontEnd::new(&mut core);
        let mut machine = Self {
            pc: Pc::new(front_end.adapter()),
            core,
            front_end,
            connector: Connector::default(),
            demo: None,
            script,
            logon: None,
            leaving: None,
            is_quiet: false,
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
            HostEvent::Script(line) if self.front_end.is_text() => {
                return self.handle(now, HostEvent::Typed(line));
            }
            HostEvent::Script(line) => {
                if let Some(script) = &mut self.script {
                    script.feed(line);
                }
            }
            HostEvent::Notice(words) => self.front_end.tell(words, &mut self.core),
            _ if self.leaving.is_some() => {}
            HostEvent::Typed(None) => self.command(Command::Quit),
            HostEvent::Terminate(result) => {
                self.leave(result, Stay::Briefly);
                self.command(Command::Quit);
            }
            input => self.pass_input(input),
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
                    self.front_end.tell(text.clone(), &mut self.core);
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

    /// This is `advance` for a host that knows that no job has reported since the last one. If
    /// nothing else is due either, the next frame draws only the clocks.
    pub fn advance_without_news(&mut self, now: Duration) {
        self.is_quiet = self.deadline_behind_front_end().is_none_or(|due| now < due);
        let is_current = self.front_end.console().is_some_and(|it| it.is_current_but_for_clocks());
        self.advance(now);
        if self.is_quiet
            && is_current
            && let Some(console) = self.front_end.console()
        {
            console.note_only_time_has_passed();
        }
    }

    pub fn poll_request(&mut self) -> Option<HostRequest> {
        self.requests.pop_front()
    }

    /// Returns when to advance next, if nothing comes sooner.
    pub fn deadline(&self) -> Option<Duration> {
        self.deadline_behind_front_end()
            .into_iter()
            .chain(self.front_end.deadline(&self.core))
            .min()
    }

    fn deadline_behind_front_end(&self) -> Option<Duration> {
        let scripts = match &self.leaving {
            Some(leaving) => leaving.deadline(),
            None => self.script.iter().chain(&self.logon).filter_map(Script::deadline).min(),
        };
        let all = [
            scripts,
            self.pc.deadline(),
            self.core.deadline(),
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
        let is_ready = match &self.front_end {
            FrontEnd::Text(text) => !self.is_opening() && !text.is_busy(&self.core.view()),
            FrontEnd::Window(_) => self.script.as_ref().is_some_and(Script::wants_line),
        };
        is_ready && self.leaving.is_none()
    }

    /// Says whether the next line that is typed into `--text` is a password.
    pub fn wants_password(&self) -> bool {
        TextFrontEnd::wants_password(&self.core.view())
    }

    /// Returns the lines that `--text` has written since the last call.
    pub fn take_text(&mut self) -> Vec<String> {
        match &mut self.front_end {
            FrontEnd::Text(text) => text.take_lines(),
            FrontEnd::Window(_) => Vec::new(),
        }
    }

    /// Says whether the run is ending, and takes no more input.
    pub fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    /// Returns whether the run's work was done, once it is over and what was queued has left.
    pub fn exit(&self) -> Option<&Result<(), RunError>> {
        self.leaving.as_ref()?.result(self.core.view().connection)
    }

    /// Returns what has changed in the picture since the last call.
    pub fn take_frame(&mut self) -> Option<FrameChange> {
        self.front_end.console()?.take_frame(&self.core, &mut self.pc)
    }

    pub fn frame(&mut self) -> Frame {
        self.front_end.frame(&self.core, &mut self.pc)
    }

    /// Returns a [`StatusReport`] as JSON.
    pub fn status(&mut self) -> String {
        self.front_end.status(&self.core, &mut self.pc).to_json()
    }

    /// Returns what the screen holds besides its pixels, unless the front end draws none.
    pub fn painted(&mut self) -> Option<&Painted> {
        Some(self.front_end.console()?.painted(&self.core, &mut self.pc))
    }

    /// Returns the pixel in the middle of where this text is shown.
    pub fn locate(&mut self, text: &str) -> Option<Point> {
        self.painted()?.locate(text)
    }

    pub fn title(&self) -> String {
        self.front_end.title(&self.core)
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
            self.front_end.complain(error, &mut self.core);
        }
    }

    /// Input of a kind that the front end does not have is dropped.
    fn pass_input(&mut self, input: HostEvent) {
        let Self { front_end, core, pc, .. } = self;
        match (front_end, input) {
            (FrontEnd::Text(text), HostEvent::Typed(Some(line))) => text.hear(&line, core),
            (FrontEnd::Text(_), _) => {}
            (FrontEnd::Window(console), input) => match input {
                HostEvent::Key(key) => console.input(&Input::Key(key), core),
                HostEvent::Mouse(action) => console.mouse(action, core, pc),
                HostEvent::Paste(text) => console.paste(text, core, pc),
                HostEvent::FileDropped(path) => console.window_mut().open_file(&path, core),
                HostEvent::Close => console.window_mut().close(core),
                _ => {}
            },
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
        (self.script.is_some() || self.front_end.is_text())
            && is_link_opening
            && self.now() < OPENING_GRACE
    }

    fn run_scripts(&mut self) {
        if let Some(mut logon) = self.logon.take() {
            match self.run(&mut logon) {
                Err(fault) => {
                    self.front_end.tell(LogonError(logon.blame(fault)).to_string(), &mut self.core)
                }
                // A statement of this script may have started another.
                Ok(()) if logon.is_finished() || self.logon.is_some() => {}
                Ok(()) => self.logon = Some(logon),
            }
        }
        if !self.is_opening()
            && let Some(mut script) = self.script.take()
        {
            let result = self.run(&mut script);
            let goes_on = !script.is_finished() || self.front_end.holds_scripts();
            match result {
                Err(fault) => self.leave(Err(RunError::Script(script.blame(fault))), Stay::Briefly),
                Ok(()) if goes_on => self.script = Some(script),
                Ok(()) if self.core.view().config.headless => {
                    self.leave(Ok(()), Stay::WhileSending)
                }
                Ok(()) => {}
            }
        }
        self.settle();
    }

    fn run(&mut self, script: &mut Script) -> Result<(), ScriptFault> {
        while self.leaving.is_none()
            && !self.front_end.holds_scripts()
            && let Some(statement) = script.next(&mut self.core)?
        {
            self.run_statement(statement)?;
            self.settle();
        }
        Ok(())
    }

    fn run_statement(&mut self, statement: Statement) -> Result<(), ScriptFault> {
        let Self { front_end, core, pc, .. } = self;
        let console = front_end.console().ok_or(ScriptFault::NoWindow);
        match statement {
            Statement::Key(key) => console?.script_key(key, core),
            Statement::Type { text, enter } => {
                let (console, enter) = (console?, enter.then_some(Key::plain(Code::Enter)));
                for key in text.chars().map(Key::char).chain(enter) {
                    console.input(&Input::Key(key), core);
                }
            }
            Statement::Click(square) => console?.click_square(square, core, pc)?,
            Statement::Mouse(at, button) => console?.click(at, button, core, pc)?,
            Statement::Shot(path) => {
                let picture = console?.frame(core, pc).png();
                core.view().home().write(&path, &picture).map_err(ScriptFault::File)?;
            }
            Statement::Upload(name) => {
                let path = core.view().home().resolve(&name);
                let upload = TerminalCommand::Upload(Protocol::Zmodem, vec![path]);
                core.handle(upload).map_err(ScriptFault::Command)?;
            }
            Statement::Status => {
                let json = self.status();
                self.requests.push_back(HostRequest::Print(json));
            }
            Statement::Quit => self.command(Command::Quit),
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
            self.is_quiet &= !self.core.has_events();
            self.front_end.settle(&mut self.core);
            self.core.flush(self.pc.com_mut());
            let mut has_news = self.core.has_events();
            while let Some(order) = self.core.poll_order() {
                self.obey_core(order);
            }
            while let Some(order) = self.front_end.poll_order() {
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
            Order::Warn(_) if self.front_end.is_text() => {}
            Order::Warn(text) => self.requests.push_back(HostRequest::Warn(text)),
            Order::RunLogon(text) => self.logon = Some(Script::whole(&text)),
            Order::StopLogon => self.logon = Some(Script::whole("")),
            Order::PlugDemoCable { seed } => {
                let (near, port) = (self.core.view(), self.pc.com_mut());
                self.demo = Some(DemoCable::plug(&near, seed, &mut self.connector, port));
            }
            Order::Exit(result) => {
                let own = self.front_end.before_exit(&mut self.core);
                self.leave(result.map_err(RunError::NoLine).and(own), Stay::Briefly);
            }
        }
    }

    fn obey_window(&mut self, order: WindowOrder) {
        match order {
            WindowOrder::Desktop(request) => self.requests.push_back(HostRequest::Window(request)),
            WindowOrder::Job(job) => self.requests.push_back(HostRequest::Job(job)),
            WindowOrder::Warn(text) => self.requests.push_back(HostRequest::Warn(text)),
            WindowOrder::Gateway => self.requests.push_back(HostRequest::Gateway),
            WindowOrder::HideCursor => {
                if let Some(console) = self.front_end.console() {
                    console.hide_cursor(&self.pc);
                }
            }
            WindowOrder::SavePicture => {
                if let Some(console) = self.front_end.console() {
                    console.save_picture(&mut self.core, &mut self.pc);
                }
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

    fn leave(&mut self, result: Result<(), RunError>, stay: Stay) {
        self.leaving = Some(Leaving::new(self.now(), result, stay, self.leaving.take()));
    }
}
