//! This is the event loop's side of the work, from the window's opening to the machine's exit.

use std::{
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use pixels::wgpu;
use winit::{
    application::ApplicationHandler,
    event::{KeyEvent, StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoopProxy},
    keyboard::ModifiersState,
    window::WindowId,
};

use super::{
    clipboard::{Clipboard, ClipboardRequest},
    error::WindowError,
    gpu,
    host_window::HostWindow,
    keyboard::Press,
    layout::Fit,
    pointer::Pointer,
    presenter::Presenter,
    watchdog::Watchdog,
};
use crate::{
    host::{runner::Runner, sound::SoundOutput},
    machine::{HostEvent, WindowRequest},
};

/// The machine is advanced this often while the desktop holds the event loop.
const HELD_PERIOD: Duration = Duration::from_millis(20);
/// At the exit, a search for a GPU that is still going on gets this long to end.
const GPU_SEARCH_PATIENCE: Duration = Duration::from_secs(3);

/// Other threads send these to the event loop.
pub enum LoopEvent {
    Wake,
    /// The event loop has not come round to `about_to_wait` for a while.
    Overdue,
    Event(HostEvent),
    GpuFound(wgpu::Adapter),
}

pub struct EventHandler<'a> {
    runner: &'a mut Runner,
    presenter: Presenter,
    proxy: EventLoopProxy<LoopEvent>,
    window: Option<HostWindow>,
    held: ModifiersState,
    pointer: Pointer,
    sound: Option<SoundOutput>,
    clipboard: Option<Clipboard>,
    /// Windows runs a loop of its own while the title bar or an edge is held, or the window's menu
    /// is open. winit then calls no `about_to_wait` and keeps no deadline, but delivers messages.
    held_loop: Option<Watchdog>,
    /// This is disconnected once the search for a GPU has ended.
    gpu_search: Option<mpsc::Receiver<()>>,
    failure: Option<WindowError>,
}

impl<'a> EventHandler<'a> {
    pub fn new(
        runner: &'a mut Runner,
        presenter: Presenter,
        proxy: EventLoopProxy<LoopEvent>,
    ) -> Self {
        let held_loop = if cfg!(windows) {
            let proxy = proxy.clone();
            Some(Watchdog::start(HELD_PERIOD, move || _ = proxy.send_event(LoopEvent::Overdue)))
        } else {
            None
        };
        Self {
            held_loop,
            runner,
            presenter,
            proxy,
            window: None,
            held: ModifiersState::empty(),
            pointer: Pointer::default(),
            sound: None,
            clipboard: None,
            gpu_search: None,
            failure: None,
        }
    }

    pub fn finish(self) -> Result<(), WindowError> {
        // A driver can crash if the process ends while it is being loaded.
        if let Some(search) = &self.gpu_search {
            search.recv_timeout(GPU_SEARCH_PATIENCE).ok();
        }
        self.failure.map_or(Ok(()), Err)
    }

    fn with_window(&mut self, act: impl FnOnce(&mut HostWindow) -> Result<(), WindowError>) {
        if let Some(window) = &mut self.window
            && let Err(error) = act(window)
        {
            self.failure.get_or_insert(error);
        }
    }

    fn press(&mut self, key: &KeyEvent) {
        // Held down, Alt-Enter would flicker in and out of full window.
        if key.repeat && self.held.alt_key() {
            return;
        }
        let press = Press {
            logical: &key.logical_key,
            physical: key.physical_key,
            text: key.text.as_deref(),
            held: self.held,
            is_macos: cfg!(target_os = "macos"),
        };
        for key in press.keys() {
            self.runner.handle(HostEvent::Key(key));
        }
    }

    /// Moves the PC's mouse after `event`, or after the picture has moved under the pointer.
    fn track_pointer(&mut self, event: Option<&WindowEvent>) {
        let Some(window) = &self.window else { return };
        let Some(layout) = window.layout() else { return };
        let was_on_picture = self.pointer.is_on_picture();
        let actions = match event {
            Some(event) => self.pointer.handle(event, layout),
            None => Vec::from_iter(self.pointer.locate(layout)),
        };
        if self.pointer.is_on_picture() != was_on_picture {
            window.set_cursor_visible(was_on_picture);
        }
        for action in actions {
            self.runner.handle(HostEvent::Mouse(action));
        }
    }

