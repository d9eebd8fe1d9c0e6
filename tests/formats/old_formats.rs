//! CHESSRP3, NICBASE and Javachess.

use cchess::internals::formats::{Format, Item, read_position};

use crate::{clean, movetext, read, said, to_pgn, written};

#[test]
fn chx_has_short_forms_dummies_and_free_comments() {
    let text =
        b"* Notes\n01 e4 e6 d4 is usual\n>A title that is longer than thirty-six characters\n\
        \x20 2 e5 K first\n 2 K d5\n3 ed e.p. Bxd6+\n4 N1f3 Nf6\n5 Be2 0\xc40\n6 d4 and so on\n";
    let game = &clean("a.chx", text)[0];
    assert_eq!(game.tag("Event"), Some("A title that is longer than thirty-six characters"));
    assert_eq!(
        movetext(game),
        "{Notes} 1. e4 e6 {d4 is usual} 2. e5 {first} 2... d5 3. exd6 Bxd6 4. Nf3 Nf6 5. Be2 O-O 6. d4 {and so on} *"
    );
}

#[test]
fn a_chx_set_up_may_let_black_begin_and_a_second_one_begins_another_game() {
    let games = clean("a", "$\nBKa8 WPe4\nwkh1\n$\n1 K Kb7\n2 e5\n$\nWKa1 BKc3\n$\n1 Kb1\n");
    let ends: Vec<String> = games.iter().map(|game| game.final_position().fen()).collect();
    assert_eq!(ends, ["8/1k6/8/4P3/8/8/8/7K b - - 0 2", "8/8/8/8/8/2k5/8/1K6 b - - 1 1"]);
}

#[test]
fn illegal_chx_moves_are_reported_and_played_as_written() {
    let entries = read("a.chx", "1 d4 d5\n2 Bb5 c6 blocked\n3 Ba4 K\n4 Nf3\n");
    assert!(said(&entries).starts_with("2: Fault: 2.Bb5 is illegal: the way is blocked"));
    let game = entries[0].record.as_ref().unwrap();
    let illegal =
        game.played().filter(|item| matches!(item, Item::Unchecked { illegal: true, .. }));
    let marked: Vec<_> = illegal.filter_map(Item::name).collect();
    assert_eq!(marked, ["Bb5", "--"]);
    assert_eq!(
        game.final_position().fen(),
        "rnbqkbnr/pp2pppp/2p5/3p4/B2P4/5N2/PPP1PPPP/RNBQK2R b KQkq - 3 4"
    );
    assert_eq!(movetext(game), "1. d4 d5 {Illegal from here: 2.Bb5 c6 blocked 3.Ba4 -- 4.Nf3} *");
    let again = read("a.chx", written(game, Format::Chx)).remove(0).record.unwrap();
    assert_eq!(again.items, game.items);
}

#[test]
fn a_slip_in_an_old_format_is_never_silent() {
    let cases = [
        ("a.chx", "1 e4 e5\n2 Nf3 Nc9\n", "2: Fault: 2...Nc9 is not a move"),
        ("a.chx", "1 e4 e5\n2 Nf3 oops\n3 d4 d5\n", "2: Fault: 2...oops is not a move"),
        (
            "a.chx",
            "1 e4 e5\nNf3 Nc6\n3 d4 d5\n",
            "2: Fault: 2. \"Nf3 Nc6\" is a record without a counter",
        ),
        ("a.chx", "1 e4\n2 d4 d5\n", "2: Fault: Black has no move 1"),
        ("a.chx", "$\nWKa1 BKh8 WQi9\n$\n1 Kb1\n", "2: Fault: in the set-up, \"WQi9\""),
        ("a.chx", "$\nWKa1 BKh8\n", "1: Fault: this set-up is never closed"),
        ("a.prn", "White: A\n1.e4 e5 2.Nf3 Sc6 3.Bb5\n 1-0\n", "2: Fault: 2...Sc6 is not a move"),
        ("a.prn", "White: A\n1.e4 e5\n 1-0\n2.Nf3 Nc6\n", "4: Fault: these moves follow the end"),
        ("a.book", "3\n52 36 END\n", "1: Fault: the book counts 3 lines but has 1"),
        ("a.book", "1\n52 36 12 28\n", "2: Fault: this line of play has no END"),
        ("a.book", "1\n52 36 12 END\n", "2: Fault: 1... \"12\" has no second square"),
        ("a.book", "1\n52 64 END\n", "2: Fault: 1. \"52 64\" is not two squares"),
        ("a.book", "1\n52 28 END\n", "2: Fault: 1. \"52 28\" is illegal"),
        ("a.position", "WHITE 3\nWK 60 BK 4\nTRUE", "3: Fault: \"TRUE\" stands where piece 3 of 3"),
        ("a.position", "WHITE 2\nWK 60 BK 60", "2: Fault: \"60\" stands where an empty square"),
        (
            "a.fen",
            "4k3/8/8/8/8/8/8/4K3 w\n4k3/8/8 w\n",
            "2: Fault: \"4k3/8/8 w\" has an invalid board",
        ),
    ];
    for (name, text, fault) in cases {
        let told = said(&read(name, text));
        assert!(told.starts_with(fault), "{text}: {told}");
    }
}

#[test]
fn prn_fields_become_tags() {
    let text = b"Keycode: SI 1.2\nSource: M\nWhite: M\x9bller,Ib  Title: FM  Elo: 2310\nBlack: \x9drum,Bo Elo: 2200\n\
        Place: New Town  Round: 6  Year: 1937\n1.e4 d5 2.ed5 Dd5\n     1/2\nInfo: White: short of time\nAnnotator: Ib\n";
    let expected = r#"[Event "?"]
[Site "New Town"]
[Date "1937.??.??"]
[Round "6"]
[White "Møller, Ib"]
[Black "Ørum, Bo"]
[Result "1/2-1/2"]
[NIC "SI 1.2"]
[Source "M"]
[WhiteTitle "FM"]
[WhiteElo "2310"]
[BlackElo "2200"]
[Annotator "Ib"]

1. e4 d5 2. exd5 Qxd5 {White: short of time} 1/2-1/2

"#;
    assert_eq!(to_pgn(&clean("a.prn", text)[0]), expected);
    assert_eq!(clean("a.prn", "White: M¢ller,¥\n1.e4 1-0")[0].tag("White"), Some("Møller, Ø"));
}

#[test]
fn a_javachess_position_follows_the_program() {
    let text = "WHITE / to move\n8 WK 60 WR 63 WR 56 BK 4 BR 7 BR 0 WP 28 BP 27\nTRUE FALSE FALSE TRUE 524288";
    let fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 1";
    assert_eq!(read_position(text).unwrap().fen(), fen);
    assert_eq!(read_position(&format!("  {fen}\n")).unwrap().fen(), fen);
    assert!(read_position("e4").is_err());
}

#[test]
fn a_book_castles_by_the_king_and_promotes_to_a_queen() {
    let book = "/ a comment\n1 52 36 11 27 36 27 10 18 / END\n27 18 06 21 18 09 12 20 09 00 05 12 62 45 04 06 END";
    let moves = "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q Be7 6. Nf3 O-O *";
    assert_eq!(movetext(&clean("a", book)[0]), moves);
}
