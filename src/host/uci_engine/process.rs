//! The engine is a child program that speaks in lines. Whatever it does, nothing here waits without
//! a limit, memory stays bounded, and it does not outlive us.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;
/// A child that gets further ahead than this has to wait for us.
const UNREAD_LINES: usize = 256;
/// A child may take this long to end by itself.
const GRACE: Duration = Duration::from_millis(200);
/// A child that has closed its output may take this long to close its standard error.
const LAST_WORDS: Duration = Duration::from_secs(2);

pub struct Process {
    child: Child,
    sweeper: Option<Child>,
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line of its standard error comes when that is closed.
    last_error_line: Receiver<Option<String>>,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let sweeper = start_sweeper(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = match command.spawn() {
            Ok(child) => child,
            Err(error) => {
                sweep(sweeper);
                return Err(error);
            }
        };
        let (input, to_write) = mpsc::channel();
        let (read, output) = mpsc::sync_channel(UNREAD_LINES);
        let (last_read, last_error_line) = mpsc::channel();
        // From here on, an error drops the process, which ends the child.
        let mut process = Self { child, sweeper, input, output, last_error_line };

        let child = &mut process.child;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let named = |name: &str| thread::Builder::new().name(name.to_owned());
        named("engine input").spawn(move || write_lines(&to_write, stdin))?;
        named("engine output").spawn(move || read_lines(stdout, &read))?;
        named("engine errors").spawn(move || last_read.send(last_line(stderr)))?;
        Ok(process)
    }

    /// A child that has gone shows at the next `receive`.
    pub fn send(&self, line: &str) {
        self.input.send(format!("{line}\n")).ok();
    }

    pub fn receive(&self, timeout: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(timeout)
    }

    /// Returns the last line of standard error, once the child has ended.
    pub fn last_error_line(&self) -> Option<String> {
        self.last_error_line.recv_timeout(LAST_WORDS).ok().flatten()
    }

    /// Returns how the child ended, if it does so within a moment.
    pub fn await_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(GRACE / 50),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        if self.await_exit().is_none() && self.child.kill().is_ok() {
            self.child.wait().ok();
        }
        sweep(self.sweeper.take());
    }
}

fn write_lines(lines: &Receiver<String>, mut stdin: ChildStdin) {
    for line in lines {
        if stdin.write_all(line.as_bytes()).is_err() {
            return;
        }
    }
}

fn read_lines(stdout: ChildStdout, lines: &SyncSender<String>) {
    let mut stdout = BufReader::new(stdout);
    while let Some((line, _)) = read_line(&mut stdout, LONGEST_LINE) {
        if lines.send(line).is_err() {
            return;
        }
    }
}

fn last_line(stderr: ChildStderr) -> Option<String> {
    let mut stderr = BufReader::new(stderr);
    let mut last = None;
    while let Some((line, _)) = read_line(&mut stderr, LONGEST_LINE) {
        if !line.is_empty() {
            last = Some(line);
        }
    }
    last
}

/// Returns one line, trimmed, and whether it is whole. At most `limit` bytes of it are kept.
pub fn read_line(reader: &mut impl BufRead, limit: u64) -> Option<(String, bool)> {
    let mut bytes = Vec::new();
    let length = reader.take(limit).read_until(b'\n', &mut bytes).ok()?;
    if length == 0 {
        return None;
    }
    let whole = bytes.ends_with(b"\n") || (length as u64) < limit;
    if !whole {
        reader.skip_until(b'\n').ok()?;
    }
    Some((String::from_utf8_lossy(&bytes).trim().to_owned(), whole))
}

/// Puts the command in a process group of its own, with a shell that kills the whole group when
/// its input closes. That happens even if we are killed, and it reaches what a wrapper script started.
#[cfg(unix)]
fn start_sweeper(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read -r _; kill -s KILL 0"]).process_group(0);
    let sweeper =
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    command.process_group(sweeper.id().cast_signed());
    Some(sweeper)
}

/// There is none here. The engine only has to be kept from opening a console.
#[cfg(windows)]
fn start_sweeper(command: &mut Command) -> Option<Child> {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    None
}

fn sweep(sweeper: Option<Child>) {
    if let Some(mut sweeper) = sweeper {
        // This closes its input first.
        sweeper.wait().ok();
    }
}
