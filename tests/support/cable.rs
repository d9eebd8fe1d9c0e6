//! Serial lines made of pseudo-terminals.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
    process::Command,
    sync::{Arc, Mutex},
    thread,
};

use rustix::{
    fs::{Mode, OFlags},
    pty, termios,
};

use super::{Guard, eventually};

/// A null-modem cable: socat between two pseudo-terminals.
pub struct Cable {
    pub ends: [String; 2],
    socat: Option<Guard>,
    _folder: tempfile::TempDir,
}

impl Cable {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let ends = ["a", "b"].map(|end| folder.path().join(end).display().to_string());
        let mut cable = Self { ends, socat: None, _folder: folder };
        cable.plug_in();
        cable
    }

    pub fn unplug(&mut self) {
        self.socat = None;
        self.ends.iter().for_each(|end| drop(std::fs::remove_file(end)));
    }

    pub fn plug_in(&mut self) {
        let ends = self.ends.iter().map(|end| format!("pty,raw,echo=0,link={end}"));
        self.socat =
            Some(Guard(Command::new("socat").args(ends).spawn().expect("socat is installed")));
        eventually("socat's links", || {
            self.ends.iter().all(|end| Path::new(end).exists()).then_some(())
        });
    }
}

/// A port whose far end is the test.
pub struct Pty {
    pub path: String,
    master: File,
    /// Keeps the terminal alive while no program has it open.
    _slave: File,
    heard: Arc<Mutex<Vec<u8>>>,
}

impl Pty {
    pub fn new() -> Self {
        let flags = pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY | pty::OpenptFlags::CLOEXEC;
        let master = File::from(pty::openpt(flags).unwrap());
        pty::grantpt(&master).unwrap();
        pty::unlockpt(&master).unwrap();
        let path = pty::ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = File::from(rustix::fs::open(&path, flags, Mode::empty()).unwrap());
        let mut settings = termios::tcgetattr(&slave).unwrap();
        settings.make_raw();
        termios::tcsetattr(&slave, termios::OptionalActions::Now, &settings).unwrap();

        let heard = Arc::new(Mutex::new(Vec::new()));
        let (mut reader, sink) = (master.try_clone().unwrap(), Arc::clone(&heard));
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                sink.lock().unwrap().extend(&chunk[..length]);
            }
        });
        Self { path, master, _slave: slave, heard }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.master.write_all(bytes.as_ref()).unwrap();
    }

    /// What has come since the last `expect`.
    pub fn unread(&self) -> String {
        String::from_utf8_lossy(&self.heard.lock().unwrap()).into_owned()
    }

    /// Waits for the text, and returns all up to its end.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        eventually(&format!("{text:?} on the line"), || {
            let mut heard = self.heard.lock().unwrap();
            let end =
                heard.windows(text.len()).position(|here| here == text.as_bytes())? + text.len();
            Some(String::from_utf8_lossy(heard.drain(..end).as_slice()).into_owned())
        })
    }
}
