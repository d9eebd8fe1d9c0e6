//! Nothing is dropped or guessed in silence.

use cchess::internals::formats::{MAX_GAME_BYTES, Severity};

use crate::{clean, movetext, read, read_repaired, said, to_pgn};

const NEXT: &str = "\n\n[Event \"Next\"]\n\n1. d4 {fine} d5 *\n";

#[test]
fn a_fault_names_its_line_and_move_and_the_text_is_kept() {
    let cases = [
        (
            "1. e4 e5\r2. Zf9 Xc6 1-0",
            "2: Fault: 2.Zf9 is not a move",
            "1. e4 e5 {Not read: 2. Zf9 Xc6} 1-0",
        ),
        (
            "1. e4 e5\r\n\r\n2. Ke3 {x} *",
            "3: Fault: 2.Ke3 is illegal: a king does not move that way",
            "1. e4 e5 {Not read: 2. Ke3 (x)} *",
        ),
        (
            "1. d4 d5 2. Nf3 e6 3. Nd2 *",
            "1: Fault: 3.Nd2 is ambiguous",
            "1. d4 d5 2. Nf3 e6 {Not read: 3. Nd2} *",
        ),
        (
            "1. e4 (1. e5 d5) e5 *",
            "1: Fault: in a variation, 1.e5 is illegal",
            "1. e4 {Not read: 1. e5 d5} 1... e5 *",
        ),
        ("1. e4 (1. d4 d5", "1: Fault: a variation is never closed", "1. e4 (1. d4 d5) *"),
        ("1. e4 ) e5 *", "1: Fault: this ) closes nothing", "1. e4 e5 *"),
        (
            "1. e4 {oops e5 *",
            "1: Fault: 1... \"{oops e5 *\" is a comment that is never closed",
            "1. e4 {Not read: 1... (oops e5 *} *",
        ),
        (
            "1. e4 f6 2. Qh5+ -- *",
            "1: Fault: 2... \"--\" is illegal: a side that is in check",
            "1. e4 f6 2. Qh5+ {Not read: 2... --} *",
        ),
        (
            "1. e4 Xx 2. Qxf7# 1-0",
            "1: Fault: 1...Xx is not a move",
            "1. e4 {Not read: 1... Xx 2. Qxf7#} 1-0",
        ),
        ("1. e4 (1. Xx e5‡) *", "1: Fault: in a variation, 1.Xx", "1. e4 {Not read: 1. Xx e5‡} *"),
        ("[White \"A]\n1. e4 *", "1: Fault: [White \"A] is a broken tag", "{[White \"A]} 1. e4 *"),
        (
            "[FEN \"8/8 w\"]\n1. e4 *",
            "1: Fault: \"8/8 w\" has an invalid board",
            "{Not read: FEN 8/8 w 1. e4 *} *",
        ),
        (
            "[FEN \"8/8/8/8/8/8/4P3/8 w\"]\n1. e4 *",
            "2: Fault: 1.e4 cannot be checked",
            "{Outside the rules: 1.e4} *",
        ),
        ("1. e4 e5 3. d4 *", "1: Note: move 2 is numbered 3", "1. e4 e5 2. d4 *"),
        (
            "[Result \"1-0\"]\n1. e4 e5",
            "2: Note: the moves do not end with the result",
            "1. e4 e5 1-0",
        ),
        ("[Result \"1-0\"]\n1. e4 0-1", "2: Note: the moves end with 0-1", "1. e4 1-0"),
        ("1. e4 1-0\nSent by post", "2: Note: text that is part of no game", "1. e4 1-0"),
        ("[FEN \"7k/P7/8/8/8/8/8/K7 w\"] a8 *", "1: Note: 1.a8 names no piece", "1. a8=Q+ *"),
    ];
    for (text, fault, kept) in cases {
        let entries = read("a.pgn", format!("{text}{NEXT}"));
        let told = said(&entries);
        assert!(told.starts_with(fault) && told.lines().count() == 1, "{text}: {told}");
        let games: Vec<String> = entries.iter().flat_map(|it| &it.record).map(movetext).collect();
        assert_eq!(games, [kept, "1. d4 {fine} 1... d5 *"]);
        let first = entries[0].record.as_ref().unwrap();
        assert!(read("a.pgn", to_pgn(first))[0].is_sound());
    }
}

#[test]
fn the_one_small_change_is_suggested_or_made() {
    let cases = [
        ("1. e4 e5 2. Bf3 Nc6 3. Nxe5 *", "2.Nf3"),
        ("1. e4 e5 2. Zf3 Nc6 3. Nxe5 *", "2.Nf3"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2 c5 4. Ne5 c4 5. Ndxc4 *", "3.Nbd2"),
        // The misprint is a legal move, and shows only later.
        ("1. d4 d5 2. Nf3 e6 3. Nfd2 c5 4. Ne5 c4 5. Ng6 *", "3.Nbd2"),
        ("1. e4 d5 2. cxd5 Qxd5 *", "2.exd5"),
    ];
    for (text, repair) in cases {
        assert_eq!(read("a.pgn", text)[0].faults[0].repair(), Some(repair), "{text}");
        let entry = read_repaired("a.pgn", text);
        assert_eq!(Vec::from_iter(entry.faults.iter().map(|it| it.severity)), [Severity::Repaired]);
        let moves = movetext(&entry.record.unwrap());
        assert!(
            moves.contains(&format!("was changed to {repair}}}")) && !moves.contains("Not read"),
            "{moves}"
        );
    }
}

#[test]
fn nothing_is_repaired_where_several_changes_or_none_would_do() {
    for text in ["1. e4 e5 2. Bf3 *", "1. e4 e5 2. Bf3 Nc6 3. Nxe5 Qa1 *"] {
        let entry = read_repaired("a.pgn", text);
        assert!(!entry.is_sound() && entry.faults[0].repair().is_none(), "{text}");
    }
}

#[test]
fn variations_may_be_64_deep() {
    let nested = |depth| format!("1. e4 {}{} e5 *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    clean("a.pgn", nested(64));
    for depth in [65, 100_000] {
        let entries = read("a.pgn", nested(depth));
        assert!(said(&entries).contains("limit of 64"));
        assert_eq!(entries[0].record.as_ref().unwrap().legal_moves().count(), 2);
    }
}

#[test]
fn a_game_over_the_limit_is_left_out_and_the_next_is_read() {
    let long = |filler: &str| filler.repeat(3 * MAX_GAME_BYTES / filler.len());
    let games = [
        format!("[Event \"Long\"]\n1. e4 {{{}}} *", long("words\n")),
        format!("[Event \"Long\"]\n1. e4 {{{}", long("x")),
        format!("[Event \"Long\"]\n{}1. e4 *", long("[Tag \"x\"]\n")),
    ];
    for game in games {
        let entries = read("a.pgn", game + NEXT);
        assert!(said(&entries).starts_with("1: Fault: this game is over the limit of 1 MiB"));
        assert_eq!(entries[entries.len() - 1].record.as_ref().unwrap().tag("Event"), Some("Next"));
    }
}

#[test]
fn a_file_without_games_is_a_fault() {
    for name in ["a.pgn", "a.chx", "a.prn", "a.fen", "a.sav", "a.position", "a.book", "a"] {
        for bytes in
            [&b""[..], b"Dear reader,\nno games here.\n", b"PK\x03\x04\x14\0\0\0\x08\0\x01\x02\x03"]
        {
            let entries = read(name, bytes);
            assert!(entries.iter().all(|entry| entry.record.is_none()), "{name}");
            assert!(said(&entries).contains("Fault"), "{name}");
        }
    }
}
