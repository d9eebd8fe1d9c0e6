//! Some screens are never open twice. This module knows whether such a screen is on the stack,
//! however it comes to be closed.

use std::{
    collections::BTreeMap,
    rc::{Rc, Weak},
};

/// At most one of each of these is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Single {
    Terminal,
    Lobby,
    Kriegspiel,
    CallProgress,
    Upload,
    TransferProgress,
    ExitQuery,
    /// This is open while a studied game has changes that are not saved.
    UnsavedStudy,
}

#[derive(Debug, Default)]
pub struct Singles(BTreeMap<Single, Weak<()>>);

/// The screen holds this for as long as it lives.
pub struct Ticket(Rc<()>);

impl Singles {
    pub fn is_open(&self, single: Single) -> bool {
        self.0.get(&single).is_some_and(|ticket| ticket.strong_count() > 0)
    }

    /// Returns `None` if it is open already.
    pub fn open(&mut self, single: Single) -> Option<Ticket> {
        if self.is_open(single) {
            return None;
        }
        let ticket = Ticket(Rc::new(()));
        self.0.insert(single, Rc::downgrade(&ticket.0));
        Some(ticket)
    }

    /// Voids the ticket, on which the screen closes itself.
    pub fn close(&mut self, single: Single) {
        self.0.remove(&single);
    }
}

impl Ticket {
    pub fn is_valid(&self) -> bool {
        Rc::weak_count(&self.0) > 0
    }
}
