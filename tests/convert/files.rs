//! Inputs, outputs, messages and exit codes.

use crate::Folder;

const PGN: &str = "[White \"A\"]\n1. e4 {good} e5 (1... c5) *\n";
const CHX: &str = ">Title\n1 d4 d5\n";
const PRN: &str = "White: A\n1.c4 c5\n1-0\n";
const AFTER_E5: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\n";

#[test]
fn a_fault_is_placed_and_all_the_rest_is_converted() {
    let folder =
        Folder::with(&[("bad.pgn", "1. e4 e5\n2. Bf3 Nc6 3. Nxe5 *\n"), ("good.pgn", PGN)]);
    let run = folder.convert("bad.pgn missing.pgn good.pgn --to fen");
    assert_eq!((run.code, &*run.out), (1, AFTER_E5));
    let said: Vec<&str> = run.err.lines().collect();
    assert!(said[0].starts_with("bad.pgn:2: 2.Bf3 is illegal") && said[0].contains("2.Nf3"));
    assert!(said[0].contains("--repair") && said[1].starts_with("missing.pgn: it cannot be read"));

    let run = folder.convert("bad.pgn --repair");
    assert!(
        run.code == 0 && run.err.starts_with("bad.pgn:2: repaired: 2.Bf3 was changed to 2.Nf3")
    );
    assert!(run.out.contains("2. Nf3 {Repaired:"), "{run:?}");
}

#[test]
fn standard_input_is_read_with_the_given_letters_and_encoding() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.convert_input("- --to fen", PGN.as_bytes()).out, AFTER_E5);
    let czech = b"[White \"Dvo\xf8\xe1k\"]\n1. Sf3 *";
    assert!(folder.convert_input("--encoding latin2", czech).out.contains("Dvořák"));
    assert_eq!(folder.convert_input("--letters english", czech).code, 1);
    assert_eq!(folder.convert_input("--from fen", czech).code, 1);
}

#[test]
fn a_wrong_command_line_exits_with_2() {
    let folder = Folder::with(&[("a.pgn", PGN)]);
    for words in ["--to prn", "-o b.prn", "--to doc", "--encoding klingon", "--letters x", "--what"]
    {
        let run = folder.convert(&format!("a.pgn {words}"));
        assert!(run.code == 2 && !run.err.is_empty() && run.out.is_empty(), "{words}: {run:?}");
    }
}

#[test]
fn an_output_needs_force_and_an_input_is_never_overwritten() {
    let folder = Folder::with(&[("a.pgn", PGN), ("old.fen", "old"), ("empty.pgn", "")]);
    let run = folder.convert("a.pgn -o old.fen");
    assert!(run.code == 1 && run.err.contains("--force"));
    assert_eq!(folder.convert("empty.pgn -o old.fen --force").code, 1);
    assert_eq!(folder.text("old.fen"), "old");
    assert_eq!(folder.convert("a.pgn -o old.fen --force").code, 0);
    assert_eq!(folder.text("old.fen"), AFTER_E5);

    for words in ["a.pgn -o ./a.pgn --force", "a.pgn -o ./ --force", ". -o a.pgn --force"] {
        let run = folder.convert(words);
        assert!(run.code == 1 && run.err.contains("never overwritten"), "{words}: {run:?}");
    }
    assert_eq!(folder.text("a.pgn"), PGN);
    assert_eq!(folder.names("."), ["a.pgn", "empty.pgn", "old.fen"]);
}

#[cfg(target_os = "linux")]
#[test]
fn links_and_redirections_do_not_hide_an_input() {
    let folder = Folder::with(&[("a.pgn", PGN)]);
    std::os::unix::fs::symlink("a.pgn", folder.path("link.pgn")).unwrap();
    let open =
        || std::fs::File::options().read(true).append(true).open(folder.path("a.pgn")).unwrap();
    assert_eq!(folder.convert("a.pgn -o link.pgn --force").code, 1);
    assert_eq!(crate::outcome(folder.command("-o a.pgn --force").stdin(open())).code, 1);
    assert_eq!(crate::outcome(folder.command("a.pgn").stdout(open())).code, 1);
    assert_eq!(folder.text("a.pgn"), PGN);
}

#[test]
fn a_folder_gives_a_file_for_each_input() {
    let folder = Folder::with(&[
        ("in/A.PRN", PRN),
        ("in/A.CHX", CHX),
        ("in/b.txt", CHX),
        ("in/more/B.txt", PGN),
        ("in/READ.ME", "These are my games."),
    ]);
    for _ in 0..2 {
        let run = folder.convert("in -o in/out/ --force");
        assert!(run.code == 0 && run.err.contains("READ.ME: note: skipped"), "{run:?}");
        assert_eq!(folder.names("in/out"), ["A-CHX.pgn", "A-PRN.pgn", "B-2.pgn", "b.pgn"]);
    }
    assert!(folder.text("in/out/A-PRN.pgn").contains("1. c4 c5 1-0"));
}

#[test]
fn wildcards_and_either_letter_case_find_files() {
    let folder = Folder::with(&[("A.PRN", PRN), ("b.prn", PRN), ("c.chx", CHX)]);
    assert_eq!(folder.convert("*.prn C.CHX --to fen").out.lines().count(), 3);
    assert_eq!(folder.convert("*.pgn").code, 1);
}

#[test]
fn what_a_format_cannot_hold_is_said() {
    let set_up = "[FEN \"7k/P7/8/8/8/8/8/K7 w\"] a8N *";
    let folder = Folder::with(&[("a.pgn", PGN), ("two.pgn", &format!("{PGN}{set_up}"))]);
    let run = folder.convert("a.pgn --to chx");
    assert_eq!(
        (run.code, &*run.err),
        (0, "a.pgn: note: left out, since chx cannot hold them: variations\n")
    );

    let run = folder.convert("two.pgn --to book");
    assert_eq!((run.code, &*run.out), (1, "1\n52 36 12 28 END\n"));
    assert!(run.err.starts_with(
        "two.pgn:3: this game was left out, since book cannot hold a game that starts"
    ));

    let run = folder.convert("two.pgn -o one.sav");
    assert!(
        run.code == 1
            && run.err.contains("two.pgn:3: this game was left out, since sav holds only one")
    );
    assert_eq!(folder.convert("one.sav --to fen").out, AFTER_E5);
    assert_eq!(folder.convert("two.pgn --to sav -o each/").code, 0);
    assert_eq!(folder.names("each"), ["two-2.sav", "two.sav"]);
}

#[test]
fn a_guessed_encoding_is_noted_once_and_the_option_mends_it() {
    let games = b"[White \"\xc8\xe2\xe0\xed\xee\xe2\xe0\"]\n1. d4 *\n".repeat(3);
    let folder = Folder::with(&[]);
    let run = folder.convert_input("", &games);
    assert_eq!((run.code, run.err.lines().count()), (0, 1));
    assert!(run.err.starts_with("stdin:1: note: this is not UTF-8, so windows-1252 was assumed"));
    let run = folder.convert_input("--encoding windows-1251", &games);
    assert!(run.err.is_empty() && run.out.contains("Иванова"), "{run:?}");
}
