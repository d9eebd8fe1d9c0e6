//! Hosts that lack something.

use std::{fs, process::Command};

use crate::{
    desk::{CCHESS, Desk},
    support::{Program, eventually},
};

#[track_caller]
fn assert_fails_in_one_line(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), said.lines().count()), (Some(1), 1), "{said}");
    assert!(said.contains(words) && !said.contains(".rs"), "{said}");
}

#[test]
fn no_display_is_one_line() {
    let desk = Desk::start();
    assert_fails_in_one_line(desk.command(CCHESS).env_remove("DISPLAY"), "no display");
    assert_fails_in_one_line(desk.command(CCHESS).env("DISPLAY", "nonsense"), "check DISPLAY");
    assert_fails_in_one_line(desk.command(CCHESS).env("WAYLAND_DISPLAY", "none"), "check DISPLAY");
}

#[test]
fn a_missing_library_is_named() {
    let desk = Desk::start();
    for library in ["libxkbcommon-x11", "libXcursor", "libXi", "libX11-xcb"] {
        // The loader gives up at a file of the right name that is not a library.
        let folder = tempfile::tempdir().unwrap();
        for ending in ["so", "so.0", "so.1", "so.6"] {
            fs::write(folder.path().join(format!("{library}.{ending}")), "").unwrap();
        }
        assert_fails_in_one_line(
            desk.command(CCHESS).env("LD_LIBRARY_PATH", folder.path()),
            library,
        );
    }
}

#[test]
fn no_gpu_is_one_line_if_one_was_asked_for() {
    let desk = Desk::start();
    let mut command = desk.command(CCHESS);
    command
        .args(["--presenter", "gpu"])
        .env("VK_ICD_FILENAMES", desk.home.path().join("none.json"));
    assert_fails_in_one_line(&mut command, "--presenter software");
}

#[test]
fn no_sound_device_is_silence_on_standard_error_too() {
    let desk = Desk::start();
    let mut program = Program::spawn(desk.command(CCHESS).args(["--play", "hotseat"]));
    program.play("nonsense");
    // Once ALSA has read its settings and the thread sleeps again, the attempt is over.
    let threads = format!("/proc/{}/task/*/stat", program.process.0.id());
    let sleeps = |stat| fs::read_to_string(stat).is_ok_and(|stat| stat.contains("(sound) S"));
    eventually("the sound thread", || {
        glob::glob(&threads).unwrap().flatten().any(sleeps).then_some(())
    });
    program.run("quit");
    assert_eq!(program.finish(), Some(0));
    assert_eq!(program.errors().lines().filter(|line| !line.contains("1987")).count(), 0);
}
