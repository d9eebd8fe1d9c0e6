//! The real program's line speed, pitch, tone, break and idle CPU, measured from outside:
//! `cargo bench --bench timing`. It needs Debian's `xvfb`, `socat` and `strace`.

mod common;
#[allow(dead_code)]
#[path = "../tests/window/desk.rs"]
mod desk;
#[path = "../tests/support/mod.rs"]
mod support;

use std::{
    fs::{self, File},
    io::{BufReader, Read},
    process::{Command, ExitCode, Stdio},
    time::Instant,
};

use common::{Report, idle_percent, median};
use desk::{CCHESS, Desk, launch};
use support::{Guard, Program, eventually};

/// These are the manual's value for a 4.77 MHz PC, and its double.
const LOOP_VALUES: [u32; 2] = [260, 520];
const BELL_HERTZ: f64 = 1000.0;
const CAPTURE_RATE: f64 = 48_000.0;

/// Makes a pseudo-terminal called `port` in the desk's home, joined to socat's input and output.
fn cable(desk: &Desk) -> Guard {
    let mut socat = desk.command("socat");
    socat.args(["pty,raw,echo=0,link=port", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let socat = launch(&mut socat);
    eventually("the port", || desk.home.path().join("port").exists().then_some(()));
    socat
}

fn on_cable<'a>(desk: &Desk, command: &'a mut Command) -> &'a mut Command {
    command.arg("--port").arg(desk.home.path().join("port"))
}

fn desk_with(loop_value: u32) -> Desk {
    let desk = Desk::start();
    let settings = format!("millisecond_loop = {loop_value}\ncpu_mhz = 4.77");
    fs::write(desk.home.path().join("CCHESS.DFT"), settings).unwrap();
    desk
}

/// Measures over four seconds of characters, each of ten bits at 7E1.
fn bits_a_second(speed: usize) -> f64 {
    let desk = Desk::start();
    let mut cable = cable(&desk);
    let mut program =
        Program::spawn(on_cable(&desk, &mut desk.command(CCHESS)).arg(speed.to_string()));
    let count = speed * 4 / 10;
    program.run(&format!("sleep 1000\nsend {}", "x".repeat(count)));
    let bytes = BufReader::new(cable.0.stdout.take().unwrap()).bytes().map(Result::unwrap);
    let arrivals: Vec<Instant> =
        bytes.filter(|byte| *byte == b'x').take(count).map(|_| Instant::now()).collect();
    let apart = count * 3 / 4;
    let spans = arrivals.iter().zip(&arrivals[apart..]).map(|(first, last)| *last - *first);
    apart as f64 * 10.0 / median(spans.map(|span| span.as_secs_f64()))
}

/// Returns the pitch and the seconds of the tone that a BEL on the line sounds, as ALSA receives it.
fn bell(loop_value: u32) -> (f64, f64) {
    let desk = desk_with(loop_value);
    let capture = desk.home.path().join("capture.raw");
    let alsa = format!(
        "pcm.!default {{ type plug slave {{ format S16_LE channels 1 rate {CAPTURE_RATE} \
         pcm {{ type file file {capture:?} format raw slave.pcm {{ type null }} }} }} }}"
    );
    fs::write(desk.home.path().join(".asoundrc"), alsa).unwrap();
    let mut cable = cable(&desk);
    let mut program = Program::spawn(on_cable(&desk, &mut desk.command(CCHESS)));
    program.until(|status| status.online);
    std::io::Write::write_all(cable.0.stdin.as_mut().unwrap(), b"\x07").unwrap();
    // The null device takes samples at once, so the tone is followed by a long silence.
    let tone = eventually("a whole tone", || {
        let mut bytes = Vec::new();
        File::open(&capture).ok()?.read_to_end(&mut bytes).ok()?;
        let samples: Vec<i16> =
            bytes.as_chunks().0.iter().map(|two| i16::from_le_bytes(*two)).collect();
        let first = samples.iter().position(|sample| *sample != 0)?;
        let last = samples.iter().rposition(|sample| *sample != 0)?;
        (samples.len() - last > CAPTURE_RATE as usize).then(|| samples[first..=last].to_vec())
    });
    let rises: Vec<usize> =
        (1..tone.len()).filter(|at| tone[at - 1] < 0 && tone[*at] >= 0).collect();
    let cycles = (rises.len() - 1) as f64;
    (
        cycles * CAPTURE_RATE / (rises[rises.len() - 1] - rises[0]) as f64,
        tone.len() as f64 / CAPTURE_RATE,
    )
}

/// Measures between the system calls that begin and end a break.
fn break_seconds(loop_value: u32) -> f64 {
    let desk = desk_with(loop_value);
    let _cable = cable(&desk);
    let mut strace = desk.command("strace");
    strace
        .args("-f --seccomp-bpf -ttt -e trace=ioctl -o calls".split(' '))
        .args([CCHESS, "--headless"]);
    let mut program = Program::spawn(on_cable(&desk, &mut strace));
    program.run(&"sleep 1000\nkey Ctrl-End\n".repeat(3));
    program.run("sleep 1000");
    assert_eq!(program.finish(), Some(0), "{}", program.errors());
    let calls = fs::read_to_string(desk.home.path().join("calls")).unwrap();
    let (mut began, mut lengths) = (None, Vec::new());
    for line in calls.lines() {
        let Some(Ok(time)) = line.split_whitespace().nth(1).map(str::parse::<f64>) else {
            continue;
        };
        if line.contains("TIOCSBRK") {
            began = Some(time);
        } else if line.contains("TIOCCBRK")
            && let Some(start) = began.take()
        {
            lengths.push(time - start);
        }
    }
    median(lengths)
}

fn idle_on_a_line() -> f64 {
    let desk = Desk::start();
    let _cable = cable(&desk);
    idle_percent(&launch(on_cable(&desk, &mut desk.command(CCHESS))))
}

fn main() -> ExitCode {
    let mut report = Report::default();
    let mut within = |percent: f64, measured: f64, wanted: f64, what: String| {
        let error = (measured / wanted - 1.0) * 100.0;
        report.check(error.abs() <= percent, &format!("{what}: {error:+.2}% (within {percent}%)"));
    };
    for speed in [300, 1200, 9600] {
        let measured = bits_a_second(speed);
        within(2.0, measured, speed as f64, format!("{measured:.1} bits a second at {speed} baud"));
    }
    let [(hertz, short), (_, long)] = LOOP_VALUES.map(bell);
    within(1.0, hertz, BELL_HERTZ, format!("a tone of {BELL_HERTZ} Hz is {hertz:.1} Hz"));
    for (what, [short, long]) in
        [("tone", [short, long]), ("break", LOOP_VALUES.map(break_seconds))]
    {
        let lengths = format!("{:.1} ms and {:.1} ms", short * 1e3, long * 1e3);
        within(
            2.0,
            long,
            2.0 * short,
            format!("a {what} at loop values {LOOP_VALUES:?} is {lengths}"),
        );
    }
    let idle = idle_on_a_line();
    report.check(
        idle < 0.3,
        &format!("an idle window on a line uses {idle:.3}% of a core (under 0.3%)"),
    );
    report.finish()
}
