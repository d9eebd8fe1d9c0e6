//! The conference as plain lines: kept for the backscreen, and written to the transcript.
//!
//! What is typed on the CRT side, or sent by a macro or a script, may be a password. It is recorded
//! only if the far end echoes it.

use std::{borrow::Cow, collections::VecDeque, path::PathBuf};

use crate::{
    app::{Context, Tail, ui::Dialog},
    conference::{LineKind, Speaker},
};

const BACKSCREEN_BYTES: usize = 128 << 10;
/// How many of our lines a service may be behind with its echo.
const ECHOES: usize = 8;

#[derive(PartialEq)]
struct LogFile;

#[derive(Debug)]
pub struct Record {
    backscreen: Tail,
    unechoed: VecDeque<String>,
    transcript: Option<Transcript>,
}

#[derive(Debug)]
struct Transcript {
    path: PathBuf,
    is_held: bool,
    unwritten: String,
}

impl Record {
    pub fn new() -> Self {
        Self {
            backscreen: Tail::new(BACKSCREEN_BYTES),
            unechoed: VecDeque::new(),
            transcript: None,
        }
    }

    pub fn backscreen(&self) -> Cow<'_, str> {
        let bytes = self.backscreen.bytes();
        // The oldest line may have lost its start.
        let cut = memchr::memchr(b'\n', bytes).filter(|_| bytes.len() > BACKSCREEN_BYTES);
        String::from_utf8_lossy(&bytes[cut.map_or(0, |end| end + 1)..])
    }

    pub fn is_transcribing(&self) -> bool {
        self.transcript.is_some()
    }

    pub fn is_held(&self) -> bool {
        self.transcript.as_ref().is_some_and(|transcript| transcript.is_held)
    }

    /// For the status line.
    pub fn transcript_flag(&self) -> Option<&'static str> {
        self.is_transcribing().then_some(if self.is_held() { "Hold" } else { "Log" })
    }

    fn add(&mut self, line: &str) {
        self.backscreen.extend(line.bytes().chain([b'\n']));
        if let Some(transcript) = self.transcript.as_mut().filter(|transcript| !transcript.is_held)
        {
            transcript.unwritten.extend([line, "\n"]);
        }
    }
}

pub fn heard(line: &str, cx: &mut Context) {
    let record = &mut cx.terminal.record;
    if !record.unechoed.is_empty() {
        let ours = Speaker::split(line).filter(|(speaker, _)| speaker.answers_to(&cx.id));
        let text = ours.map_or(line, |(_, text)| text).trim();
        if let Some(index) = record.unechoed.iter().position(|sent| sent == text) {
            return drop(record.unechoed.drain(..=index));
        }
    }
    record.add(line);
}

/// Talk or a command that the board side has sent.
pub fn said(line: &str, cx: &mut Context) {
    let record = &mut cx.terminal.record;
    if cx.line.kind == LineKind::Direct {
        return record.add(line);
    }
    // The answer to a prompt is no talk.
    if !cx.line.arriving().to_lowercase().contains("pass") {
        record.add(&format!("({}) {line}", cx.id));
        record.unechoed.push_back(line.trim().to_owned());
        record.unechoed.drain(..record.unechoed.len().saturating_sub(ECHOES));
    }
}

pub fn flush(cx: &mut Context) {
    let transcript = cx.terminal.record.transcript.as_mut();
    let Some(transcript) = transcript.filter(|transcript| !transcript.unwritten.is_empty()) else {
        return;
    };
    let (home, text) = (&cx.config.home, std::mem::take(&mut transcript.unwritten));
    if let Err(error) = home.disk.append(&transcript.path, text.as_bytes()) {
        let error = home.explain("write", &transcript.path, &error);
        cx.terminal.record.transcript = None;
        cx.complain(format!("{error} The transcript is off."));
    }
}

pub fn toggle_transcript(cx: &mut Context) {
    flush(cx);
    if let Some(Transcript { path, .. }) = cx.terminal.record.transcript.take() {
        return cx.notice(&format!("Transcript off. It is in {}.", cx.home().name_of(&path)));
    }
    ask_for_log("Transcript", "Start", cx, |path, cx| {
        let home = cx.home();
        home.disk.append(&path, &[]).map_err(|error| home.explain("write", &path, &error))?;
        cx.notice(&format!("Transcript on, added to {}.", home.name_of(&path)));
        cx.terminal.record.transcript =
            Some(Transcript { path, is_held: false, unwritten: String::new() });
        Ok(())
    });
}

pub fn toggle_hold(cx: &mut Context) {
    if let Some(transcript) = &mut cx.terminal.record.transcript {
        transcript.is_held ^= true;
        let news = if transcript.is_held { "Transcript on hold." } else { "Transcript resumed." };
        cx.notice(news);
    }
}

/// A blank answer is the default log file.
pub(super) fn ask_for_log(
    title: &str,
    button: &'static str,
    cx: &mut Context,
    then: fn(PathBuf, &mut Context) -> Result<(), String>,
) {
    let dialog = Dialog::form(title)
        .field(LogFile, "Log file", &cx.settings.log_file)
        .buttons(&[button, "Cancel"]);
    cx.show(dialog, move |_, dialog, cx| {
        let name = Some(dialog.value(LogFile).trim()).filter(|name| !name.is_empty());
        then(cx.home().resolve(name.unwrap_or(&cx.settings.log_file)), cx)
    });
}
