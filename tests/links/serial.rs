//! Serial ports and `/P`, through the real binary.

use std::{
    fs::{self, File, Permissions},
    os::unix::{
        fs::{OpenOptionsExt, PermissionsExt},
        process::CommandExt,
    },
    process::Command,
};

use rustix::{
    process::{Pid, Signal, geteuid, kill_process},
    termios::tcgetattr,
};

use crate::{
    Match, SCHOLARS_MATE, assert_fails,
    support::{Cable, Program, Pty, eventually},
};

const NOBODY: u32 = 65534;

/// As the program that has the line open.
fn hold(pty: &Pty, settings: &str) -> File {
    let stty = Command::new("stty").args(["-F", &pty.path]).args(settings.split(' ')).status();
    assert!(stty.unwrap().success());
    File::options().read(true).custom_flags(libc::O_NOCTTY).open(&pty.path).unwrap()
}

/// Every flag, speed and control character.
fn settings_of(port: &File) -> String {
    format!("{:?}", tcgetattr(port).unwrap())
}

#[test]
fn a_piggyback_port_is_left_exactly_as_found_however_the_program_ends() {
    for ending in [None, Some(Signal::TERM), Some(Signal::INT), Some(Signal::HUP)] {
        let mut pty = Pty::new();
        let port = hold(&pty, "2400 cstopb crtscts -clocal ixoff icanon icrnl min 5 time 3");
        port.try_lock().unwrap();
        let before = settings_of(&port);
        let mut program = Program::start(&["/P1200", "--port", &pty.path]);
        assert!(program.until(|status| status.online).shows("1200 8N2"));
        assert_eq!(tcgetattr(&port).unwrap().output_speed(), 1200);
        pty.send("(BOB) hello\r");
        program.until_shown("(BOB) hello");
        if let Some(signal) = ending {
            kill_process(Pid::from_child(&program.process.0), signal).unwrap();
            eventually("the exit", || program.process.0.try_wait().unwrap());
        }
        program.finish();
        assert_eq!(settings_of(&port), before, "after {ending:?}");
    }
}

/// A pseudo-terminal has no DTR, so only the system calls show what would be done to it.
#[test]
fn a_piggyback_port_keeps_its_speed_and_its_dtr() {
    let (pty, home) = (Pty::new(), tempfile::tempdir().unwrap());
    let port = hold(&pty, "19200");
    let calls = home.path().join("calls");
    let mut strace = Command::new("strace");
    strace
        .args(["-f", "-e", "trace=ioctl,flock", "-o"])
        .arg(&calls)
        .arg(env!("CARGO_BIN_EXE_cchess"));
    strace.args(["/P", "--port", &pty.path, "--headless", "--home"]).arg(home.path());
    let mut program = Program::spawn(&mut strace);
    assert!(program.until(|status| status.online).shows("19200 8N1"));
    assert_eq!(tcgetattr(&port).unwrap().output_speed(), 19200);
    program.run("key Alt-H\nkey Ctrl-End");
    assert_eq!(program.finish(), Some(0));
    let calls = fs::read_to_string(calls).unwrap();
    assert!(calls.contains("TIOCSBRK") && calls.contains("TIOCCBRK"), "{calls}");
    assert!(["TIOCMBIC", "TIOCMSET", "XCL"].iter().all(|call| !calls.contains(call)), "{calls}");
}

#[test]
fn a_game_goes_on_when_the_cable_is_plugged_in_again() {
    let mut cable = Cable::new();
    let mut game = Match::begin(["ann", "bob"], |side, meeting| {
        Program::start(&[&["--port", &cable.ends[side], "9600"], meeting].concat())
    });
    game.play(&SCHOLARS_MATE, 0..3);
    cable.unplug();
    for side in &mut game.0 {
        assert_eq!(side.until(|status| !status.online).moves.len(), 3);
        assert!(side.errors().contains("has gone away"));
    }
    cable.plug_in();
    game.play(&SCHOLARS_MATE, 3..7);
    game.assert_over("1-0");
}

#[test]
fn a_port_that_is_missing_busy_or_no_port_says_so_with_its_cure() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file").display().to_string();
    assert_fails(Program::start(&["--port", &file]), &[&file, "does not exist", "cchess ports"]);
    fs::write(&file, "precious").unwrap();
    for path in [&file, folder.path().to_str().unwrap()] {
        assert_fails(Program::start(&["--port", path]), &["not a serial port", "cchess ports"]);
    }
    assert_eq!(fs::read_to_string(file).unwrap(), "precious");

    let pty = Pty::new();
    let mut first = Program::start(&["--port", &pty.path]);
    first.until(|status| status.online);
    assert_fails(Program::start(&["--port", &pty.path]), &["busy", "Close that program"]);
    assert!(first.status().online);
}

#[test]
fn a_forbidden_port_names_the_dialout_group() {
    let (pty, home) = (Pty::new(), tempfile::tempdir().unwrap());
    fs::set_permissions(&pty.path, Permissions::from_mode(0o000)).unwrap();
    fs::set_permissions(&home, Permissions::from_mode(0o777)).unwrap();
    // Root may open anything, and nobody may be unable to reach the build folder.
    let binary = File::open(env!("CARGO_BIN_EXE_cchess")).unwrap();
    let mut command =
        Command::new(format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&binary)));
    if geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.args(["--port", &pty.path, "--headless", "--home"]).arg(home.path());
    assert_fails(Program::spawn(&mut command), &["Permission", "dialout"]);
}
