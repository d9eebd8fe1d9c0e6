use std::fs;

use crate::support::{Program, Pty, cchess};

/// The exit status, standard output and standard error of a headless run of this script.
fn run(arguments: &[&str], script: &str) -> (Option<i32>, String, String) {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("script"), script).unwrap();
    let mut command = cchess();
    command.current_dir(&home).args(["--headless", "--home", ".", "--script", "script"]);
    let output = command.args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn only_status_goes_to_standard_output_and_the_author_is_credited() {
    let (code, output, errors) = run(&[], "\u{feff}# note\r\nSTATUS\r\nquit\r\nstatus\r\n");
    assert_eq!((code, output.lines().count()), (Some(0), 1));
    let start = r#"{"phase":"idle","fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","moves":[],"result":"*","online":false,"question":null,"screen":["#;
    assert!(output.starts_with(start), "{output}");
    assert!(errors.contains("McGinnis"));
}

#[test]
fn a_wrong_command_line_exits_2_and_names_the_cause() {
    for (arguments, cause) in [
        (&["/C", "/G"][..], "/G"),
        (&["/Z"], "/Z"),
        (&["COM5"], "COM5"),
        (&["1234"], "1234"),
        (&["DATA9"], "DATA9"),
        (&["--connect", "gopher://x"], "--connect"),
        (&["--listen", "0", "/P"], "/P"),
        (&["--id", "a) b"], "--id"),
        (&["--palette", "plaid"], "amber"),
        (&["--clock", "soon"], "5+3"),
        (&["--level", "9"], "--level"),
        (&["--rules", "berkeley"], "cchess kriegspiel"),
        (&["kriegspiel", "--play", "computer", "--level", "4"], "1 to 3"),
        (&["kriegspiel", "--start", "engine"], "--start needs a line"),
        (&["kriegspiel", "--referee", "referee"], "outside IRC"),
        (&["--await", "a", "--start", "b"], "--start"),
    ] {
        let (code, output, errors) = run(arguments, "status");
        assert_eq!((code, &*output), (Some(2), ""), "{arguments:?}");
        assert!(errors.contains(cause), "{arguments:?}: {errors}");
    }
}

#[test]
fn work_that_fails_exits_1_with_one_line() {
    for (arguments, script, cause) in [
        (&["--port", "no/such/port"][..], "status", "no/such/port"),
        (&["missing.pgn"], "status", "missing.pgn"),
        (&[], "\nfly away", "line 2"),
        (&[], "mouse 720 0", "720"),
        (&[], "send hello", "no line"),
        (&[], "shot script/inside.png", "inside.png"),
    ] {
        let (code, _, errors) = run(arguments, script);
        assert_eq!((code, errors.lines().count()), (Some(1), 1), "{errors}");
        assert!(errors.contains(cause), "{errors}");
    }
}

#[test]
fn no_display_is_one_clear_line() {
    let home = tempfile::tempdir().unwrap();
    let output = cchess().arg("--home").arg(home.path()).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), errors.lines().count()), (Some(1), 1));
    assert!(errors.contains("display") && errors.contains("--headless"), "{errors}");
}

#[test]
fn the_switches_choose_the_adapter_and_a_shot_has_its_size() {
    for (switch, size) in
        [("/c", (640, 200)), ("/G", (720, 348)), ("--hercules", (720, 348)), ("/E/X", (640, 350))]
    {
        let mut program = Program::start(&[switch]);
        let shot = program.home().join("shot.png");
        program.run(&format!("shot {}", shot.display()));
        assert_eq!(program.finish(), Some(0));
        assert_eq!(image::image_dimensions(shot).unwrap(), size);
    }
}

#[test]
fn a_com_port_is_mapped_by_the_settings_of_the_current_folder() {
    let (folder, mut pty) = (tempfile::tempdir().unwrap(), Pty::new());
    fs::write(folder.path().join("CCHESS.DFT"), format!("com3 = {:?}\n", pty.path)).unwrap();
    let mut program =
        Program::spawn(cchess().current_dir(&folder).args(["--headless", "com3", "2400", "odd"]));
    assert_eq!(pty.expect("\r"), "(player) CHESS: WAITING\r");
    assert!(program.status().shows("2400 7O1"));
}
