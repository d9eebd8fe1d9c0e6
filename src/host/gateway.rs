//! The gateway (Alt-F10): the user's shell, started beside the program so that the line stays served.

use std::{
    env,
    ffi::OsString,
    process::{Child, Command},
    thread::{self, JoinHandle},
};

#[derive(Debug, Default)]
pub struct Gateway {
    /// Waits for the shell that shares our terminal.
    #[cfg(unix)]
    in_our_terminal: Option<JoinHandle<()>>,
}

impl Gateway {
    /// Says where the shell is, or why there is none.
    #[cfg(unix)]
    pub fn open(&mut self) -> Result<String, String> {
        if self.in_our_terminal.as_ref().is_some_and(|shell| !shell.is_finished()) {
            return Ok("Your shell is still open, in the terminal that started CCHESS.".into());
        }
        let Some([input, output, errors]) = our_terminal() else { return open_window() };
        let shell = variable("SHELL").unwrap_or_else(|| "/bin/sh".into());
        let child = Command::new(&shell).stdin(input).stdout(output).stderr(errors).spawn();
        self.in_our_terminal = Some(reap(child.map_err(|error| {
            format!("Cannot start {}: {error}. Set SHELL to your shell.", shell.display())
        })?));
        Ok("Your shell is in the terminal that started CCHESS. Type exit there to end it.".into())
    }

    /// Says where the shell is, or why there is none.
    #[cfg(windows)]
    pub fn open(&mut self) -> Result<String, String> {
        use std::os::windows::process::CommandExt;
        const CREATE_NEW_CONSOLE: u32 = 0x10;

        // A child of ours would inherit our standard handles; `start` gives it its console's own.
        let shell = variable("COMSPEC").unwrap_or_else(|| "cmd.exe".into());
        let mut start = Command::new(&shell);
        start.args(["/C", "start", ""]).arg(&shell).creation_flags(CREATE_NEW_CONSOLE);
        reap(start.spawn().map_err(|error| {
            format!("Cannot start {}: {error}. Set COMSPEC to your shell.", shell.display())
        })?);
        Ok(IN_A_WINDOW.into())
    }
}

const IN_A_WINDOW: &str = "Your shell is in a window of its own.";

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn reap(mut child: Child) -> JoinHandle<()> {
    thread::spawn(move || drop(child.wait()))
}

/// Not if we run in the background: another shell is reading that terminal.
#[cfg(unix)]
fn our_terminal() -> Option<[std::fs::File; 3]> {
    let terminal = std::fs::File::options().read(true).write(true).open("/dev/tty").ok()?;
    rustix::termios::tcgetpgrp(&terminal)
        .ok()
        .filter(|group| *group == rustix::process::getpgrp())?;
    Some([terminal.try_clone().ok()?, terminal.try_clone().ok()?, terminal])
}

/// Each of these starts the user's shell by itself.
#[cfg(unix)]
fn open_window() -> Result<String, String> {
    use std::process::Stdio;
    const EMULATORS: [&str; 5] =
        ["xdg-terminal-exec", "x-terminal-emulator", "gnome-terminal", "konsole", "xterm"];

    let has_desktop = variable("DISPLAY").or_else(|| variable("WAYLAND_DISPLAY")).is_some();
    let usual = EMULATORS.into_iter().filter(|_| has_desktop).map(OsString::from);
    let start = |name: OsString| {
        let mut emulator = Command::new(name);
        emulator.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
    };
    let child = variable("TERMINAL").into_iter().chain(usual).find_map(start).ok_or(
        "There is no terminal for a shell. Start CCHESS from one, or set TERMINAL to a terminal \
         program.",
    )?;
    reap(child);
    Ok(IN_A_WINDOW.into())
}
