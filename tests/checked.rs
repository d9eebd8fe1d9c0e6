//! Checked play between real processes: over a noisy relay, and after a SIGKILL.

mod support;

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use support::{Program, StatusReport, eventually};

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const GAME: &str = "e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 \
    b7b5 c3b5 c6b5 c4b5 b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8 d1d8";

/// Two loopback ports joined like a cable: what one caller sends reaches the other's latest.
struct Relay {
    urls: [String; 2],
    damaged: Arc<AtomicUsize>,
}

impl Relay {
    fn new(damage: f64) -> Self {
        let callers: Arc<[Mutex<Option<TcpStream>>; 2]> = Arc::default();
        let damaged = Arc::new(AtomicUsize::new(0));
        let urls = [0, 1].map(|end| {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let url = format!("tcp://{}", listener.local_addr().unwrap());
            let (callers, damaged) = (Arc::clone(&callers), Arc::clone(&damaged));
            let mut rng = fastrand::Rng::with_seed(1987 + end as u64);
            thread::spawn(move || {
                for caller in listener.incoming().map_while(Result::ok) {
                    caller.set_nodelay(true).unwrap();
                    *callers[end].lock().unwrap() = caller.try_clone().ok();
                    for mut byte in std::io::BufReader::new(caller).bytes().map_while(Result::ok) {
                        if rng.f64() < damage {
                            byte ^= 1 << rng.u8(..7);
                            damaged.fetch_add(1, Ordering::Relaxed);
                        }
                        if let Some(other) = callers[1 - end].lock().unwrap().as_mut() {
                            // The other end may have been killed.
                            let _ = other.write_all(&[byte]);
                        }
                    }
                }
            });
            url
        });
        Self { urls, damaged }
    }
}

/// Types each move on its side, as soon as that side has the one before it.
fn play(players: &mut [Program; 2], plies: std::ops::Range<usize>) {
    for (ply, mv) in GAME.split_whitespace().enumerate().take(plies.end).skip(plies.start) {
        let player = &mut players[ply % 2];
        player.until(|status| status.moves.len() == ply && status.phase == "our-turn");
        player.play(mv);
    }
}

fn assert_finished(players: &mut [Program; 2]) {
    for player in players {
        let status = player.until(|status| status.phase == "over");
        assert_eq!(
            (status.moves, status.result.as_str()),
            (GAME.split_whitespace().map(String::from).collect(), "1-0")
        );
    }
}

/// The seconds on the clock that stands beside this name.
fn clock(status: &StatusReport, name: &str) -> u32 {
    let read = |pair: &[&str]| {
        let (minutes, seconds) = pair[1].split_once(':')?;
        Some(minutes.parse::<u32>().ok()? * 60 + seconds.parse::<u32>().ok()?)
    };
    let screen = status.screen.join(" ");
    let words: Vec<&str> = screen.split_whitespace().collect();
    let clock = words.windows(2).filter(|pair| pair[0] == name).find_map(read);
    clock.unwrap_or_else(|| panic!("no clock for {name} in {:#?}", status.screen))
}

#[test]
fn a_game_finishes_through_a_relay_that_damages_bytes() {
    let relay = Relay::new(0.003);
    let mut players = [
        Program::start(&["--connect", &relay.urls[0], "--id", "ANN", "--start", "BOB"]),
        Program::start(&["--connect", &relay.urls[1], "--id", "BOB", "--await", "ANN"]),
    ];
    players[1].answer(true);
    players.iter_mut().for_each(|player| drop(player.until_shown("checked game")));
    play(&mut players, 0..usize::MAX);
    assert_finished(&mut players);
    assert!(relay.damaged.load(Ordering::Relaxed) >= 3);
}

#[test]
fn a_killed_process_resumes_with_its_history_and_its_clocks() {
    let relay = Relay::new(0.0);
    let home = tempfile::tempdir().unwrap();
    let start_bob = || {
        Program::start_in(
            home.path(),
            &["--connect", &relay.urls[1], "--id", "BOB", "--await", "ANN"],
        )
    };
    let arguments =
        ["--connect", &relay.urls[0], "--id", "ANN", "--start", "BOB", "--clock", "20+100"];
    let mut players = [Program::start(&arguments), start_bob()];
    players[1].answer(true);
    play(&mut players, 0..10);
    let before = players[0].until(|status| status.moves.len() == 10);
    assert!(clock(&before, "BOB") > 20 * 60 + 400, "five increments are missing");

    players[1].process.0.kill().unwrap();
    players[1].process.0.wait().unwrap();
    play(&mut players, 10..11);
    let anns = clock(&players[0].until_shown("not yet"), "ANN");
    players[1] = start_bob();
    assert!(players[1].answer(true).contains("ANN"));
    let after = eventually("the missed move", || {
        Some(players[1].status()).filter(|status| status.moves.len() == 11)
    });
    assert_eq!(clock(&after, "ANN"), anns);
    assert!((clock(&before, "BOB") - 90..=clock(&before, "BOB")).contains(&clock(&after, "BOB")));

    play(&mut players, 11..usize::MAX);
    assert_finished(&mut players);
}
