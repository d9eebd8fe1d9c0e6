//! The real binary, driven through `--script -`.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use super::StatusReport;

/// Only a failing test waits this long.
pub(super) const PATIENCE: Duration = Duration::from_secs(90);

/// Nothing can listen on port 0, and this browser does nothing.
pub const NO_LICHESS: [(&str, &str); 2] =
    [("CCHESS_LICHESS_URL", "http://127.0.0.1:0"), ("BROWSER", "true")];

/// Ends the process with the test, also when the test fails.
pub struct Guard(pub Child);

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The binary, with no display and a fixed login name.
pub fn cchess() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cchess"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("LOGNAME", "player");
    // Not even a stray key may call the public server.
    command.env("CCHESS_FICS_SERVER", "127.0.0.1:1").env_remove("CCHESS_FICS_PASSWORD");
    command.envs(NO_LICHESS).env_remove("CCHESS_LICHESS_TOKEN");
    command
}

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(15));
    }
}

pub struct Program {
    pub process: Guard,
    script: Option<ChildStdin>,
    printed: mpsc::Receiver<String>,
    errors: tempfile::NamedTempFile,
    own_home: Option<tempfile::TempDir>,
}

impl Program {
    /// Headless, in a home of its own.
    pub fn start(arguments: &[&str]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut program = Self::start_in(home.path(), arguments);
        program.own_home = Some(home);
        program
    }

    pub fn start_in(home: &Path, arguments: &[&str]) -> Self {
        Self::spawn(cchess().args(arguments).arg("--headless").arg("--home").arg(home))
    }

    /// Adds only `--script -`.
    pub fn spawn(command: &mut Command) -> Self {
        let errors = tempfile::NamedTempFile::new().unwrap();
        command.args(["--script", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(errors.reopen().unwrap()).spawn().unwrap();
        let (sender, printed) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { script: child.stdin.take(), process: Guard(child), printed, errors, own_home: None }
    }

    pub fn home(&self) -> &Path {
        self.own_home.as_ref().expect("made by Program::start").path()
    }

    /// One script command a line.
    #[track_caller]
    pub fn run(&mut self, commands: &str) {
        let written = writeln!(self.script.as_ref().unwrap(), "{commands}");
        assert!(written.is_ok(), "the program has ended: {}", self.errors());
    }

    #[track_caller]
    pub fn status(&mut self) -> StatusReport {
        self.run("status");
        let Ok(line) = self.printed.recv_timeout(PATIENCE) else {
            panic!("no status: {}", self.errors())
        };
        serde_json::from_str(&line).unwrap()
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&StatusReport) -> bool) -> StatusReport {
        let began = Instant::now();
        loop {
            let status = self.status();
            if holds(&status) {
                return status;
            }
            assert!(
                began.elapsed() < PATIENCE,
                "gave up waiting at {status:#?}\n{}",
                self.errors()
            );
            thread::sleep(Duration::from_millis(15));
        }
    }

    #[track_caller]
    pub fn until_shown(&mut self, text: &str) -> StatusReport {
        self.until(|status| status.shows(text))
    }

    /// Waits for a question and answers it. Returns the question.
    #[track_caller]
    pub fn answer(&mut self, yes: bool) -> String {
        let question = self.until(|status| status.question.is_some()).question.unwrap();
        self.run(if yes { "key Y" } else { "key N" });
        question
    }

    /// Waits for our turn, and types the line at the move prompt.
    #[track_caller]
    pub fn play(&mut self, line: &str) {
        self.until(|status| status.phase == "our-turn" && status.question.is_none());
        self.run(&format!("enter {line}"));
        self.status();
    }

    pub fn errors(&self) -> String {
        fs::read_to_string(self.errors.path()).unwrap()
    }

    /// Ends the script, and returns the exit status.
    #[track_caller]
    pub fn finish(&mut self) -> Option<i32> {
        self.script = None;
        eventually("the program to exit", || self.process.0.try_wait().unwrap()).code()
    }
}
