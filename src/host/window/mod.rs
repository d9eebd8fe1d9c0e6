//! The window feeds the runner keys and clicks, and shows and sounds what comes back.

mod clipboard;
mod compose;
mod error;
mod event_handler;
mod gpu;
mod host_window;
mod keyboard;
mod layout;
mod pointer;
mod presenter;
mod retry_limit;
mod scaler;
mod software;
mod watchdog;

use std::sync::Arc;

pub use error::WindowError;
use event_handler::{EventHandler, LoopEvent};
pub use gpu::{Gpu, GpuFault};
pub use layout::{Fit, Layout};
pub use presenter::Presenter;
pub use scaler::Scaler;
use winit::event_loop::EventLoop;

use super::runner::{Runner, Wake};

/// This is the connection to the host's display. It is made first, so that no port is opened in vain.
pub struct Desktop {
    event_loop: EventLoop<LoopEvent>,
}

impl Desktop {
    pub fn connect() -> Result<Self, WindowError> {
        let connect = || error::attempt(|| EventLoop::with_user_event().build());
        let event_loop = compose::hidden_from_xlib(connect);
        Ok(Self { event_loop: event_loop.map_err(WindowError::opening)? })
    }

    /// Returns a function that makes the event loop step the runner, from any thread.
    pub fn waker(&self) -> Wake {
        let proxy = self.event_loop.create_proxy();
        Arc::new(move || drop(proxy.send_event(LoopEvent::Wake)))
    }

    /// Opens the window and runs until the machine exits.
    pub fn run(self, runner: &mut Runner, presenter: Presenter) -> Result<(), WindowError> {
        let mut handler = EventHandler::new(runner, presenter, self.event_loop.create_proxy());
        let ended = self.event_loop.run_app(&mut handler);
        handler.finish()?;
        ended.map_err(|_| WindowError::Lost)
    }
}
