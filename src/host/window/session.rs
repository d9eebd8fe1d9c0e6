//! The event loop's side of the work, from the window's opening to the machine's exit.

use std::thread;

use embedded_graphics::geometry::Size;
use pixels::wgpu;
use winit::{
    application::ApplicationHandler,
    event::{KeyEvent, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoopProxy},
    keyboard::ModifiersState,
    window::WindowId,
};

use super::{
    Fit, Presenter, WindowError,
    clipboard::{Clipboard, Task},
    gpu,
    keyboard::Press,
    pointer::Pointer,
    screen::Screen,
};
use crate::{
    host::{runner::Runner, sound::Sound},
    machine::{Event, WindowRequest},
};

/// What other threads send to the event loop.
pub enum Message {
    Wake,
    Event(Event),
    GpuFound(wgpu::Adapter),
}

pub struct Session<'a> {
    runner: &'a mut Runner,
    presenter: Presenter,
    proxy: EventLoopProxy<Message>,
    screen: Option<Screen>,
    held: ModifiersState,
    pointer: Pointer,
    sound: Option<Sound>,
    clipboard: Option<Clipboard>,
    failure: Option<WindowError>,
}

impl<'a> Session<'a> {
    pub fn new(
        runner: &'a mut Runner,
        presenter: Presenter,
        proxy: EventLoopProxy<Message>,
    ) -> Self {
        Self {
            runner,
            presenter,
            proxy,
            screen: None,
            held: ModifiersState::empty(),
            pointer: Pointer::default(),
            sound: None,
            clipboard: None,
            failure: None,
        }
    }

    pub fn finish(self) -> Result<(), WindowError> {
        self.failure.map_or(Ok(()), Err)
    }

    fn with_screen(&mut self, act: impl FnOnce(&mut Screen) -> Result<(), WindowError>) {
        if let Some(Err(error)) = self.screen.as_mut().map(act) {
            self.failure.get_or_insert(error);
        }
    }

    fn press(&mut self, key: &KeyEvent) {
        // Held down, Alt-Enter would flicker in and out of full screen.
        if key.repeat && self.held.alt_key() {
            return;
        }
        let press = Press {
            logical: &key.logical_key,
            physical: key.physical_key,
            text: key.text.as_deref(),
            held: self.held,
        };
        for key in press.keys() {
            self.runner.handle(Event::Key(key));
        }
    }

    /// Moves the PC's mouse after `event`, or after the picture has moved under the pointer.
    fn track_pointer(&mut self, event: Option<&WindowEvent>) {
        let Some(screen) = &self.screen else { return };
        let Some(layout) = screen.layout() else { return };
        let was_on_picture = self.pointer.is_on_picture();
        let actions = match event {
            Some(event) => self.pointer.handle(event, layout),
            None => Vec::from_iter(self.pointer.locate(layout)),
        };
        if self.pointer.is_on_picture() != was_on_picture {
            screen.window.set_cursor_visible(was_on_picture);
        }
        for action in actions {
            self.runner.handle(Event::Mouse(action));
        }
    }

    fn serve(&mut self, request: WindowRequest) {
        let Some(screen) = &mut self.screen else { return };
        match request {
            WindowRequest::Tones(tones) => self.sound.get_or_insert_with(Sound::start).play(tones),
            WindowRequest::Copy(text) => self.clipboard().ask(Task::Copy(text)),
            WindowRequest::Paste => self.clipboard().ask(Task::Paste),
            WindowRequest::ToggleFullScreen => screen.toggle_full_screen(),
            WindowRequest::Attention => screen.ask_for_attention(),
            WindowRequest::Title(title) => screen.set_title(&title),
            WindowRequest::ExactPixels(exact) => {
                screen.fit = if exact { Fit::ExactPixels } else { Fit::Fill };
                screen.window.request_redraw();
            }
        }
    }

    fn clipboard(&mut self) -> &Clipboard {
        let proxy = self.proxy.clone();
        self.clipboard.get_or_insert_with(|| {
            Clipboard::start(move |event| drop(proxy.send_event(Message::Event(event))))
        })
    }

    fn refresh(&mut self) {
        let Some(screen) = &self.screen else { return };
        let Some(frame) = self.runner.take_frame() else { return };
        let is_first = screen.layout().is_none();
        self.with_screen(|screen| screen.show(frame));
        if is_first {
            self.search_for_gpu();
        }
        self.track_pointer(None);
    }

    fn search_for_gpu(&self) {
        if self.presenter == Presenter::Auto && gpu::may_exist() {
            let proxy = self.proxy.clone();
            thread::spawn(move || {
                gpu::search().and_then(|found| proxy.send_event(Message::GpuFound(found)).ok())
            });
        }
    }
}

impl ApplicationHandler<Message> for Session<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.listen_device_events(DeviceEvents::Never);
        if self.screen.is_none() {
            match Screen::open(event_loop, self.presenter) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => self.failure = Some(error),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match message {
            Message::Wake => {}
            Message::Event(event) => self.runner.handle(event),
            Message::GpuFound(_loaded) => self.with_screen(Screen::prefer_gpu),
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
            WindowEvent::DroppedFile(path) => self.runner.handle(Event::FileDropped(path)),
            WindowEvent::CloseRequested => self.runner.handle(Event::Close),
            WindowEvent::Destroyed => _ = self.failure.get_or_insert(WindowError::Lost),
            WindowEvent::Resized(size) => self.with_screen(|screen| {
                screen.size = Size::new(size.width, size.height);
                screen.window.request_redraw();
                Ok(())
            }),
            WindowEvent::RedrawRequested => {
                self.with_screen(Screen::repaint);
                self.track_pointer(None);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.failure.is_some() {
            return event_loop.exit();
        }
        self.runner.step();
        while let Some(request) = self.runner.poll_request() {
            self.serve(request);
        }
        self.refresh();
        if self.runner.exit().is_some() || self.failure.is_some() {
            return event_loop.exit();
        }
        let deadline = self.runner.deadline();
        event_loop.set_control_flow(deadline.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// Surfaces must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
