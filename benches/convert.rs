//! PGN to PGN, checking every move, beside pgn-extract: `cargo bench --bench convert`.
//! It needs Debian's `pgn-extract` and `time`.

#[path = "../tests/formats/random.rs"]
mod random;

use std::{
    fs::{self, File},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

const GAMES: u64 = 50_000;
const ROUNDS: usize = 5;
const PGN_EXTRACT: &str = "/usr/games/pgn-extract";
const CCHESS: &str = env!("CARGO_BIN_EXE_cchess");

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    cpu_seconds: f64,
    peak_kib: f64,
}

/// Runs a program with its standard output going to a file.
fn measure(words: [&str; 2], input: &Path, threads: &str, output: Stdio) -> Cost {
    let mut command = Command::new("/usr/bin/time");
    command.args(["-f", "%U %S %M"]).args(words).arg(input);
    command.env("RAYON_NUM_THREADS", threads).stdout(output);
    let began = Instant::now();
    let run = command.output().expect("GNU time should be installed");
    let seconds = began.elapsed().as_secs_f64();
    let report = String::from_utf8_lossy(&run.stderr);
    let figures: Vec<f64> = report.split_whitespace().map_while(|it| it.parse().ok()).collect();
    assert!(run.status.success() && figures.len() == 3, "{words:?} said: {report}");
    Cost { seconds, cpu_seconds: figures[0] + figures[1], peak_kib: figures[2] }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    // The games have from 40 to 120 half moves, which averages what master games do.
    let games: Vec<_> =
        (0..GAMES).map(|seed| random::game(seed, 40 + seed as usize % 81)).collect();
    let pgn: String = games.iter().map(|game| &*game.pgn).collect();
    fs::write(path("in.pgn"), &pgn).unwrap();

    let runners = [
        ("pgn-extract", [PGN_EXTRACT, "--quiet"], "1"),
        ("cchess, one thread", [CCHESS, "convert"], "1"),
        ("cchess, two threads", [CCHESS, "convert"], "2"),
    ];
    // They run in turns, so that a busy moment hits all alike. The best round counts.
    let mut rounds = runners.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((name, words, threads), costs) in runners.iter().zip(&mut rounds) {
            let output = File::create(path(name)).unwrap();
            costs.push(measure(*words, &path("in.pgn"), threads, output.into()));
        }
    }
    let best = rounds
        .map(|costs| costs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap());
    println!("{GAMES} games, {:.1} MB, best of {ROUNDS}", pgn.len() as f64 / 1e6);
    for ((name, ..), cost) in runners.iter().zip(best) {
        let written = fs::read_to_string(path(name)).unwrap();
        assert!(written.split_whitespace().eq(pgn.split_whitespace()), "{name} changed the games");
        let (ratio, mib) = (best[0].seconds / cost.seconds, cost.peak_kib / 1024.0);
        println!(
            "{name:20} {:5.2} s  {ratio:4.1}x  CPU {:5.2} s  peak {mib:5.1} MiB",
            cost.seconds, cost.cpu_seconds
        );
    }

    let check = Command::new(CCHESS).args(["convert", "--to", "fen"]).arg(path("in.pgn")).output();
    let positions = String::from_utf8(check.unwrap().stdout).unwrap();
    assert!(positions.lines().eq(games.iter().map(|game| &game.final_fen)));

    fs::write(path("in.pgn"), pgn.repeat(10)).unwrap();
    let tenfold = measure([CCHESS, "convert"], &path("in.pgn"), "2", Stdio::null());
    let (mib, growth) = (tenfold.peak_kib / 1024.0, tenfold.peak_kib / best[2].peak_kib);
    println!("ten times the input, two threads: peak {mib:.1} MiB, {growth:.2}x");
}
