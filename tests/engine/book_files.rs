//! `--book` and `--engine`, as the command line turns them into an opponent.

use std::{collections::BTreeSet, fs, path::Path};

use cchess::internals::{
    cli::book,
    engine::{EngineSource, MoveRequest, Unhurried},
    host::engines::HostEngines,
};

use crate::{moves, opening};

/// The book moves that the file gives after `played`, and the warnings.
fn read(name: &str, bytes: &[u8], played: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    let (book, warnings) = book::read(&path).unwrap();
    let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
    let engine = HostEngines::new(folder.path(), book).opponent(None);
    let game = opening(played);
    let think = |seed| {
        engine.lock().best_move(&game, MoveRequest { seed, ..MoveRequest::default() }, &Unhurried)
    };
    let from_book = (0..60).flat_map(think).filter(|best| best.score.is_none());
    let moves: BTreeSet<_> = from_book.map(|best| best.mv.to_string()).collect();
    (Vec::from_iter(moves).join(" "), warnings.join("\n"))
}

#[test]
fn a_javachess_book_takes_the_place_of_the_built_in_one() {
    let book = b"2\r\n48 40 15 23 END\r\n55 47 08 16 END\r\n\x1a";
    assert_eq!(read("openings.txt", book, ""), ("a2a3 h2h3".into(), String::new()));
    assert_eq!(read("openings.txt", book, "h2h3").0, "a7a6");
    assert_eq!(read("openings.txt", book, "e2e4").0, "");
}

#[test]
fn a_pgn_book_castles() {
    let book = b"1. g3 a6 2. Bg2 a5 3. Nf3 a4 4. 0-0 *";
    assert_eq!(read("book.pgn", book, "g2g3 a7a6 f1g2 a6a5 g1f3 a5a4").0, "e1g1");
}

#[test]
fn an_illegal_line_is_reported_and_the_others_are_used() {
    for (name, book) in [
        ("book.txt", "3\n48 40 END\n49 41 05 26 END\n55 47 END\n"),
        ("book.pgn", "1. a3 *\n\n1. b3 Bc5 *\n\n1. h3 *\n"),
    ] {
        let (moves, warnings) = read(name, book.as_bytes(), "");
        assert_eq!(moves, "a2a3 h2h3");
        assert!(warnings.contains(&format!("{name}:3: ")), "{warnings}");
    }
}

#[test]
fn a_wrong_count_of_lines_loses_none_of_them() {
    assert_eq!(read("book.txt", b"5\n48 40 END\n55 47 END\n", "").0, "a2a3 h2h3");
    assert_eq!(read("book.txt", b"1\n48 40 END\n55 47 END\n", "").0, "a2a3 h2h3");
}

#[test]
fn a_file_that_is_no_book_is_named_and_the_built_in_one_serves() {
    for bytes in [&b""[..], b"\x7fELF\0\0\x01", b"Dear Ann,\n"] {
        let (moves, warnings) = read("letter", bytes, "");
        assert!(
            moves.contains("e2e4") && warnings.contains("letter has no legal line"),
            "{warnings}"
        );
    }
}

#[test]
fn a_missing_book_is_an_error_and_a_missing_engine_a_warning() {
    let nowhere = Path::new("no/such/file");
    let error = book::read(nowhere).unwrap_err();
    assert!(error.to_string().contains("cannot read the book no/such/file"));
    let (_, fault) = HostEngines::new(nowhere, None).start_opponent(Some(nowhere));
    assert!(fault.unwrap().to_string().contains("cannot start the engine no/such/file"));
}

/// A Polyglot book of these keys, moves and weights.
fn polyglot(entries: &[(u64, &str, u16)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (key, mv, weight) in entries {
        let mv = moves(mv)[0];
        bytes.extend(key.to_be_bytes());
        bytes.extend((u16::from(mv.from) << 6 | u16::from(mv.to)).to_be_bytes());
        bytes.extend(weight.to_be_bytes());
        bytes.extend([0; 4]);
    }
    bytes
}

// These keys are among the examples in the description of the format.
const INITIAL: u64 = 0x463b_9618_1691_fc9c;
const WITH_EN_PASSANT: u64 = 0x22a4_8b5a_8e47_ff78;
// python-chess computed this one.
const CASTLING_KEY: u64 = 0x64a8_ff3f_792d_75cb;

#[test]
fn a_polyglot_book_gives_its_legal_moves_that_have_a_weight() {
    let book = polyglot(&[
        (WITH_EN_PASSANT, "e5f6", 1),
        (INITIAL, "a2a3", 2),
        (INITIAL, "h2h3", 1),
        (INITIAL, "b2b3", 0),
        (INITIAL, "e2e5", 60_000),
    ]);
    assert_eq!(read("BOOK.BIN", &book, ""), ("a2a3 h2h3".into(), String::new()));
    assert_eq!(read("book.bin", &book, "e2e4 d7d5 e4e5 f7f5").0, "e5f6");
    assert_eq!(read("book.bin", &book, "e2e4").0, "");

    let lopsided = polyglot(&[(INITIAL, "a2a3", 1), (INITIAL, "h2h3", 60_000)]);
    assert_eq!(read("book.bin", &lopsided, "").0, "h2h3");
}

#[test]
fn a_polyglot_book_castles_by_moving_the_king_to_its_rook() {
    let played = "g2g3 a7a6 f1g2 a6a5 g1f3 a5a4";
    assert_eq!(read("book.bin", &polyglot(&[(CASTLING_KEY, "e1h1", 1)]), played).0, "e1g1");
}

#[test]
fn a_damaged_polyglot_book_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.bin");
    let book = polyglot(&[(INITIAL, "a2a3", 1), (WITH_EN_PASSANT, "e5f6", 1)]);
    for (bytes, cause) in [(&book[..20], "cut short"), (&book[..], "entry 2 is out of order")] {
        fs::write(&path, bytes).unwrap();
        assert!(book::read(&path).unwrap_err().to_string().contains(cause));
    }
}
