//! Alt-F10, in the real program.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use crate::support::{Program, Pty, eventually};

/// A stand-in for the user's shell or terminal program.
fn stand_in(folder: &Path, commands: &str) -> String {
    let path = folder.join("stand-in");
    fs::write(&path, format!("#!/bin/sh\n{commands}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path.display().to_string()
}

/// In a session of its own, so that it never has the terminal of whoever runs the tests.
fn in_new_session(home: &Path, wrapper: &[&str]) -> Command {
    let mut command = Command::new("setsid");
    command.args(wrapper).args([env!("CARGO_BIN_EXE_cchess"), "--headless", "--home"]).arg(home);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("TERMINAL");
    command
}

#[test]
fn the_shell_gets_our_terminal_and_the_program_goes_on() {
    let (home, mut terminal) = (tempfile::tempdir().unwrap(), Pty::new());
    let shell = stand_in(home.path(), "read word; echo \"shell heard $word\"");
    // A session's leader takes the first terminal that it opens as its own.
    let wrapper = ["sh", "-c", "exec \"$@\" 3<>\"$0\"", &terminal.path];
    let mut program = Program::spawn(in_new_session(home.path(), &wrapper).env("SHELL", shell));
    program.run("key Alt-F10");
    program.until_shown("Your shell is in the terminal");
    program.run("key Alt-F10");
    program.until_shown("still open");
    terminal.send("hello\n");
    terminal.expect("shell heard hello");
}

#[test]
fn without_a_terminal_it_opens_one_or_says_how_to() {
    let home = tempfile::tempdir().unwrap();
    let mut program = Program::spawn(&mut in_new_session(home.path(), &[]));
    program.run("key Alt-F10");
    program.until_shown("set TERMINAL");

    let emulator = stand_in(home.path(), "touch \"$0.ran\"");
    let mut program = Program::spawn(in_new_session(home.path(), &[]).env("TERMINAL", &emulator));
    program.run("key Alt-F10");
    eventually("the terminal program", || fs::metadata(format!("{emulator}.ran")).ok());
}
