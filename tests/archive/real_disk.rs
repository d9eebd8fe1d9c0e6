//! The real binary on a real disk.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use cchess::internals::host::disk::Draft;

use crate::support::{Program, cchess};

const HOTSEAT: [&str; 2] = ["--play", "hotseat"];

#[test]
fn a_tilde_is_the_users_own_folder() {
    let (user, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut command = cchess();
    command.args(HOTSEAT).args(["--headless", "--home"]).arg(home.path());
    let mut program = Program::spawn(command.env("HOME", user.path()).current_dir(home.path()));
    program.run("enter e4\nenter SAVE\nenter ~/x.sav");
    program.until_shown("Saved as");
    assert!(user.path().join("x.sav").is_file());
    assert!(!home.path().join("~").exists());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let mut program = Program::start(&HOTSEAT);
    let path = program.home().join("x.sav");
    fs::write(&path, "precious").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    program.run("enter e4\nenter SAVE\nenter x.sav");
    program.until_shown("read-only");
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
}

#[test]
fn a_limit_on_the_size_of_files_is_like_a_full_disk() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -f 0 && exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_cchess")]);
    let mut program =
        Program::spawn(command.args(HOTSEAT).args(["--headless", "--home"]).arg(home.path()));
    program.run("enter e4\nenter e5");
    let status = program.until_shown("Cannot write");
    assert_eq!(status.moves.len(), 2);
    assert_eq!(program.finish(), Some(0));
}

#[test]
fn the_next_run_clears_dead_drafts_and_no_others() {
    let home = tempfile::tempdir().unwrap();
    let live = Draft::beside(&home.path().join("unfinished/A.SAV")).unwrap();
    fs::create_dir(home.path().join("games")).unwrap();
    let dead = [".cchess-aB3dE9", "unfinished/.cchess-000000", "games/.cchess-zzzzzz"];
    for name in dead.iter().chain(&[".cchess-my-notes"]) {
        fs::write(home.path().join(name), "half").unwrap();
    }
    assert_eq!(Program::start_in(home.path(), &[]).finish(), Some(0));
    assert!(dead.iter().all(|name| !home.path().join(name).exists()));
    assert!(home.path().join(".cchess-my-notes").exists());
    live.finish(&home.path().join("unfinished/A.SAV"), false).unwrap();
}

#[test]
fn the_open_collection_is_not_exported_over_under_any_name() {
    const GAME: &str = "[White \"Ann\"]\n\n1. e4 {ours} *\n";
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("g.pgn"), GAME).unwrap();
    fs::create_dir(home.path().join("sub")).unwrap();
    std::os::unix::fs::symlink("g.pgn", home.path().join("link.pgn")).unwrap();
    for name in ["g.pgn", "./g.pgn", "sub/../g.pgn", "link.pgn"] {
        let mut command = cchess();
        command.args(["g.pgn", "--headless", "--home", "."]).current_dir(home.path());
        let mut program = Program::spawn(&mut command);
        program.until_shown("Ann");
        program.run(&format!("key F5\nenter {name}"));
        program.until_shown("That file is being studied");
    }
    assert_eq!(fs::read_to_string(home.path().join("g.pgn")).unwrap(), GAME);
}
