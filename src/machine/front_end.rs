//! A machine has one front end, which gets the core's events and the user's input.

use std::time::Duration;

use super::{
    console::Console,
    error::RunError,
    status::{SpeltMoves, StatusReport},
};
use crate::{
    app::{
        core::{CommandError, Core},
        text::TextFrontEnd,
        window::{ScreenNotice, Viewpoint, WindowOrder},
    },
    pc::{
        Pc,
        monitor::{Frame, Monitor},
        video::Adapter,
    },
};

pub enum FrontEnd {
    Window(Box<Console>),
    /// This is `--text`, which leaves the PC's video blank.
    Text(Box<TextFrontEnd>),
}

impl FrontEnd {
    pub fn new(core: &mut Core) -> Self {
        if core.view().config.text {
            Self::Text(Box::default())
        } else {
            Self::Window(Box::new(Console::new(core)))
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    pub fn console(&mut self) -> Option<&mut Console> {
        match self {
            Self::Window(console) => Some(console),
            Self::Text(_) => None,
        }
    }

    pub fn adapter(&self) -> Adapter {
        match self {
            Self::Window(console) => console.window().display().adapter(),
            Self::Text(_) => Adapter::Cga,
        }
    }

    /// Lets it act on whatever has happened in the core, or to the time.
    pub fn settle(&mut self, core: &mut Core) {
        match self {
            Self::Window(console) => console.window_mut().settle(core),
            Self::Text(text) => text.settle(core),
        }
    }

    pub fn poll_order(&mut self) -> Option<WindowOrder> {
        match self {
            Self::Window(console) => console.window_mut().poll_order(),
            Self::Text(text) => text.poll_job().map(WindowOrder::Job),
        }
    }

    pub fn deadline(&self, core: &Core) -> Option<Duration> {
        match self {
            Self::Window(console) => {
                let blink = console.next_blink(core.view().now);
                blink.into_iter().chain(console.window().deadline(core)).min()
            }
            Self::Text(text) => text.deadline(),
        }
    }

    /// Says whether a screen waits for a job, and a script must wait with it.
    pub fn holds_scripts(&self) -> bool {
        matches!(self, Self::Window(console) if console.window().is_busy())
    }

    /// Passes on what the machine or the host has to say.
    pub fn tell(&mut self, words: String, core: &mut Core) {
        match self {
            Self::Window(console) => {
                console.window_mut().report(Ok(ScreenNotice::FromHost(words)), core);
            }
            Self::Text(text) => text.report(&words),
        }
    }

    pub fn complain(&mut self, error: CommandError, core: &mut Core) {
        match self {
            Self::Window(console) => console.window_mut().report(Err(error.into()), core),
            Self::Text(text) => text.report(&error.to_string()),
        }
    }

    /// Lets it keep any work of its own, and returns whether it has given up.
    pub fn before_exit(&mut self, core: &mut Core) -> Result<(), RunError> {
        match self {
            Self::Window(console) => {
                console.window_mut().before_exit(core);
                Ok(())
            }
            Self::Text(text) => match text.failure() {
                Some(failure) => Err(RunError::Text(failure.clone())),
                None => Ok(()),
            },
        }
    }

    pub fn frame(&mut self, core: &Core, pc: &mut Pc) -> Frame {
        match self {
            Self::Window(console) => console.frame(core, pc),
            Self::Text(_) => Frame::new(pc.video(), &Monitor::default_for(self.adapter())),
        }
    }

    pub(super) fn status(&mut self, core: &Core, pc: &mut Pc) -> StatusReport<SpeltMoves> {
        match self {
            Self::Window(console) => {
                let screen = console.painted(core, pc).lines();
                let window = console.window();
                StatusReport::of(core, window.shown(core), window.question(core), screen)
            }
            Self::Text(_) => {
                let view = core.view();
                let question = view.question().map(|question| question.to_string());
                StatusReport::of(core, Viewpoint::default().shown(&view), question, Vec::new())
            }
        }
    }

    pub fn title(&self, core: &Core) -> String {
        match self {
            Self::Window(console) => console.window().title(core),
            Self::Text(_) => String::new(),
        }
    }
}
