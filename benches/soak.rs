//! One process plays 200 games over a noisy line, and must end within `SLACK_KIB` of its size
//! after the tenth, with no more open files.
//!
//! `cargo bench --bench soak` takes a quarter of an hour, most of it waiting for retries.

#[path = "../tests/support/mod.rs"]
mod support;

use std::{
    fs,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    process::ExitCode,
    thread,
};

use cchess::internals::chess::Position;
use support::{Program, cchess};

const GAMES: usize = 200;
const WARM_UP: usize = 10;
const PLIES_A_GAME: usize = 8;
/// The relay damages this share of the bytes.
const NOISE: f64 = 0.003;
/// The heap's high-water mark moves by a page or two, as chance orders the allocations.
const SLACK_KIB: u64 = 16;

/// Both programs call it, and it joins them.
fn noisy_relay() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("tcp://{}", listener.local_addr().unwrap());
    let carry = |mut from: TcpStream, mut to: TcpStream, seed: u64| {
        let (mut random, mut chunk) = (fastrand::Rng::with_seed(seed), [0; 512]);
        to.set_nodelay(true).unwrap();
        while let Ok(length @ 1..) = from.read(&mut chunk) {
            for byte in &mut chunk[..length] {
                *byte ^= if random.f64() < NOISE { 1 << random.u8(..8) } else { 0 };
            }
            let _ = to.write_all(&chunk[..length]);
        }
    };
    thread::spawn(move || {
        let [a, b] = [(); 2].map(|()| listener.accept().unwrap().0);
        let (a_too, b_too) = (a.try_clone().unwrap(), b.try_clone().unwrap());
        thread::spawn(move || carry(a_too, b_too, 1));
        carry(b, a, 2);
    });
    url
}

/// Returns the memory that is its own, in KiB, and its open files.
fn size_of(program: &Program) -> (u64, usize) {
    let folder = format!("/proc/{}", program.process.0.id());
    let status = fs::read_to_string(format!("{folder}/status")).unwrap();
    let memory = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    (
        memory.trim_end_matches("kB").trim().parse().unwrap(),
        fs::read_dir(format!("{folder}/fd")).unwrap().count(),
    )
}

fn main() -> ExitCode {
    let (url, homes) = (noisy_relay(), tempfile::tempdir().unwrap());
    let start = |id: &str, words: &[&str]| {
        let mut command = cchess();
        command.args(["--headless", "--connect", &url, "115200", "--id", id]).args(words);
        // glibc's cache of freed blocks fills for hundreds of games, and would hide a small leak.
        command.env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
        Program::spawn(command.arg("--home").arg(homes.path().join(id)))
    };
    let computer = start("BOT", &["--play", "computer", "--await", "*"]);
    let mut person = start("ANN", &["--start", "BOT"]);
    let mut random = fastrand::Rng::with_seed(1987);
    let mut sizes = Vec::new();
    for game in 1..=GAMES {
        person.until(|status| status.phase.ends_with("turn"));
        loop {
            let status = person.until(|status| status.phase != "their-turn");
            if status.phase == "over" {
                break;
            }
            let moves = Position::from_fen(&status.fen).unwrap().legal_moves();
            match random.choice(moves) {
                Some(mv) if status.moves.len() < PLIES_A_GAME => person.play(&mv.to_string()),
                _ => person.play("RESIGN"),
            }
        }
        person.until_shown("delivered");
        if game.is_multiple_of(WARM_UP) {
            let now = [size_of(&computer), size_of(&person)];
            eprintln!("  game {game}: KiB and files {now:?}");
            sizes.push(now);
        }
        person.run("enter good game\nkey Alt-A");
    }
    let mut grew = false;
    for (side, name) in ["the computer's process", "the player's process"].into_iter().enumerate() {
        let (early, late) = (sizes[0][side], sizes[sizes.len() - 1][side]);
        println!(
            "{name}: {} KiB and {} files after game {WARM_UP}, {} KiB and {} files after game {GAMES}",
            early.0, early.1, late.0, late.1
        );
        grew |= late.0 > early.0 + SLACK_KIB || late.1 > early.1;
    }
    ExitCode::from(u8::from(grew))
}
