//! How soon a clicked move reaches a server, and the server's move the screen:
//! `cargo bench --bench latency`. It needs Debian's `xvfb` and `xdotool`. It also measures the CPU
//! that a game takes while only its clock runs, and with the argument `idle` nothing else.

#[allow(dead_code)]
mod common;
#[allow(dead_code)]
#[path = "../tests/window/desk.rs"]
mod desk;
#[path = "../tests/support/mod.rs"]
mod support;
#[allow(dead_code)]
#[path = "../tests/window/user.rs"]
mod user;

use std::{
    env,
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use cchess::internals::chess::{File, Game, Move, Rank, Square};
use common::{Report, SETTLING, idle_percent_over, median};
use desk::{CCHESS, Desk};
use support::{
    Program, eventually,
    fics::{Dialect, FicsServer},
    lichess::{LichessServer, ME, TOKEN},
};
use user::User;
use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xinput::{self, ConnectionExt as _, XIEventMask},
    },
};

const SENDING_TARGET: f64 = 10.0;
const SHOWING_TARGET: f64 = 30.0;
/// This is in percent of a core.
const IDLE_TARGET: f64 = 0.1;
/// FICS is asked for its lists once in this time.
const IDLE_TIME: Duration = Duration::from_secs(30);
/// The last move's marks and tone are over by then.
const PAUSE: Duration = Duration::from_millis(500);

/// A model server on loopback, on which we have White.
trait Opponent {
    fn plies(&self) -> usize;
    fn play(&self, mv: Move);
}

impl Opponent for FicsServer {
    fn plies(&self) -> usize {
        self.with(|model| model.moves_of("Bob")).unwrap().split_whitespace().count()
    }

    fn play(&self, mv: Move) {
        self.with(|model| model.run("Bob", &mv.to_string()));
    }
}

impl Opponent for LichessServer {
    fn plies(&self) -> usize {
        self.model().games[0].moves.len()
    }

    fn play(&self, mv: Move) {
        let id = self.model().games[0].id.clone();
        self.model().play(&id, &mv.to_string());
    }
}

/// A pause between looks leaves the cores to the program and the X server.
fn milliseconds_until(began: Instant, holds: impl Fn() -> bool) -> f64 {
    while !holds() {
        assert!(began.elapsed() < SETTLING, "the move did not arrive");
        thread::sleep(Duration::from_micros(100));
    }
    began.elapsed().as_secs_f64() * 1e3
}

/// Times from the X server's taking the second click to the model's having played the move.
fn time_our_move(user: &User, server: &impl Opponent, mv: Move) -> f64 {
    let (desk, plies) = (user.desk, server.plies());
    user.click(user.place_of(mv.from).center());
    user.point_at(user.place_of(mv.to).center());
    thread::sleep(PAUSE);
    while desk.x.poll_for_event().unwrap().is_some() {}
    let mut xdotool = desk::launch(desk.command("xdotool").args(["click", "1"]));
    while !matches!(desk.x.wait_for_event().unwrap(), Event::XinputRawButtonPress(_)) {}
    let taken = milliseconds_until(Instant::now(), || server.plies() > plies);
    xdotool.0.wait().unwrap();
    taken
}

/// Times from before the model's making its move to the X server's holding the piece's pixels.
fn time_their_move(user: &User, server: &impl Opponent, mv: Move) -> f64 {
    thread::sleep(PAUSE);
    let middle = user::in_window(&user.desk.picture(user.window), user.place_of(mv.to).center());
    let look = || user.desk.part(user.window, (middle.x as i16 - 20, middle.y as i16), (40, 1));
    let (before, began) = (look(), Instant::now());
    server.play(mv);
    milliseconds_until(began, || look() != before)
}

/// Each side pushes every pawn twice, by one square.
fn measure(name: &str, desk: &Desk, server: &impl Opponent, report: &mut Report) {
    let user = User::at(desk);
    desk.x.xinput_xi_query_version(2, 2).unwrap().reply().unwrap();
    let deviceid = xinput::Device::ALL_MASTER.into();
    let clicks = xinput::EventMask { deviceid, mask: vec![XIEventMask::RAW_BUTTON_PRESS] };
    desk.x.xinput_xi_select_events(desk.root, &[clicks]).unwrap().check().unwrap();
    thread::sleep(SETTLING);

    let (mut game, mut sending, mut showing) = (Game::default(), Vec::new(), Vec::new());
    for [from, to] in [[Rank::Second, Rank::Third], [Rank::Third, Rank::Fourth]] {
        for file in File::ALL {
            let ours = Move::new(Square::from_coords(file, from), Square::from_coords(file, to));
            let theirs = Move::new(ours.from.flip_vertical(), ours.to.flip_vertical());
            sending.push(time_our_move(&user, server, ours));
            showing.push(time_their_move(&user, server, theirs));
            game.play(ours).unwrap();
            game.play(theirs).unwrap();
        }
    }
    user.xdotool("mousemove 1599 1079");
    user.see_board(game.position().board());
    for (what, times, target) in [
        ("click to socket", sending, SENDING_TARGET),
        ("first byte to screen", showing, SHOWING_TARGET),
    ] {
        let (worst, usual) = (times.iter().copied().fold(0.0, f64::max), median(times));
        let result =
            format!("{name}, {what}: {usual:.1} ms, at worst {worst:.1} (at most {target})");
        report.check(usual <= target, &result);
    }
}

fn run(name: &str, desk: &Desk, mut program: Program, server: &impl Opponent, report: &mut Report) {
    program.until(|status| status.phase == "our-turn");
    if env::args().any(|word| word == "idle") {
        program.run("enter e4");
        eventually("our move", || (server.plies() == 1).then_some(()));
        server.play("e7e5".parse().unwrap());
    } else {
        measure(name, desk, server, report);
    }
    program.until(|status| status.phase == "our-turn" && status.moves.len() >= 2);
    // The clocks start once both sides have moved, and ours is then drawn anew each second.
    let used = idle_percent_over(IDLE_TIME, &program.process);
    let result = format!("{name}, idle in a game: {used:.3}% of a core (under {IDLE_TARGET})");
    report.check(used < IDLE_TARGET, &result);
}

fn on_fics(report: &mut Report) {
    let (desk, server) = (Desk::start(), FicsServer::start(Dialect::Freechess));
    server.with(|model| model.arrive("Bob"));
    let words = ["/H", "--id", "Ann", "--connect", &server.url()];
    let mut program = Program::spawn(desk.command(CCHESS).args(words));
    eventually("the login", || server.with(|model| model.is_here("Ann")).then_some(()));
    thread::sleep(PAUSE);
    server.with(|model| model.run("Bob", "match Ann 15 0 black"));
    program.answer(true);
    run("FICS", &desk, program, &server, report);
}

fn on_lichess(report: &mut Report) {
    let (desk, server) = (Desk::start(), LichessServer::start());
    server.model().pair(ME, "Bob");
    let mut command = desk.command(CCHESS);
    command.env("CCHESS_LICHESS_URL", &server.url).env("CCHESS_LICHESS_TOKEN", TOKEN);
    let program = Program::spawn(command.args(["/H", "--connect", "lichess://"]));
    run("Lichess", &desk, program, &server, report);
}

fn main() -> ExitCode {
    let mut report = Report::default();
    on_fics(&mut report);
    on_lichess(&mut report);
    report.finish()
}
