//! The transcript keeps the conference as plain lines, for the backscreen and for its own file.
//!
//! What is typed on the CRT side, or sent by a macro or a script, may be a password. It is recorded
//! only if the far end echoes it.

use std::{
    borrow::Cow,
    collections::VecDeque,
    io,
    path::{Path, PathBuf},
};

use crate::{
    app::core::tail::Tail,
    conference::{LineKind, Speaker, holds_command},
    pc::disk::Disk,
};

const BACKSCREEN_BYTES: usize = 128 << 10;
/// A service may be this many of our lines behind with its echo.
const MAX_UNECHOED: usize = 8;

#[derive(Debug)]
pub struct Transcript {
    backscreen: Tail,
    unechoed: VecDeque<String>,
    file: Option<LogFile>,
    /// Only talk is recorded.
    omits_commands: bool,
}

#[derive(Debug)]
struct LogFile {
    path: PathBuf,
    is_held: bool,
    unwritten: String,
}

impl Transcript {
    pub(super) fn new() -> Self {
        Self {
            backscreen: Tail::new(BACKSCREEN_BYTES),
            unechoed: VecDeque::new(),
            file: None,
            omits_commands: false,
        }
    }

    pub fn backscreen(&self) -> Cow<'_, str> {
        let mut bytes = self.backscreen.bytes();
        // The oldest line may have lost its start.
        if bytes.len() > BACKSCREEN_BYTES
            && let Some(end) = memchr::memchr(b'\n', bytes)
        {
            bytes = &bytes[end + 1..];
        }
        String::from_utf8_lossy(bytes)
    }

    pub fn is_on(&self) -> bool {
        self.file.is_some()
    }

    pub fn is_held(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_held)
    }

    /// From now on, lines are added to this file.
    pub fn start(&mut self, path: &Path, disk: &dyn Disk) -> io::Result<()> {
        disk.append(path, &[])?;
        self.file = Some(LogFile { path: path.into(), is_held: false, unwritten: String::new() });
        Ok(())
    }

    /// Returns the file that was being written. Flush first.
    pub fn stop(&mut self) -> Option<PathBuf> {
        self.file.take().map(|file| file.path)
    }

    pub fn set_held(&mut self, is_held: bool) {
        if let Some(file) = &mut self.file {
            file.is_held = is_held;
        }
    }

    /// Writes what is new. A failure turns the transcript off, and names its file.
    pub fn flush(&mut self, disk: &dyn Disk) -> Result<(), (PathBuf, io::Error)> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let text = std::mem::take(&mut file.unwritten);
        if !text.is_empty()
            && let Err(error) = disk.append(&file.path, text.as_bytes())
        {
            let path = std::mem::take(&mut file.path);
            self.file = None;
            return Err((path, error));
        }
        Ok(())
    }

    /// Records a line that has arrived, unless it is the echo of one of ours.
    pub(super) fn add_received(&mut self, line: &str, our_id: &str) {
        if !self.unechoed.is_empty() {
            let text = match Speaker::split(line) {
                Some((speaker, text)) if speaker.answers_to(our_id) => text,
                _ => line,
            };
            if let Some(index) = self.unechoed.iter().position(|sent| sent == text.trim()) {
                self.unechoed.drain(..=index);
                return;
            }
        }
        self.add(line);
    }

    /// Records talk or a command of ours, as the others see it.
    pub(super) fn add_sent(&mut self, line: &str, our_id: &str, kind: LineKind) {
        if kind == LineKind::Direct {
            return self.add(line);
        }
        self.add(&format!("({our_id}) {line}"));
        self.unechoed.push_back(line.trim().to_owned());
        if self.unechoed.len() > MAX_UNECHOED {
            self.unechoed.pop_front();
        }
    }

    pub(super) fn set_omits_commands(&mut self, omits: bool) {
        self.omits_commands = omits;
    }

    fn add(&mut self, line: &str) {
        if self.omits_commands && holds_command(line) {
            return;
        }
        self.backscreen.extend(line.bytes().chain([b'\n']));
        if let Some(file) = &mut self.file
            && !file.is_held
        {
            file.unwritten.extend([line, "\n"]);
        }
    }
}
