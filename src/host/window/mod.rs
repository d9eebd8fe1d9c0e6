//! The window: it feeds the runner keys and clicks, and shows and sounds what comes back.

mod clipboard;
mod error;
mod gpu;
mod keyboard;
mod layout;
mod locale;
mod pointer;
mod scaler;
mod screen;
mod session;
mod software;

use std::sync::Arc;

pub use error::WindowError;
pub use layout::{Fit, Layout};
pub use scaler::Scaler;
use session::{Message, Session};
use winit::event_loop::EventLoop;

use super::runner::{Runner, Wake};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Presenter {
    /// Software at first, then the GPU if there is a real one
    #[default]
    Auto,
    /// Any Vulkan, Direct3D 12 or Metal device
    Gpu,
    /// The CPU alone
    Software,
}

/// The connection to the host's display. It is made first, so that no port is opened in vain.
pub struct Desktop {
    event_loop: EventLoop<Message>,
}

impl Desktop {
    pub fn connect() -> Result<Self, WindowError> {
        let connect = || error::attempt(|| EventLoop::with_user_event().build());
        let event_loop = locale::hidden_from_xlib(connect);
        Ok(Self { event_loop: event_loop.map_err(WindowError::opening)? })
    }

    /// Makes the event loop step the runner, from any thread.
    pub fn waker(&self) -> Wake {
        let proxy = self.event_loop.create_proxy();
        Arc::new(move || drop(proxy.send_event(Message::Wake)))
    }

    /// Opens the window and runs until the machine exits.
    pub fn run(self, runner: &mut Runner, presenter: Presenter) -> Result<(), WindowError> {
        let mut session = Session::new(runner, presenter, self.event_loop.create_proxy());
        let ended = self.event_loop.run_app(&mut session);
        session.finish()?;
        ended.map_err(|_| WindowError::Lost)
    }
}
