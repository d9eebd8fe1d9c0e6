//! The host's clipboard is served on a thread of its own, since its owner may take seconds to
//! answer.

use std::{
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

use crate::machine::HostEvent;

pub enum ClipboardRequest {
    Copy(String),
    Paste,
}

pub struct Clipboard {
    worker: Option<(Sender<ClipboardRequest>, JoinHandle<()>)>,
}

impl Clipboard {
    pub fn start(report: impl Fn(HostEvent) + Send + 'static) -> Self {
        let (requests, queue) = mpsc::channel();
        let worker = thread::spawn(move || {
            // On X11, copied text lasts only as long as this does.
            let mut clipboard = None;
            for request in queue {
                match perform(&mut clipboard, request) {
                    Ok(None) => {}
                    Ok(Some(text)) => report(HostEvent::Paste(text)),
                    Err(arboard::Error::ContentNotAvailable) => {
                        report(HostEvent::Notice("The clipboard holds no text.".to_owned()));
                    }
                    Err(_) => report(HostEvent::Notice(UNREACHABLE.to_owned())),
                }
            }
        });
        Self { worker: Some((requests, worker)) }
    }

    pub fn ask(&self, request: ClipboardRequest) {
        if let Some((requests, _)) = &self.worker {
            requests.send(request).ok();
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
    request: ClipboardRequest,
) -> Result<Option<String>, arboard::Error> {
    let clipboard = match clipboard {
        Some(clipboard) => clipboard,
        None => clipboard.insert(arboard::Clipboard::new()?),
    };
    match request {
        ClipboardRequest::Copy(text) => clipboard.set_text(text).map(|()| None),
        ClipboardRequest::Paste => clipboard.get_text().map(Some),
    }
}

impl Drop for Clipboard {
    /// Waits while the copied text is handed to the desktop's clipboard manager.
    fn drop(&mut self) {
        if let Some((requests, worker)) = self.worker.take() {
            drop(requests);
            worker.join().ok();
        }
    }
}
