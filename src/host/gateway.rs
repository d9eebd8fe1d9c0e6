//! The gateway (Alt-F10) starts the user's shell beside the program, so that the line stays served.

use std::{
    env,
    ffi::OsString,
    fmt, io,
    process::{Child, Command},
    thread::{self, JoinHandle},
};

const SHELL_VARIABLE: &str = if cfg!(windows) { "COMSPEC" } else { "SHELL" };

/// This is where the user finds the shell.
pub enum ShellPlace {
    #[cfg(unix)]
    OurTerminal,
    /// The shell was started earlier, and has not ended.
    #[cfg(unix)]
    StillInOurTerminal,
    OwnWindow,
}

impl fmt::Display for ShellPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            #[cfg(unix)]
            Self::OurTerminal => {
                "Your shell is in the terminal that started CCHESS. Type exit there to end it."
            }
            #[cfg(unix)]
            Self::StillInOurTerminal => {
                "Your shell is still open, in the terminal that started CCHESS."
            }
            Self::OwnWindow => "Your shell is in a window of its own.",
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum GatewayError {
    #[error("Cannot start {}: {cause}. Set {SHELL_VARIABLE} to your shell.", shell.display())]
    CannotStart { shell: OsString, cause: io::Error },
    #[cfg(unix)]
    #[error(
        "There is no terminal for a shell. Start CCHESS from one, or set TERMINAL to a terminal \
         program."
    )]
    NoTerminal,
}

#[derive(Debug, Default)]
pub struct Gateway {
    /// This thread waits for the shell that shares our terminal.
    #[cfg(unix)]
    in_our_terminal: Option<JoinHandle<()>>,
}

impl Gateway {
    #[cfg(unix)]
    pub fn open(&mut self) -> Result<ShellPlace, GatewayError> {
        if self.in_our_terminal.as_ref().is_some_and(|shell| !shell.is_finished()) {
            return Ok(ShellPlace::StillInOurTerminal);
        }
        let Some([input, output, errors]) = our_terminal() else { return open_window() };
        let shell = variable(SHELL_VARIABLE).unwrap_or_else(|| "/bin/sh".into());
        let child = Command::new(&shell).stdin(input).stdout(output).stderr(errors).spawn();
        self.in_our_terminal =
            Some(reap(child.map_err(|cause| GatewayError::CannotStart { shell, cause })?));
        Ok(ShellPlace::OurTerminal)
    }

    #[cfg(windows)]
    pub fn open(&mut self) -> Result<ShellPlace, GatewayError> {
        use std::os::windows::process::CommandExt;
        const CREATE_NEW_CONSOLE: u32 = 0x10;

        // A child of ours would inherit our standard handles; `start` gives it its console's own.
        let shell = variable(SHELL_VARIABLE).unwrap_or_else(|| "cmd.exe".into());
        let mut start = Command::new(&shell);
        start.args(["/C", "start", ""]).arg(&shell).creation_flags(CREATE_NEW_CONSOLE);
        reap(start.spawn().map_err(|cause| GatewayError::CannotStart { shell, cause })?);
        Ok(ShellPlace::OwnWindow)
    }
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn reap(mut child: Child) -> JoinHandle<()> {
    thread::spawn(move || drop(child.wait()))
}

/// Returns `None` if we run in the background, since another shell is reading that terminal.
#[cfg(unix)]
fn our_terminal() -> Option<[std::fs::File; 3]> {
    let terminal = std::fs::File::options().read(true).write(true).open("/dev/tty").ok()?;
    if rustix::termios::tcgetpgrp(&terminal) != Ok(rustix::process::getpgrp()) {
        return None;
    }
    Some([terminal.try_clone().ok()?, terminal.try_clone().ok()?, terminal])
}

/// Starts a terminal emulator, which starts the user's shell by itself.
#[cfg(unix)]
fn open_window() -> Result<ShellPlace, GatewayError> {
    use std::process::Stdio;
    const EMULATORS: [&str; 5] =
        ["xdg-terminal-exec", "x-terminal-emulator", "gnome-terminal", "konsole", "xterm"];

    let mut names = Vec::from_iter(variable("TERMINAL"));
    if variable("DISPLAY").is_some() || variable("WAYLAND_DISPLAY").is_some() {
        names.extend(EMULATORS.map(OsString::from));
    }
    for name in names {
        let mut emulator = Command::new(name);
        emulator.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        if let Ok(child) = emulator.spawn() {
            reap(child);
            return Ok(ShellPlace::OwnWindow);
        }
    }
    Err(GatewayError::NoTerminal)
}
