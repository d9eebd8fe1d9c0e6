//! The real binary under `--text`, on pipes.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
};

use super::{Guard, process::PATIENCE};

pub struct TextProgram {
    process: Guard,
    printed: mpsc::Receiver<String>,
    _home: tempfile::TempDir,
}

impl TextProgram {
    /// Adds `--text` and a home of its own.
    pub fn spawn(command: &mut Command) -> Self {
        let home = tempfile::tempdir().unwrap();
        command.args(["--text", "--home"]).arg(home.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, printed) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { process: Guard(child), printed, _home: home }
    }

    pub fn enter(&mut self, line: &str) {
        println!("> {line}");
        writeln!(self.process.0.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Reads on to the next line that has this text, and returns that line.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        loop {
            let Ok(line) = self.printed.recv_timeout(PATIENCE) else { panic!("no {text:?}") };
            println!("{line}");
            if line.contains(text) {
                return line;
            }
        }
    }
}
