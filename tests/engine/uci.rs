//! `cchess engine`, as another program sees it.

use std::{
    env, fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
    time::Duration,
};

use cchess::internals::{chess::Game, host::uci_engine::Process};

use crate::{moves, opening, support::skip};

fn engine() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cchess"));
    command.arg("engine");
    command
}

/// All that it prints for this input, after which it must end well.
fn transcript(input: impl AsRef<[u8]>) -> String {
    let mut child = engine().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn answers<'a>(transcript: &'a str, prefix: &str) -> Vec<&'a str> {
    transcript.lines().filter_map(|line| line.strip_prefix(prefix)).collect()
}

/// A number from the last `info` line.
fn last_info(transcript: &str, field: &str) -> u64 {
    let line = transcript.lines().rfind(|line| line.starts_with("info depth")).unwrap();
    line.split(' ').skip_while(|word| *word != field).nth(1).unwrap().parse().unwrap()
}

fn assert_one_legal_move(transcript: &str, game: &Game) {
    let [best] = answers(transcript, "bestmove ")[..] else { panic!("{transcript}") };
    assert!(game.position().legal_move(moves(best)[0]).is_some(), "{transcript}");
}

/// The lines up to and with the first that begins so.
fn read_until(process: &Process, prefix: &str) -> String {
    let mut text = String::new();
    loop {
        let line = process.receive(Duration::from_secs(60)).unwrap();
        text += &format!("{line}\n");
        if line.starts_with(prefix) {
            return text;
        }
    }
}

/// Checks each count of an EPD perft suite that is no larger than `most`.
fn check_perft(suite: &str, most: u64) {
    let (mut input, mut expected) = (String::new(), Vec::new());
    for line in suite.lines() {
        let mut fields = line.split(';');
        input += &format!("position fen {}\n", fields.next().unwrap());
        for (depth, count) in fields.map(|field| field.trim()[1..].split_once(' ').unwrap()) {
            if count.parse::<u64>().unwrap() <= most {
                input += &format!("go perft {depth}\n");
                expected.push(count);
            }
        }
    }
    assert!(expected.len() >= suite.lines().count());
    assert_eq!(answers(&transcript(input), "Nodes searched: "), expected);
}

#[test]
fn perft_matches_the_samples() {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/samples");
    let samples = env::var_os("CCHESS_SAMPLES").map_or_else(beside, PathBuf::from);
    let most = if env::var_os("CCHESS_FULL_PERFT").is_some() { u64::MAX } else { 1_000_000 };
    match fs::read_to_string(samples.join("perft/perftsuite.epd")) {
        Ok(suite) => check_perft(&suite, most),
        Err(_) => skip("the perft samples are absent"),
    }
}

#[test]
fn perft_counts_castling_promotion_en_passant_and_impossible_checks() {
    check_perft(include_str!("../fixtures/perft.epd"), u64::MAX);
    let printed = transcript("go perft 2\nquit\n");
    assert!(printed.contains("e2e4: 20\n") && printed.ends_with("\nNodes searched: 400\n"));
}

#[test]
fn introduces_itself() {
    let printed = transcript("\u{feff}uci\r\nisready\r\nquit\r\nisready\r\n");
    assert!(printed.starts_with("id name CCHESS ") && printed.ends_with("uciok\nreadyok\n"));
}

#[test]
fn obeys_each_kind_of_limit() {
    let go = |limits: &str| {
        let printed = transcript(format!("position startpos moves e2e4\ngo {limits}\n"));
        assert_one_legal_move(&printed, &opening("e2e4"));
        assert!(last_info(&printed, "nps") > 0);
        printed
    };
    assert_eq!(last_info(&go("depth 6"), "depth"), 6);
    assert_eq!(last_info(&go("nodes 5000"), "nodes"), 5000);
    assert!(last_info(&go("movetime 150"), "time") >= 150);
    assert!(go("depth 4 searchmoves h7h5 e1e2").ends_with("bestmove h7h5\n"));
    // White's endless clock must not be the one that counts.
    for clocks in ["btime 300 binc 10", "btime -20", "btime 100 movestogo 1"] {
        go(&format!("wtime 99999999999999999999 {clocks}"));
    }
    for nothing in ["depth 0", "nodes 0", "movetime 0", "infinite"] {
        go(nothing);
    }
}

#[test]
fn finds_a_mate_on_request() {
    let printed = transcript("position fen 5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -\ngo mate 2\n");
    assert!(printed.contains("score mate 2 ") && printed.ends_with("bestmove d5g8\n"), "{printed}");
}

#[test]
fn answers_while_it_searches() {
    let process = Process::spawn(engine()).unwrap();
    process.send("go infinite");
    read_until(&process, "info depth 5");
    process.send("isready");
    assert!(!read_until(&process, "readyok").contains("bestmove"));
    process.send("stop");
    assert_one_legal_move(&read_until(&process, "bestmove"), &Game::default());

    process.send("go perft 15\nstop");
    read_until(&process, "info string perft was stopped");

    // An endless search that has nothing left to find still waits for stop.
    process.send("position fen 7k/8/8/8/8/8/8/K7 w - - 0 1\ngo infinite");
    read_until(&process, "info depth 100");
    process.send("isready");
    assert!(!read_until(&process, "readyok").contains("bestmove"));
    process.send("stop");
    read_until(&process, "bestmove");
}

