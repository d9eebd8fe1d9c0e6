use crate::{clean, movetext, read, said, to_pgn};

#[test]
fn the_export_has_the_roster_first_and_keeps_everything() {
    let game = "[ECO \"C20\"][White \"A \\\"B\\\" \\\\\"] [Path \"C:\\GAMES\\\"]\n[Site \"The \"Inn\"\"]\n\
        %skipped\n{Before} 1.e4! $14 {one\n\ntwo} (1.d4 d5 (1...Nf6 ; to the end\n) 2.c4) e5?!+- 1-0 {After}";
    let expected = r#"[Event "?"]
[Site "The \"Inn\""]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" \\"]
[Black "?"]
[Result "1-0"]
[ECO "C20"]
[Path "C:\\GAMES\\"]

{Before} 1. e4 $1 $14 {one two} (1. d4 d5 (1... Nf6 {to the end}) 2. c4)
1... e5 $6 $18 {After} 1-0

"#;
    assert_eq!(to_pgn(&clean("a.pgn", game)[0]), expected);
    assert_eq!(to_pgn(&clean("a.pgn", expected)[0]), expected);
}

#[test]
fn a_set_up_with_black_first_survives() {
    let pgn = to_pgn(&clean("a.pgn", "[FEN \"4k3/8/8/8/8/8/7p/K7 b - - 0 60\"]\nh1R+ Ka2 *")[0]);
    assert!(pgn.contains(
        "[SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/7p/K7 b - - 0 60\"]\n\n60... h1=R+ 61. Ka2 *"
    ));
}

#[test]
fn games_are_told_apart_without_tags_results_or_line_ends() {
    let files = [
        "1. e4 e5 1-0 1. d4 d5 0-1",
        "1. e4 e5\n\n1. d4 d5\n",
        "e4 e5 *d4 d5",
        "[Event \"A\"]\n1. e4 e5\n[Event \"B\"]\n1. d4 d5",
        "[Event \"A\"]\n1. e4 e5 1-0\x1a\u{feff}[Event \"B\"]\n1. d4 d5",
        "[Event \"A\"]\n\n[Site \"S\"]\n\n1. e4\n\n1... e5 1-0\n-------\n[Event \"B\"]\n1. d4 d5",
        "1. e4 {as in\n[Event \"Old\"]\n1. d4 1-0} e5 (1... c5 0-1) 1-0\n1. d4 d5",
    ];
    for text in files {
        let games = clean("a.pgn", text);
        let plies: Vec<_> = games.iter().map(|game| game.legal_moves().count()).collect();
        assert_eq!(plies, [2, 2], "{text}");
    }
    assert_eq!(clean("a.pgn", "[Event \"A\"]\n\n[Event \"B\"]\n1. e4 *").len(), 2);
}

#[test]
fn a_variation_may_pass() {
    assert_eq!(
        movetext(&clean("a.pgn", "1. e4 e5 (1... -- 2. d4) *")[0]),
        "1. e4 e5 (1... -- 2. d4) *"
    );
}

#[test]
fn a_lower_case_b_is_a_pawn() {
    let start = "[FEN \"4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1\"]\n";
    assert_eq!(movetext(&clean("a.pgn", format!("{start}bc3 *"))[0]), "1. bxc3 *");
    assert!(said(&read("a.pgn", format!("{start}be3 *"))).contains("1.Be3 in place of 1.be3"));
    assert!(said(&read("a.pgn", format!("{start}BXC3 *"))).contains("1.BXC3 is ambiguous"));
}

#[test]
fn another_variant_is_named_and_copied() {
    let game = "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5   Qxd5 3. P@e4 *";
    let entries = read("a.pgn", game);
    assert!(said(&entries).starts_with("1: Fault: this is a game of Crazyhouse"));
    assert_eq!(to_pgn(entries[0].record.as_ref().unwrap()), format!("{game}\n\n"));
    assert_eq!(clean("a.pgn", "[Variant \"From Position\"] 1. e4 *").len(), 1);
}

#[test]
fn no_line_of_a_comment_is_taken_for_an_escape() {
    let record = &clean("a.pgn", format!("1. e4 {{{}}} *", "%50 ".repeat(60)))[0];
    assert!(to_pgn(record).lines().all(|line| !line.starts_with('%') && line.len() < 80));
}
