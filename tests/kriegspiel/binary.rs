//! The real binary.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::support::{Guard, Program, cchess};

#[test]
fn a_game_is_played_by_sending_the_file_with_a_new_process_each_turn() {
    let [white, black] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut first =
        Program::start_in(white.path(), &["kriegspiel", white.path().to_str().unwrap()]);
    first.run("key N\nenter game (1)\nkey B\nkey Enter\nenter ivory\nenter ivory\nenter e2-e4");
    assert!(first.status().shows("game (1).ksg to Black"));
    assert_eq!(first.finish(), Some(0));

    // Who opens the file, what they are told, and what they do.
    let turns = [
        (&black, "enter ebony\nenter ebony", "White moved.", "enter e7-e5"),
        (&white, "enter ivory", "Black moved.", "enter e4-e5"),
        (&white, "enter ivory", "White tried e4-e5: No.", "click f1\nclick c4"),
        (&black, "enter ebony", "White moved.", "enter Nc6"),
        (&white, "enter ivory", "Black moved.", "enter d1-h5"),
        (&black, "enter ebony", "White moved.", "enter g8-f6"),
        (&white, "enter ivory", "Black moved.", "enter h5-f7"),
        (&black, "", "White wins by checkmate.", "key S\nkey Enter"),
    ];
    let mut latest = white.path().join("game (1).ksg");
    for (player, password, told, keys) in turns {
        let file = player.path().join("game (1).ksg");
        fs::write(&file, fs::read(&latest).unwrap()).unwrap();
        let mut program = Program::start_in(player.path(), &[file.to_str().unwrap()]);
        program.run(password);
        let status = program.status();
        assert!(status.shows(told), "{status:#?}");
        program.run(keys);
        assert_eq!(program.finish(), Some(0));
        latest = file;
    }
    let pgn = fs::read_to_string(latest.with_extension("pgn")).unwrap();
    let moves = "1. e4 e5 2. Bc4 {Failed tries: e4-e5.} 2... Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
    assert!(pgn.contains(moves), "{pgn}");
}

/// Each answer is read before the next line is sent, as a bot would.
fn converse(rules: &str, dialogue: &[(&[u8], &str)]) {
    let mut command = cchess();
    command.args(["referee", "--rules", rules]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut referee = Guard(command.spawn().unwrap());
    let mut input = referee.0.stdin.take().unwrap();
    let mut answers = BufReader::new(referee.0.stdout.take().unwrap()).lines();
    for (line, expected) in dialogue {
        input.write_all(&[line, &b"\n"[..]].concat()).unwrap();
        let answer = answers.next().unwrap().unwrap();
        assert!(answer.starts_with(expected), "{}: {answer}", String::from_utf8_lossy(line));
    }
    drop(input);
    assert!(answers.next().is_none() && referee.0.wait().unwrap().success());
}

#[test]
fn the_referee_speaks_wild16() {
    let error = r#"{"error":""#;
    converse(
        "wild16",
        &[
            (
                "\u{feff}E2–E4\r".as_bytes(),
                r#"{"legal":true,"capture":null,"checks":[],"tries":0,"end":null}"#,
            ),
            (b"f7-f5", r#"{"legal":true,"capture":null,"checks":[],"tries":1,"end":null}"#),
            (b"e4d5", r#"{"legal":false}"#),
            (b"", error),
            (b"e4e9", error),
            (b"e\xff\xfe", error),
            (&[b'x'; 100_000], error),
            (
                b"e4f5",
                r#"{"legal":true,"capture":{"square":"f5","kind":"pawn"},"checks":[],"tries":0,"end":null}"#,
            ),
            (b"g7g5", r#"{"legal":true,"capture":null,"checks":[],"tries":1,"end":null}"#),
            (b"d1h5", r#"{"legal":true,"capture":null,"checks":[],"tries":0,"end":"checkmate"}"#),
            (b"a7a6", r#"{"legal":false}"#),
            (b"new", r#"{"new":true}"#),
            (b"a2a3", r#"{"legal":true"#),
        ],
    );
}

#[test]
fn the_referee_speaks_berkeley() {
    converse(
        "berkeley",
        &[
            (b"any", r#"{"any":false}"#),
            (b"e2e4", r#"{"legal":true,"capture":null,"checks":[],"tries":null,"end":null}"#),
            (b"d7d5", r#"{"legal":true"#),
            (b"any", r#"{"any":true}"#),
            (b"f1b5", r#"{"legal":false}"#),
            (b"e4d5", r#"{"legal":true,"capture":{"square":"d5","kind":null},"checks":[]"#),
            (b"a7a6", r#"{"legal":true"#),
            (b"f1b5", r#"{"legal":true,"capture":null,"checks":["long-diagonal"]"#),
        ],
    );
}