#[test]
fn quit_ends_any_work() {
    assert_one_legal_move(&transcript("go depth 99\nquit\n"), &Game::default());
    for input in ["go perft 15\nquit\n", "go perft 15\ngo perft 1\nquit\n"] {
        assert!(transcript(input).contains("stopped"));
    }
}

#[test]
fn a_bad_position_is_refused_with_its_reason() {
    for (position, reason) in [
        ("fen 8/8/8/8/8/8/8/8 w - - 0 1", "exactly one king"),
        ("fen QQQQQQQQ/QQQQQQQQ/8/8/8/8/pp6/k6K b - - 0 1", "more pieces"),
        ("fen rubbish", "not a FEN"),
        ("startpos moves e2e5", "e2e5 is illegal: a pawn does not move that way"),
        ("startpos moves e2e4 0000", "not a move"),
        ("", "position startpos"),
        ("startpos moves f2f3 e7e5 g2g4 d8h4", "no legal move"),
    ] {
        let printed = transcript(format!("position {position}\ngo depth 2\n"));
        assert!(printed.contains(reason) && printed.ends_with("bestmove 0000\n"), "{printed}");
    }
}

#[test]
fn options_set_the_level_and_the_book() {
    let printed =
        transcript("setoption name level value 1\nsetoption name Hash value 1\ngo depth 9\n");
    assert_eq!(last_info(&printed, "depth"), 1);
    let printed = transcript("setoption name OwnBook value true\ngo depth 9\n");
    assert!(printed.starts_with("bestmove"), "{printed}");
}

#[test]
fn bad_input_never_ends_it() {
    let words: Vec<_> = "position startpos fen moves go depth nodes movetime wtime btime winc movestogo \
        mate perft searchmoves infinite ponderhit setoption name value Hash Level e2e4 e7e8k 0 1 -1 \
        99999999999999999999999999999999999999999 8/8/8/8/8/8/8/8 k7/8/8/8/8/8/8/7K w b - KQkq é \0"
        .split(' ')
        .collect();
    let mut random = fastrand::Rng::with_seed(6);
    let mut input = b"\xff\xfe\n".to_vec();
    input.extend(b"go ".repeat(100_000));
    for _ in 0..3000 {
        let command = ["position", "position fen", "go", "setoption name", ""][random.usize(..5)];
        let rest: Vec<_> =
            (0..random.u8(..7)).map(|_| words[random.usize(..words.len())]).collect();
        input.extend(format!("\n{command} {}\nstop", rest.join(" ")).bytes());
    }
    input.extend(b"\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 3");
    assert!(transcript(input).ends_with("bestmove d8h4\n"));
}

#[test]
fn multi_pv_numbers_the_best_lines() {
    let text = transcript("setoption name MultiPV value 3\nposition startpos\ngo depth 4\n");
    let lines = answers(&text, "info depth 4 ");
    let after = |key| -> Vec<&str> {
        let value = |line: &&'_ str| line.find(key).unwrap() + str::len(key);
        lines.iter().map(|line| line[value(line)..].split(' ').next().unwrap()).collect()
    };
    assert_eq!(after(" multipv "), ["1", "2", "3"]);
    assert_eq!(answers(&text, "bestmove "), after(" pv ")[..1]);
    assert!(!transcript("position startpos\ngo depth 2\n").contains("multipv"));
}

#[test]
fn helper_threads_find_the_same_mate_and_end_with_the_search() {
    let search = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo depth 8\n";
    let printed = transcript(format!("setoption name Threads value 3\n{search}{search}"));
    assert_eq!(answers(&printed, "bestmove "), ["a1a8", "a1a8"]);
    let refusal = transcript("setoption name Threads value 257\n");
    assert_eq!(refusal, "info string Threads takes a number up to 256\n");
    let refusal = transcript("setoption name Threads value 0\n");
    assert_eq!(refusal, "info string Threads must be at least 1\n");
}

#[test]
fn a_count_of_nodes_gives_the_same_search_with_any_number_of_threads() {
    let [alone, helped] = [1, 4].map(|threads| {
        transcript(format!("setoption name Threads value {threads}\ngo nodes 5000\n"))
    });
    assert_eq!(answers(&alone, "bestmove "), answers(&helped, "bestmove "));
    assert_eq!(last_info(&helped, "nodes"), 5000);
}

#[test]
fn pondering_outlasts_its_budget_and_ends_at_the_hit() {
    let process = Process::spawn(engine()).unwrap();
    process.send("setoption name Ponder value true\ngo ponder movetime 1");
    assert!(!read_until(&process, "info depth 8").contains("bestmove"));
    process.send("ponderhit");
    let printed = read_until(&process, "bestmove");
    let (best, reply) = answers(&printed, "bestmove ")[0].split_once(" ponder ").unwrap();
    assert!(opening(best).position().legal_move(moves(reply)[0]).is_some());
}

#[test]
fn a_hit_does_not_cut_short_a_search_that_has_not_met_its_limit() {
    let printed = transcript("go ponder depth 8\nponderhit\n");
    assert_eq!(last_info(&printed, "depth"), 8);
    assert_one_legal_move(&printed, &Game::default());
}

#[test]
fn a_finished_ponder_search_waits_for_the_hit_or_for_stop() {
    let process = Process::spawn(engine()).unwrap();
    for ending in ["ponderhit", "stop"] {
        process.send("go ponder depth 2");
        read_until(&process, "info depth 2");
        process.send("isready");
        assert!(!read_until(&process, "readyok").contains("bestmove"));
        process.send(ending);
        assert_one_legal_move(&read_until(&process, "bestmove"), &Game::default());
    }
}
