//! This module runs the text front end on standard input and output.

use std::{
    borrow::Cow,
    io::{self, IsTerminal, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Instant,
};

use rustyline::{
    ColorMode, ExternalPrinter, Helper,
    completion::Completer,
    error::ReadlineError,
    highlight::{CmdKind, Highlighter},
    hint::Hinter,
    history::DefaultHistory,
    validate::Validator,
};

use super::{
    runner::{Runner, ScriptSource, Wake},
    tty::SavedModes,
};
use crate::{
    app::Config,
    machine::{HostEvent, RunError},
};

const PROMPT: &str = "> ";

pub fn run(config: Config) -> Result<(), RunError> {
    let (waker, woken) = mpsc::sync_channel(1);
    let wake: Wake = Arc::new(move || _ = waker.try_send(()));
    // A signal may end the run while the editor has the terminal in raw mode.
    let _modes = SavedModes::save();
    let mut editor = Editor::start(Arc::clone(&wake));
    let pipe = if editor.is_none() { Some(ScriptSource::StandardInput) } else { None };
    let mut runner = Runner::new(config, pipe, wake);
    loop {
        runner.step();
        let typed = editor.as_ref().and_then(|editor| editor.lines.try_recv().ok());
        let was_typed = typed.is_some();
        if let Some(line) = typed {
            runner.handle(HostEvent::Typed(line));
            runner.step();
        }
        while runner.poll_request().is_some() {}
        if let Some(editor) = &editor {
            editor.mask.0.store(runner.wants_password(), Ordering::Relaxed);
        }
        let text: String = runner.take_text().into_iter().map(|line| line + "\n").collect();
        let printed = match &mut editor {
            _ if text.is_empty() => Ok(()),
            Some(editor) => editor.printer.print(text).map_err(io::Error::other),
            None => io::stdout().write_all(text.as_bytes()),
        };
        // Nobody reads any more, as after `| head`.
        if printed.is_err() {
            runner.handle(HostEvent::Terminate(Ok(())));
            runner.step();
        }
        if let Some(result) = runner.exit() {
            return result;
        }
        // The prompt comes back once a line has been answered, unless that line was the last.
        if was_typed
            && !runner.is_leaving()
            && let Some(editor) = &editor
        {
            let _ = editor.answered.send(());
        }
        match runner.deadline() {
            Some(due) => _ = woken.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => _ = woken.recv(),
        }
    }
}

/// The line editor runs on a thread of its own, and prints above the line that is being typed.
struct Editor {
    /// `None` is the end of input.
    lines: mpsc::Receiver<Option<String>>,
    answered: mpsc::Sender<()>,
    printer: Box<dyn ExternalPrinter>,
    mask: Mask,
}

/// While this is set, the editor shows a star for each letter.
#[derive(Clone, Default)]
struct Mask(Arc<AtomicBool>);

impl Mask {
    fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Highlighter for Mask {
    fn highlight<'a>(&self, line: &'a str, _: usize) -> Cow<'a, str> {
        if self.is_set() { "*".repeat(line.chars().count()).into() } else { line.into() }
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        self.is_set()
    }
}

impl Completer for Mask {
    type Candidate = String;
}

impl Hinter for Mask {
    type Hint = String;
}

impl Validator for Mask {}

impl Helper for Mask {}

impl Editor {
    /// There is none unless input and output are both a terminal that can move its cursor.
    fn start(wake: Wake) -> Option<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return None;
        }
        // Without colours, the editor would not ask the mask.
        let config =
            rustyline::Config::builder().color_mode(ColorMode::Forced).bracketed_paste(false);
        let mut editor =
            rustyline::Editor::<Mask, DefaultHistory>::with_config(config.build()).ok()?;
        let mask = Mask::default();
        editor.set_helper(Some(mask.clone()));
        let printer = Box::new(editor.create_external_printer().ok()?);
        let ((sender, lines), (answered, answers)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            loop {
                let line = match editor.readline(PROMPT) {
                    Ok(line) => Some(line),
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                        continue;
                    }
                    Err(_) => None,
                };
                if let Some(line) = &line
                    && !editor.helper().is_some_and(Mask::is_set)
                {
                    let _ = editor.add_history_entry(line);
                }
                let has_ended = line.is_none();
                let _ = sender.send(line);
                wake();
                if has_ended || answers.recv().is_err() {
                    return;
                }
            }
        });
        Some(Self { lines, answered, printer, mask })
    }
}
