//! Some screens are never open twice. A presence knows whether its screen is on the stack, however
//! that screen comes to be closed.

use std::rc::{Rc, Weak};

#[derive(Debug, Default)]
pub struct OpenMark(Weak<()>);

/// The screen holds this for as long as it lives.
pub struct Ticket(Rc<()>);

impl OpenMark {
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

    /// Voids the ticket, on which the screen closes itself.
    pub fn close(&mut self) {
        *self = Self::default();
    }
}

impl Ticket {
    pub fn is_valid(&self) -> bool {
        Rc::weak_count(&self.0) > 0
    }
}
