//! Piece letters in other languages.

use crate::{clean, movetext, read, said};

const ENGLISH: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 Qe7 4. Rg1 Kd8 *";

#[test]
fn each_language_is_told_by_its_letters() {
    for letters in
        ["SLTDK", "PLTDK", "CFTDR", "CATDR", "CBTDR", "SGWHK", "JSVDK", "HFBVK", "RLTDK", "CNTDR"]
    {
        let translate = |c| "NBRQK".find(c).map_or(c, |at| char::from(letters.as_bytes()[at]));
        let text: String = ENGLISH.chars().map(translate).collect();
        assert_eq!(movetext(&clean("a.pgn", &text)[0]), ENGLISH, "{text}");
    }
}

#[test]
fn a_dutch_knight_is_no_pawn() {
    for (text, moves) in [
        ("1. Pf3 Pc6 *", "1. Nf3 Nc6 *"),
        ("1. e4 e5 2. Pf3 Pc6 3. Lb5 *", "1. e4 e5 2. Nf3 Nc6 3. Bb5 *"),
    ] {
        let games = read("a.pgn", text);
        assert_eq!(movetext(games[0].record.as_ref().unwrap()), moves);
        assert!(said(&games).starts_with("1: Note: the piece letters are read as Dutch"), "{text}");
    }
    assert_eq!(movetext(&clean("a.pgn", "1. Pe4 Pe5 2. Nf3 *")[0]), "1. e4 e5 2. Nf3 *");
}

#[test]
fn a_misprint_does_not_change_the_language() {
    assert!(said(&read("a.pgn", "1. e4 e5 2. Re2 *")).starts_with("1: Fault: 2.Re2 is illegal"));
    let french = read("a.pgn", "1. e4 e5 2. Ff3 Cc6 3. Cxe5 *");
    assert_eq!(french[0].faults[0].repair(), Some("2.Nf3"));
}
