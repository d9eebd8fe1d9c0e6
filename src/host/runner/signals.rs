//! This module turns a request to end into an orderly exit, which keeps the game and restores a
//! `/P` port.

use std::{sync::mpsc::Sender, thread};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
    iterator::Signals,
};

use super::Wake;
use crate::machine::HostEvent;

pub fn forward(events: Sender<HostEvent>, wake: Wake) {
    // Without the handler a signal still ends the program, only not in good order.
    let Ok(mut signals) = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT]) else { return };
    thread::spawn(move || {
        for _ in &mut signals {
            if events.send(HostEvent::Terminate(Ok(()))).is_ok() {
                wake();
            }
        }
    });
}
