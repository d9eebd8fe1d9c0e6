//! Screens lie on a stack, and the top one has the keyboard and the mouse.

use std::{
    rc::{Rc, Weak},
    time::Duration,
};

use super::{
    Context,
    ui::{Answer, Dialog, Input, Painter},
};
use crate::{chess::Move, play::Phase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Close,
    /// The input is not this screen's: the command table may know the key.
    Pass,
}

/// This is the game that a screen shows, as `status` reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    pub phase: Phase,
    pub fen: String,
    pub moves: Vec<Move>,
    pub result: String,
}

pub trait Screen {
    fn draw(&self, painter: &mut Painter, cx: &Context);

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow;

    /// This is called whenever the machine advances, also while other screens lie on top.
    fn tick(&mut self, _cx: &mut Context) -> Flow {
        Flow::Stay
    }

    /// Returns when it next needs a tick. A job's reports bring one by themselves.
    fn deadline(&self, _cx: &Context) -> Option<Duration> {
        None
    }

    /// A busy screen waits for a job before it takes input, and a script waits with it.
    fn is_busy(&self) -> bool {
        false
    }

    /// Unless a screen is full, those below it are drawn first.
    fn is_full_screen(&self) -> bool {
        true
    }

    fn shown(&self, _cx: &Context) -> Option<Shown> {
        None
    }

    /// Returns the text of the yes-or-no question that it has open.
    fn question(&self, _cx: &Context) -> Option<String> {
        None
    }

    /// The window's title has this before the program's name.
    fn title(&self, _cx: &Context) -> Option<String> {
        None
    }
}

/// Knows whether a screen is on the stack, however it comes to be closed.
#[derive(Debug, Default)]
pub struct Presence(Weak<()>);

/// That screen holds the ticket.
pub struct Ticket(Rc<()>);

impl Presence {
    pub fn is_open(&self) -> bool {
        self.0.strong_count() > 0
    }

    /// Returns `None` if it is open already.
    pub fn open(&mut self) -> Option<Ticket> {
        if self.is_open() {
            return None;
        }
        let ticket = Ticket(Rc::new(()));
        self.0 = Rc::downgrade(&ticket.0);
        Some(ticket)
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }
}

impl Ticket {
    /// Returns what the screen's `tick` should return.
    pub fn flow(&self) -> Flow {
        if Rc::weak_count(&self.0) > 0 { Flow::Stay } else { Flow::Close }
    }
}

/// This makes a dialog a screen of its own. See `Context::show`.
pub(super) struct DialogScreen<K, F> {
    pub dialog: Dialog<K>,
    pub on_answer: F,
}

impl<K, F> Screen for DialogScreen<K, F>
where
    K: PartialEq,
    F: FnMut(Answer, &mut Dialog<K>, &mut Context) -> Result<(), String>,
{
    fn draw(&self, painter: &mut Painter, _cx: &Context) {
        self.dialog.draw(painter);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match self.dialog.input(input) {
            None | Some(Answer::Changed) => Flow::Stay,
            Some(Answer::Cancelled) => Flow::Close,
            Some(answer) => match (self.on_answer)(answer, &mut self.dialog, cx) {
                Ok(()) => Flow::Close,
                Err(error) => {
                    self.dialog.set_error(error);
                    cx.sound(super::Sound::Error);
                    Flow::Stay
                }
            },
        }
    }

    fn question(&self, _cx: &Context) -> Option<String> {
        self.dialog.asks()
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}
