//! An X server of our own, and programs on it. The benchmarks use this too.

use std::{
    ffi::OsStr,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use tempfile::TempDir;
use x11rb::{
    connection::Connection,
    protocol::xproto::{
        AutoRepeatMode, ChangeKeyboardControlAux, ConnectionExt, ImageFormat, MapState, Window,
    },
    rust_connection::RustConnection,
};

use crate::support::{Guard, eventually};

pub const CCHESS: &str = env!("CARGO_BIN_EXE_cchess");

pub fn launch(command: &mut Command) -> Guard {
    Guard(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
}

/// `0x00RRGGBB`, row by row.
#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<u32>,
}

pub struct Desk {
    pub x: RustConnection,
    pub root: Window,
    /// `$HOME` for every program here.
    pub home: TempDir,
    display: String,
    _server: Guard,
}

impl Desk {
    /// Large enough for the window to open at 1280×960.
    pub fn start() -> Self {
        let mut server = launch(
            Command::new("Xvfb")
                .args("-displayfd 1 -screen 0 1600x1080x24 -nolisten tcp -noreset".split(' '))
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let (x, screen) = x11rb::connect(Some(&display)).expect("Xvfb starts");
        let root = x.setup().roots[screen].root;
        // A key that a busy machine is slow to let go must not repeat.
        let no_repeat = ChangeKeyboardControlAux::new().auto_repeat_mode(AutoRepeatMode::OFF);
        x.change_keyboard_control(&no_repeat).unwrap().check().unwrap();
        let home = TempDir::new().unwrap();
        // Keeps the tones from the developer's loudspeakers.
        std::fs::write(home.path().join(".asoundrc"), "pcm.!default { type hw card 31 }").unwrap();
        Self { x, root, home, display, _server: server }
    }

    /// A program that knows nothing of the real user or desktop.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        let home = self.home.path();
        command.env_clear().current_dir(home).stdin(Stdio::null());
        command.env("PATH", format!("{}:/usr/games", std::env::var("PATH").unwrap_or_default()));
        command.env("HOME", home).env("XDG_DATA_HOME", home).env("XDG_RUNTIME_DIR", home);
        command.env("DISPLAY", &self.display).env("LANG", "C.UTF-8").env("LOGNAME", "ANN");
        command.envs(crate::support::NO_LICHESS);
        command
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = self.command(program).args(arguments).output().expect(program);
        assert!(output.status.success(), "{program} {arguments:?}: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// The topmost window that is shown, once there is one.
    pub fn window(&self) -> Window {
        let is_shown = |window: &Window| {
            let attributes = self.x.get_window_attributes(*window).unwrap().reply();
            attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
        };
        let windows = || self.x.query_tree(self.root).unwrap().reply().unwrap().children;
        eventually("a window", || windows().into_iter().rfind(is_shown))
    }

    pub fn picture(&self, window: Window) -> Picture {
        let size = self.x.get_geometry(window).unwrap().reply().unwrap();
        self.part(window, (0, 0), (size.width, size.height))
    }

    pub fn part(&self, window: Window, (x, y): (i16, i16), (width, height): (u16, u16)) -> Picture {
        let request = self.x.get_image(ImageFormat::Z_PIXMAP, window, x, y, width, height, !0);
        let bytes = request.unwrap().reply().unwrap().data;
        let pixels = bytes.as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes) & 0xFF_FFFF);
        Picture { width: width.into(), pixels: pixels.collect() }
    }
}