    fn serve(&mut self, request: WindowRequest) {
        let Some(window) = &mut self.window else { return };
        match request {
            WindowRequest::Tones(tones) => {
                self.sound.get_or_insert_with(SoundOutput::start).play(tones)
            }
            WindowRequest::Copy(text) => self.clipboard().ask(ClipboardRequest::Copy(text)),
            WindowRequest::Paste => self.clipboard().ask(ClipboardRequest::Paste),
            WindowRequest::ToggleFullScreen => window.toggle_full_screen(),
            WindowRequest::Attention => window.ask_for_attention(),
            WindowRequest::Title(title) => window.set_title(&title),
            WindowRequest::ExactPixels(exact) => {
                window.set_fit(if exact { Fit::ExactPixels } else { Fit::Fill });
            }
        }
    }

    fn clipboard(&mut self) -> &Clipboard {
        let proxy = self.proxy.clone();
        self.clipboard.get_or_insert_with(|| {
            Clipboard::start(move |event| drop(proxy.send_event(LoopEvent::Event(event))))
        })
    }

    /// Brings the machine up to now, and the window up to the machine.
    fn advance(&mut self) {
        self.runner.step();
        while let Some(request) = self.runner.poll_request() {
            self.serve(request);
        }
        self.refresh();
    }

    fn gpu_due_at(&self) -> Option<Instant> {
        self.window.as_ref()?.gpu_due_at()
    }

    fn is_over(&self) -> bool {
        self.runner.exit().is_some() || self.failure.is_some()
    }

    fn refresh(&mut self) {
        let Some(window) = &self.window else { return };
        let Some(change) = self.runner.take_frame() else { return };
        let is_first = window.layout().is_none();
        self.with_window(|window| window.show(change));
        if is_first {
            self.search_for_gpu();
        }
        self.track_pointer(None);
    }

    fn search_for_gpu(&mut self) {
        if self.presenter == Presenter::Auto && gpu::may_exist() {
            let proxy = self.proxy.clone();
            let (searching, search) = mpsc::channel();
            self.gpu_search = Some(search);
            thread::spawn(move || {
                if let Some(adapter) = gpu::search() {
                    proxy.send_event(LoopEvent::GpuFound(adapter)).ok();
                }
                drop(searching);
            });
        }
    }
}

impl ApplicationHandler<LoopEvent> for EventHandler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.listen_device_events(DeviceEvents::Never);
        if self.window.is_none() {
            match HostWindow::open(event_loop, self.presenter, self.runner.window_size()) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.failure = Some(error),
            }
        }
    }

    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        if let Some(watchdog) = &self.held_loop {
            watchdog.arm();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: LoopEvent) {
        match message {
            LoopEvent::Overdue if !self.is_over() => self.advance(),
            LoopEvent::Wake | LoopEvent::Overdue => {}
            LoopEvent::Event(event) => self.runner.handle(event),
            LoopEvent::GpuFound(_loaded) => self.with_window(HostWindow::try_gpu),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.track_pointer(Some(&event));
        match event {
            // Synthetic presses are keys that were down when the focus came, like Alt-Tab's Tab.
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. }
                if key.state.is_pressed() =>
            {
                self.press(&key);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.held = modifiers.state(),
            WindowEvent::Focused(false) => self.held = ModifiersState::empty(),
            WindowEvent::DroppedFile(path) => self.runner.handle(HostEvent::FileDropped(path)),
            WindowEvent::CloseRequested => self.runner.handle(HostEvent::Close),
            WindowEvent::Destroyed => {
                self.failure.get_or_insert(WindowError::Lost);
            }
            WindowEvent::Resized(size) => {
                if let Some(window) = &mut self.window {
                    window.set_size(size);
                }
            }
            WindowEvent::RedrawRequested => {
                self.with_window(HostWindow::repaint);
                self.track_pointer(None);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.failure.is_none() {
            self.advance();
        }
        if self.gpu_due_at().is_some_and(|due| due <= Instant::now()) {
            self.with_window(HostWindow::try_gpu);
        }
        if let Some(watchdog) = &self.held_loop {
            watchdog.disarm();
        }
        if self.is_over() {
            return event_loop.exit();
        }
        let deadline = [self.runner.deadline(), self.gpu_due_at()].into_iter().flatten().min();
        event_loop.set_control_flow(deadline.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// Surfaces must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if self.failure.is_none()
            && let Some(size) = self.window.as_ref().and_then(HostWindow::chosen_size)
        {
            self.runner.remember_window_size(size);
        }
        self.window = None;
    }
}
