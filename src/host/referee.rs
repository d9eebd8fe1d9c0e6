//! This module runs the Kriegspiel referee on an IRC link.

use std::{
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use super::{line::LineDriver, say};
use crate::{
    app::{
        LinkRequest,
        text::referee::{IrcReferee, RefereeFault},
    },
    pc::serial::Signal,
};

const READ_BYTES: usize = 4096;

/// Every try is on the disk before it is answered, so a signal may end this at any moment.
pub fn run(mut referee: IrcReferee, link: LinkRequest) -> RefereeFault {
    let (waker, wakes) = mpsc::sync_channel(1);
    // If the channel is full, the loop is about to run anyway.
    let mut line = LineDriver::new(Arc::new(move || _ = waker.try_send(())));
    line.open(link);
    let began = Instant::now();
    loop {
        let incoming = line.poll(READ_BYTES);
        let is_idle = incoming.is_none();
        if let Some(incoming) = incoming
            && let Err(fault) = referee.handle(began.elapsed(), incoming)
        {
            return fault;
        }
        for text in referee.advance(began.elapsed()) {
            line.signal(Signal::Bytes(format!("{text}\r\n").into_bytes()));
        }
        while let Some(news) = referee.poll_news() {
            say(&news.to_string().replace(char::is_control, " "));
        }
        if is_idle {
            let deadline = referee.deadline().unwrap_or(Duration::MAX);
            let _ = wakes.recv_timeout(deadline.saturating_sub(began.elapsed()));
        }
    }
}
