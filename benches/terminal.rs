//! ZMODEM's share of the line's rate beside lrzsz, and the idle CPU of a terminal that blinks:
//! `cargo bench --bench terminal [-- rate | idle]`. It needs Debian's `xvfb`, `socat` and `lrzsz`.

#[allow(dead_code)]
mod common;
#[allow(dead_code)]
#[path = "../tests/window/desk.rs"]
mod desk;
#[path = "../tests/support/mod.rs"]
mod support;

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    process::{Command, ExitCode, Stdio},
    time::Instant,
};

use common::{Report, idle_percent};
use desk::{CCHESS, Desk, launch};
use support::{Cable, Program, Pty, eventually};

const SECONDS: usize = 15;
const BITS_A_CHARACTER: usize = 10;

/// Returns a file's bytes a second over the line's, from lrzsz's start until the file has its place.
fn share_of_line(speed: usize, is_upload: bool) -> f64 {
    let (cable, far) = (Cable::new(), tempfile::tempdir().unwrap());
    let speed_word = speed.to_string();
    let mut program = Program::start(&["--port", &cable.ends[0], &speed_word, "NONE", "DATA8"]);
    program.until(|status| status.online);
    let mut random = fastrand::Rng::with_seed(1);
    let bytes: Vec<u8> = (0..SECONDS * speed / BITS_A_CHARACTER).map(|_| random.u8(..)).collect();
    let (mut peer, from, to) = if is_upload {
        (Command::new("rz"), program.home().to_owned(), far.path().to_owned())
    } else {
        (Command::new("sz"), far.path().to_owned(), program.home().join("downloads"))
    };
    fs::write(from.join("file"), &bytes).unwrap();
    let end = || File::options().read(true).write(true).open(&cable.ends[1]).unwrap();
    // `sz` would take the C of our greeting for a request to use YMODEM.
    BufReader::new(end()).skip_until(b'\r').unwrap();
    peer.current_dir(&far).stdin(end()).stdout(end()).stderr(Stdio::null());

    let began = Instant::now();
    let _peer = launch(if is_upload { &mut peer } else { peer.arg("file") });
    if is_upload {
        program.run("upload file");
    }
    let is_whole = || fs::metadata(to.join("file")).is_ok_and(|it| it.len() == bytes.len() as u64);
    eventually("the file", || is_whole().then_some(()));
    let taken = began.elapsed();
    assert!(fs::read(to.join("file")).unwrap() == bytes);
    SECONDS as f64 / taken.as_secs_f64()
}

/// One row blinks, and so does the cursor, while the status line counts the call's seconds.
fn blinking_percent(desk: &Desk, adapter: &str) -> f64 {
    let mut port = Pty::new();
    let mut command = desk.command(CCHESS);
    command.args([
        adapter,
        "--presenter",
        "software",
        "--port",
        &port.path,
        "9600",
        "NONE",
        "DATA8",
    ]);
    let mut program = Program::spawn(&mut command);
    program.until(|status| status.online);
    program.run("key F1");
    let menu = "\x1B[1;36m[M]\x1B[0m Messages   \x1B[1;36m[F]\x1B[0m Files\r\n".repeat(20);
    port.send(format!("\x1B[2J\x1B[1;5;33mYou have new mail!\x1B[0m\r\n{menu}Command: "));
    program.until_shown("Command:");
    idle_percent(&program.process)
}

fn main() -> ExitCode {
    let mut report = Report::default();
    let is_named = |part: &str| std::env::args().any(|word| word == part);
    if !is_named("idle") {
        check_rates(&mut report);
    }
    if !is_named("rate") {
        check_idling(&mut report);
    }
    report.finish()
}

fn check_rates(report: &mut Report) {
    for speed in [9600, 115_200] {
        for (is_upload, way) in [(false, "from sz"), (true, "to rz")] {
            let percent = 100.0 * share_of_line(speed, is_upload);
            let result =
                format!("ZMODEM {way} at {speed}: {percent:.1}% of the line (at least 90)");
            report.check(percent >= 90.0, &result);
        }
    }
}

fn check_idling(report: &mut Report) {
    let desk = Desk::start();
    for adapter in ["/C", "/H", "/E"] {
        let percent = blinking_percent(&desk, adapter);
        let result =
            format!("a blinking terminal with {adapter}: {percent:.3}% of a core (under 0.5)");
        report.check(percent < 0.5, &result);
    }
}
