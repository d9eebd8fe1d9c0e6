//! The peak memory of a door that plays a whole game at its strongest level, beside `cat`, which
//! does nothing but wait on the same pipes: `cargo bench --bench door`. It reads Linux's `/proc`.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, Command, ExitCode, Stdio},
};

use cchess::internals::chess::Position;

const TARGET_MIB: f64 = 10.0;

fn start(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

fn mebibytes(process: &Child, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

/// Plays random moves until the game is over, and returns how many.
fn play(door: &mut Child) -> usize {
    let mut input = door.stdin.as_ref().unwrap();
    let mut lines = BufReader::new(door.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let (mut random, mut typed) = (fastrand::Rng::with_seed(1), "play computer 7".to_owned());
    for moves in 0..100 {
        write!(input, "{typed}\rfen\rclock\r").unwrap();
        let reply: Vec<String> =
            lines.by_ref().take_while(|line| !line.contains("no clock")).collect();
        // The FEN is wrapped at 39 columns, perhaps in the middle of its first field.
        let after = reply.iter().rposition(|line| line.ends_with("> fen")).unwrap() + 1;
        let mut fen = String::new();
        for row in &reply[after..reply.len() - 1] {
            let row = row.rsplit('\r').next().unwrap();
            let goes_on = !fen.contains(' ') && !row.starts_with("w ") && !row.starts_with("b ");
            fen.extend([if goes_on { "" } else { " " }, row]);
        }
        match random.choice(Position::from_fen(&fen).unwrap().legal_moves()) {
            Some(mv) => typed = mv.to_string(),
            None => return moves,
        }
    }
    100
}

fn main() -> ExitCode {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_cchess"));
    command.args(["door", "tests/fixtures/door/door32.sys", "--home"]).arg(home.path());
    let (mut door, mut cat) = (start(&mut command), start(&mut Command::new("cat")));
    let moves = play(&mut door);
    let (peak, own) = (mebibytes(&door, "VmHWM"), mebibytes(&door, "RssAnon"));
    let ratio = peak / mebibytes(&cat, "VmHWM");
    // Waiting closes their input, which ends them.
    door.wait().unwrap();
    cat.wait().unwrap();
    let verdict = if peak < TARGET_MIB { "ok    " } else { "MISSED" };
    println!(
        "{verdict} a door's peak in a game of {moves} moves: {peak:.1} MiB, {ratio:.1} times cat's"
    );
    println!("       {own:.1} MiB are its own, and the rest is code that all nodes share");
    ExitCode::from(u8::from(peak >= TARGET_MIB))
}
