//! This module reads `--script` on a thread of its own, so that the line is served between its
//! lines.

use std::{
    fs::File,
    io::{self, BufRead, Read},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use super::Wake;
use crate::{
    formats,
    machine::{HostEvent, RunError},
    pc::disk::MAX_FILE_BYTES,
};

const LONGEST_LINE: u64 = 1 << 20;
const LINES_AHEAD: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum ScriptFileError {
    #[error("cannot read the script {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("the script {} is over the limit of {} MiB", .0.display(), MAX_FILE_BYTES >> 20)]
    TooLarge(PathBuf),
}

pub enum ScriptSource {
    Text(String),
    StandardInput,
}

impl ScriptSource {
    /// The file may be a pipe, as the shell's `<(...)` gives.
    pub fn open(path: &Path) -> Result<Self, ScriptFileError> {
        let unreadable = |cause| ScriptFileError::Unreadable { path: path.to_owned(), cause };
        let mut bytes = Vec::new();
        let file = File::open(path).map_err(unreadable)?;
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(ScriptFileError::TooLarge(path.to_owned()));
        }
        Ok(Self::Text(formats::text::decode(&bytes)))
    }

    /// Starts the thread, which sends an event for each line and one for the end.
    pub(super) fn start(self, wake: Wake) -> mpsc::Receiver<HostEvent> {
        let (events, receiver) = mpsc::sync_channel(LINES_AHEAD);
        thread::spawn(move || self.feed(&ScriptFeed { events, wake }));
        receiver
    }

    fn feed(self, feed: &ScriptFeed) -> Result<(), RunnerGone> {
        match self {
            Self::Text(text) => feed.send_lines(&text)?,
            Self::StandardInput => loop {
                match read_standard_input() {
                    Ok(Some(line)) => feed.send_lines(&line)?,
                    Ok(None) => break,
                    Err(error) => {
                        let cause = RunError::ScriptUnread(error.to_string());
                        return feed.send(HostEvent::Terminate(Err(cause)));
                    }
                }
            },
        }
        feed.send(HostEvent::Script(None))
    }
}

struct RunnerGone;

struct ScriptFeed {
    events: mpsc::SyncSender<HostEvent>,
    wake: Wake,
}

impl ScriptFeed {
    fn send(&self, event: HostEvent) -> Result<(), RunnerGone> {
        self.events.send(event).or(Err(RunnerGone))?;
        (self.wake)();
        Ok(())
    }

    fn send_lines(&self, text: &str) -> Result<(), RunnerGone> {
        for line in text.lines() {
            self.send(HostEvent::Script(Some(line.to_owned())))?;
        }
        Ok(())
    }
}

/// Returns the next line, or `None` at the end of the input.
fn read_standard_input() -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
        0 => Ok(None),
        LONGEST_LINE => Err(io::Error::other("a line is over the limit of 1 MiB")),
        _ => Ok(Some(formats::text::decode(&line))),
    }
}
