//! Start-up, memory, idle CPU, frame cost and latency, beside XBoard and DOSBox under one Xvfb:
//! `cargo bench --bench footprint`. It needs Debian's `xvfb`, `xdotool`, `xboard` and `dosbox`.

mod common;
#[allow(dead_code)]
#[path = "../tests/window/desk.rs"]
mod desk;
#[path = "../tests/support/mod.rs"]
mod support;

use std::{
    fs,
    hint::black_box,
    process::{ExitCode, Stdio},
    thread,
    time::{Duration, Instant},
};

use cchess::internals::{
    app::Config,
    host::window::{Fit, Layout, Scaler},
    pc::video::Adapter,
};
use common::{Report, SETTLING, idle_percent, median};
use desk::{CCHESS, Desk, launch};
use embedded_graphics::geometry::Size;
use support::{Guard, Rig};
use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xinput::{self, ConnectionExt as _, XIEventMask},
        xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask, Window},
    },
};

const OURS: &[&str] = &[CCHESS];
const IN_A_GAME: &[&str] = &[CCHESS, "--play", "hotseat", "--presenter", "software"];
/// It runs with no engine, so that it too is only a board.
const XBOARD: &[&str] = &["xboard", "-ncp"];
const DOSBOX: &[&str] = &["dosbox"];
const ROUNDS: usize = 21;
const WINDOW: Size = Size::new(1280, 960);

fn milliseconds_since(began: Instant) -> f64 {
    began.elapsed().as_secs_f64() * 1e3
}

fn next_event<T>(desk: &Desk, wanted: impl Fn(Event) -> Option<T>) -> T {
    std::iter::repeat_with(|| desk.x.wait_for_event().unwrap()).find_map(wanted).unwrap()
}

/// Returns when its window is mapped.
fn open(desk: &Desk, words: &[&str]) -> (Guard, Window) {
    let mut command = desk.command(words[0]);
    let program = launch(command.args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null()));
    let window = next_event(desk, |event| match event {
        Event::MapNotify(mapped) => Some(mapped.window),
        _ => None,
    });
    (program, window)
}

/// A pause between looks leaves the cores to the program and the X server.
fn poll_until(holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < SETTLING, "the picture did not change");
        thread::sleep(Duration::from_micros(100));
    }
}

/// Times our first frame on the screen and the mapping of XBoard's window, in turns.
fn start_up_milliseconds(desk: &Desk) -> [f64; 2] {
    let time = |words| {
        thread::sleep(Duration::from_millis(200));
        let began = Instant::now();
        let (_program, window) = open(desk, words);
        let middle = || desk.part(window, (0, WINDOW.height as i16 / 2), (WINDOW.width as u16, 1));
        poll_until(|| words == XBOARD || middle().pixels.iter().any(|pixel| *pixel != 0));
        milliseconds_since(began)
    };
    let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(|_| [OURS, XBOARD].map(time)).collect();
    [0, 1].map(|side| median(rounds.iter().map(|round| round[side])))
}

/// Returns resident MiB, and idle CPU in percent of a core.
fn at_rest(desk: &Desk, words: &[&str]) -> (f64, f64) {
    let (program, _) = open(desk, words);
    let idle = idle_percent(&program);
    let memory = fs::read_to_string(format!("/proc/{}/smaps_rollup", program.0.id())).unwrap();
    let kib = memory.split_whitespace().skip_while(|word| *word != "Rss:").nth(1).unwrap();
    while desk.x.poll_for_event().unwrap().is_some() {}
    (kib.parse::<f64>().unwrap() / 1024.0, idle)
}

/// Times from the X server's taking a key to its holding the new pixels. Alt-V turns the board.
fn key_to_pixel_milliseconds(desk: &Desk) -> f64 {
    let (_program, window) = open(desk, IN_A_GAME);
    desk.run(
        "xdotool",
        &["mousemove", "1599", "1079", "windowfocus", "--sync", &window.to_string()],
    );
    thread::sleep(SETTLING);
    desk.run("xdotool", &["keydown", "alt"]);
    desk.x.xinput_xi_query_version(2, 2).unwrap().reply().unwrap();
    let deviceid = xinput::Device::ALL_MASTER.into();
    let keys = xinput::EventMask { deviceid, mask: vec![XIEventMask::RAW_KEY_PRESS] };
    desk.x.xinput_xi_select_events(desk.root, &[keys]).unwrap().check().unwrap();
    let nearest_pieces = || desk.part(window, (0, 780), (800, 1));
    median((0..ROUNDS).map(|_| {
        thread::sleep(Duration::from_millis(100));
        let before = nearest_pieces();
        let mut xdotool = launch(desk.command("xdotool").args(["key", "v"]));
        next_event(desk, |event| matches!(event, Event::XinputRawKeyPress(_)).then_some(()));
        let began = Instant::now();
        poll_until(|| nearest_pieces() != before);
        let taken = milliseconds_since(began);
        xdotool.0.wait().unwrap();
        taken
    }))
}

/// Times the scan-out and scaling of every row of the board screen, and a plain copy of the result.
fn frame_milliseconds(adapter: Adapter) -> [f64; 2] {
    let mut rig = Rig::new(Config { adapter: Some(adapter), scripted: true, ..Rig::config("ANN") });
    let scaler = Scaler::new(Layout::new(WINDOW, adapter.size(), Fit::Fill));
    let [mut window, mut copy] = [(); 2].map(|()| vec![0; (WINDOW.width * WINDOW.height) as usize]);
    let rounds: Vec<[f64; 2]> = (0..ROUNDS * 10)
        .map(|_| {
            let began = Instant::now();
            scaler.draw(&rig.machine.frame(), black_box(&mut window), 0..WINDOW.height as usize);
            let (drawn, began) = (milliseconds_since(began), Instant::now());
            black_box(&mut copy).copy_from_slice(&window);
            [drawn, milliseconds_since(began)]
        })
        .collect();
    [0, 1].map(|side| median(rounds.iter().map(|round| round[side])))
}

fn main() -> ExitCode {
    let (desk, mut report) = (Desk::start(), Report::default());
    let mapped = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
    desk.x.change_window_attributes(desk.root, &mapped).unwrap().check().unwrap();
    let mut compare = |what: &str, [ours, theirs]: [f64; 2], peer: &str, limit: f64| {
        let ratio = ours / theirs;
        let result =
            format!("{what}: {ours:.3}, {peer} {theirs:.3}, ratio {ratio:.2} (at most {limit})");
        report.check(ratio <= limit, &result);
    };
    for adapter in Adapter::ALL {
        let what = format!("a full {} frame, ms", adapter.name());
        compare(&what, frame_milliseconds(adapter), "a bare copy", 4.0);
    }
    compare("first frame, ms", start_up_milliseconds(&desk), "XBoard mapped", 0.7);
    let [ours, xboard, dosbox] = [IN_A_GAME, XBOARD, DOSBOX].map(|words| at_rest(&desk, words));
    compare("resident memory, MiB", [ours.0, xboard.0], "XBoard", 0.5);
    compare("idle CPU, % of a core", [ours.1, dosbox.1], "DOSBox", 0.1);
    println!("       key to pixel, ms: {:.2}", key_to_pixel_milliseconds(&desk));
    report.finish()
}
