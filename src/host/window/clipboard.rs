//! The host's clipboard, on a thread of its own: its owner may take seconds to answer.

use std::{
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

use crate::machine::Event;

pub enum Task {
    Copy(String),
    Paste,
}

pub struct Clipboard {
    worker: Option<(Sender<Task>, JoinHandle<()>)>,
}

impl Clipboard {
    pub fn start(report: impl Fn(Event) + Send + 'static) -> Self {
        let (tasks, queue) = mpsc::channel();
        let worker = thread::spawn(move || {
            // On X11, copied text lasts only as long as this does.
            let mut clipboard = None;
            for task in queue {
                match perform(&mut clipboard, task) {
                    Ok(None) => {}
                    Ok(Some(text)) => report(Event::Paste(text)),
                    Err(arboard::Error::ContentNotAvailable) => {
                        report(Event::Notice("The clipboard holds no text.".to_owned()));
                    }
                    Err(_) => report(Event::Notice(UNREACHABLE.to_owned())),
                }
            }
        });
        Self { worker: Some((tasks, worker)) }
    }

    pub fn ask(&self, task: Task) {
        if let Some((tasks, _)) = &self.worker {
            tasks.send(task).ok();
        }
    }
}

const UNREACHABLE: &str = if cfg!(target_os = "linux") {
    "The clipboard cannot be reached. On Wayland it needs Xwayland."
} else {
    "The clipboard is busy. Try again."
};

fn perform(
    clipboard: &mut Option<arboard::Clipboard>,
    task: Task,
) -> Result<Option<String>, arboard::Error> {
    let clipboard = match clipboard {
        Some(clipboard) => clipboard,
        None => clipboard.insert(arboard::Clipboard::new()?),
    };
    match task {
        Task::Copy(text) => clipboard.set_text(text).map(|()| None),
        Task::Paste => clipboard.get_text().map(Some),
    }
}

impl Drop for Clipboard {
    /// Waits while the copied text is handed to the desktop's clipboard manager.
    fn drop(&mut self) {
        if let Some((tasks, worker)) = self.worker.take() {
            drop(tasks);
            worker.join().ok();
        }
    }
}
