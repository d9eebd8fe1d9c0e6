//! Reads `--script` on a thread of its own, so that the line is served between its lines.

use std::{
    fs::File,
    io::{self, BufRead, Read},
    path::Path,
    sync::mpsc,
    thread,
};

use super::Wake;
use crate::{formats, machine::Event, pc::disk::MAX_FILE_BYTES};

const LONGEST_LINE: u64 = 1 << 20;
const LINES_AHEAD: usize = 64;

pub(super) type Lines = mpsc::Receiver<Event>;

pub enum ScriptSource {
    Text(String),
    StandardInput,
}

impl ScriptSource {
    /// The file may be a pipe, as the shell's `<(...)` gives.
    pub fn open(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        match read.map_err(|error| format!("cannot read the script {}: {error}", path.display()))? {
            length if length as u64 > MAX_FILE_BYTES => Err(format!(
                "the script {} is over the limit of {} MiB",
                path.display(),
                MAX_FILE_BYTES >> 20
            )),
            _ => Ok(Self::Text(formats::text::decode(&bytes))),
        }
    }

    pub(super) fn lines(self, wake: Wake) -> Lines {
        let (sender, lines) = mpsc::sync_channel(LINES_AHEAD);
        thread::spawn(move || {
            let send = |event: Event| {
                sender.send(event).is_ok_and(|()| {
                    wake();
                    true
                })
            };
            let send_all =
                |text: &str| text.lines().all(|line| send(Event::Script(Some(line.to_owned()))));
            let read = match self {
                Self::Text(text) => Ok(send_all(&text)),
                Self::StandardInput => read_standard_input(send_all),
            };
            send(match read {
                Ok(_) => Event::Script(None),
                Err(error) => Event::Terminate(Err(format!("cannot read the script: {error}"))),
            });
        });
        lines
    }
}

fn read_standard_input(send: impl Fn(&str) -> bool) -> io::Result<bool> {
    loop {
        let mut line = Vec::new();
        match io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(true),
            LONGEST_LINE => return Err(io::Error::other("a line is over the limit of 1 MiB")),
            _ if !send(&formats::text::decode(&line)) => return Ok(false),
            _ => {}
        }
    }
}
