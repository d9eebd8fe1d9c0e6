//! This module runs a door on standard input and output.

use std::{
    io::{self, ErrorKind, Read, Write},
    sync::{Arc, mpsc},
    thread,
    time::Instant,
};

use super::{runner::Jobs, tty::SavedModes};
use crate::app::{
    core::home::FileError,
    text::door::{Door, DoorConfig},
};

const READ_BYTES: usize = 256;

enum News {
    Bytes(Vec<u8>),
    HungUp,
    JobReported,
}

/// Every move is on the disk before it is shown, so a signal may end this at any moment.
pub fn run(config: DoorConfig) -> Result<(), FileError> {
    let modes = SavedModes::save();
    modes.make_raw();
    let (sender, news) = mpsc::sync_channel(1);
    let waker = sender.clone();
    // If the channel is full, the loop is about to run anyway.
    let jobs = Jobs::new(Arc::new(move || _ = waker.try_send(News::JobReported)));
    thread::spawn(move || read_input(&sender));
    let (began, mut door) = (Instant::now(), Door::new(config));
    loop {
        let bytes = door.advance(began.elapsed());
        while let Some(job) = door.poll_job() {
            jobs.start(job);
        }
        let mut output = io::stdout().lock();
        if output.write_all(&bytes).and_then(|()| output.flush()).is_err() {
            door.hang_up();
        }
        if let Some(result) = door.exit() {
            return result.clone();
        }
        match news.recv_timeout(door.deadline().saturating_sub(began.elapsed())) {
            Ok(News::Bytes(bytes)) => door.receive(began.elapsed(), &bytes),
            Ok(News::HungUp) => door.hang_up(),
            Ok(News::JobReported) | Err(_) => {}
        }
    }
}

fn read_input(sender: &mpsc::SyncSender<News>) {
    let mut buffer = [0; READ_BYTES];
    loop {
        match io::stdin().read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => break,
            Ok(length) => _ = sender.send(News::Bytes(buffer[..length].to_vec())),
        }
    }
    let _ = sender.send(News::HungUp);
}
