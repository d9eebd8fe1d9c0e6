//! Whole games from real programs, on pseudo-terminals and loopback.

use std::{
    fs::{File, OpenOptions},
    net::TcpListener,
    process::Command,
};

use crate::{
    FOOLS_MATE,
    support::{Cable, Guard, Program, Pty, cchess, eventually, skip},
    terminal::emulator,
};

fn on_terminal(command: &mut Command) -> Option<(Guard, Pty)> {
    let pty = Pty::new();
    let open = || -> File { OpenOptions::new().read(true).write(true).open(&pty.path).unwrap() };
    let size = rustix::termios::Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    rustix::termios::tcsetwinsize(open(), size).unwrap();
    let child = command.env("TERM", "xterm").stdin(open()).stdout(open()).stderr(open()).spawn();
    Some((Guard(child.ok()?), pty))
}

fn listening(more: &[&str]) -> (Program, String) {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    let mut host = Program::start(&[&["--id", "ann", "--listen", &port], more].concat());
    host.until_shown("Waiting for a call");
    (host, port)
}

fn log_on(terminal: &mut Pty, answer: &str) {
    terminal.send("\r");
    terminal.expect("Your name: ");
    terminal.send(format!("{answer}bob\r"));
    terminal.expect("Hello, bob.");
}

fn mate(host: &mut Program, mut enter: impl FnMut(&str)) {
    for pair in FOOLS_MATE.chunks(2) {
        host.play(pair[0]);
        enter(pair[1]);
    }
    host.until(|status| status.result == "0-1");
}

#[test]
fn telnet_plays_a_game_with_single_echo_and_is_hung_up_on_at_quit() {
    let (mut host, port) = listening(&["--guest"]);
    for is_first in [true, false] {
        let Some((_telnet, mut terminal)) =
            on_terminal(Command::new("telnet").args(["127.0.0.1", &port]))
        else {
            return skip("telnet is not installed");
        };
        terminal.expect("Press Enter.");
        log_on(&mut terminal, "");
        if is_first {
            terminal.send("yes\r");
            terminal.expect("Game on");
            // The echo of a line that is not yet ended shows that each key is sent at once.
            terminal.send("quix");
            assert_eq!(terminal.expect("quix").matches("qui").count(), 1);
            terminal.send("\x7Ft\r");
            terminal.expect("Connection closed");
        } else {
            terminal.expect("Game on");
            mate(&mut host, |mv| terminal.send(format!("{mv}\r")));
            terminal.expect("Black wins by checkmate.");
        }
    }
}

#[test]
fn picocom_plays_a_game_as_a_vt100_over_a_cable() {
    let cable = Cable::new();
    let mut host = Program::start(&["--guest", "--id", "ann", "--port", &cable.ends[0], "9600"]);
    host.until(|status| status.online);
    let Some((_picocom, mut terminal)) =
        on_terminal(Command::new("picocom").args(["-b", "9600", &cable.ends[1]]))
    else {
        return skip("picocom is not installed");
    };
    terminal.expect("Terminal ready");
    log_on(&mut terminal, "\x1B[?1;2c\x1B[5;1R");
    terminal.send("yes\r");
    mate(&mut host, |mv| terminal.send(format!("{mv}\r")));
    let mut emulator = emulator();
    emulator.process(terminal.expect("checkmate.").as_bytes());
    let screen = emulator.screen().contents();
    assert!(screen.contains("4 |*Q*| P |") && screen.contains("2. g4 Qh4#"), "{screen}");
}

#[test]
fn our_own_terminal_side_plays_a_game_on_the_ansi_board() {
    let (mut host, port) = listening(&["--guest"]);
    let mut guest = Program::start(&["--connect", &format!("telnet://127.0.0.1:{port}")]);
    guest.run("key F1");
    for (prompt, line) in
        [("Press Enter.", "key Enter"), ("Your name:", "enter bob"), ("Accept?", "enter yes")]
    {
        guest.until_shown(prompt);
        guest.run(line);
    }
    mate(&mut host, |mv| guest.run(&format!("enter {mv}")));
    guest.until(|status| status.shows("Black wins by checkmate.") && status.shows("▀▀▀▀▀▄▄▄▄▄"));
}

#[test]
fn the_text_front_end_edits_lines_on_a_terminal_while_the_opponent_moves() {
    let (mut host, port) = listening(&["--start", "bob"]);
    let (home, url) = (tempfile::tempdir().unwrap(), format!("tcp://127.0.0.1:{port}"));
    let mut command = cchess();
    command
        .args(["--text", "--id", "bob", "--await", "ann", "--connect", &url, "--home"])
        .arg(home.path());
    let (mut program, mut terminal) = on_terminal(&mut command).unwrap();
    terminal.expect("Type yes or no.");
    terminal.send("yes\r");
    terminal.expect("Game on");
    terminal.send("5");
    host.play("f3");
    terminal.expect("ann plays 1. f3. Your move.");
    terminal.expect("> 5");
    // The left arrow puts the e before the 5.
    terminal.send("\x1B[De\r");
    terminal.expect("bob plays 1... e5.");
    terminal.send("say hello\r");
    terminal.expect("(bob) hello");
    terminal.send("\x1B[A again\r");
    host.until_shown("hello again");
    host.play("g4");
    terminal.expect("2. g4. Your move.");
    terminal.send("Qh4\r");
    terminal.expect("Black wins by checkmate.");
    terminal.expect("> ");
    terminal.send("\x04");
    assert!(eventually("the program to exit", || program.0.try_wait().unwrap()).success());
}
