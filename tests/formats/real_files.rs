//! What databases, arbiters and typists put into files, beyond the standard.

use std::path::Path;

use cchess::internals::formats::{ExportRefusal, Format, Problem, export, read_game, to_pgn};

use crate::{clean, movetext, read, read_repaired, said, written};

const ENDGAME: &str = "8/8/4k3/8/8/8/3PK3/8 w - - 0 1";

#[test]
fn the_main_line_may_pass() {
    for pass in ["--", "Z0", "0000", "@@@@", "––", "null"] {
        let record = clean("a.pgn", format!("1. d4 {pass} 2. e4 e6 3. {pass}! Ke7 *")).remove(0);
        assert_eq!(movetext(&record), "1. d4 -- 2. e4 e6 3. -- $1 Ke7 *");
        assert_eq!(
            record.final_position().fen(),
            "rnbq1bnr/ppppkppp/4p3/8/3PP3/8/PPP2PPP/RNBQKBNR w KQ - 2 4"
        );
        assert_eq!(crate::fens(&record).len(), 6);
    }
    assert_eq!(read("a.pgn", "1. e4 -- 2. Bf3 e5 3. Nxe5 *")[0].faults[0].repair(), Some("2.Nf3"));
}

#[test]
fn a_game_with_a_pass_is_never_cut_short_in_silence() {
    let game = "1. d4 -- 2. e4 *";
    for format in [Format::Chx, Format::Sav, Format::Book] {
        let exported = export(&read("a.pgn", game)[0], format, Default::default());
        assert_eq!(exported.unwrap().unwrap_err(), ExportRefusal::Pass);
    }
    let refusal = read_game(Path::new("a.pgn"), game.as_bytes()).unwrap_err();
    assert_eq!(refusal.problem, Problem::PassNotPlayed);
}

#[test]
fn a_guessed_character_set_is_named() {
    let names: [(&[u8], &str); 4] = [
        (b"\xc8\xe2\xe0\xed\xee\xe2\xe0", "windows-1252"),
        (b"Dvo\xf8\xe1k", "windows-1252"),
        (b"H\x81bner", "cp865"),
        (b"Gon\x87alves, Jo\xc6o", "cp850"),
    ];
    for (name, set) in names {
        let game = read("a.pgn", [b"[White \"", name, "\"]\n{½} 1. e4 *".as_bytes()].concat());
        let note = game[0].assumed_encoding.as_ref().unwrap().to_string();
        assert!(
            note.contains(&format!("{set} was assumed")) && note.contains("--encoding"),
            "{note}"
        );
    }
    assert_eq!(read("a.pgn", "[White \"Иванова\"] 1. e4 *")[0].assumed_encoding, None);
}

#[test]
fn tags_may_lack_their_quotes() {
    let game = "[Club Spring Open]\n[white Ann Lee] [Black 'Bob']\n\n1. d4 d5\n";
    for name in ["a.pgn", "unnamed"] {
        let games = clean(name, game.repeat(2));
        assert_eq!(games.len(), 2);
        for record in games {
            let tags = ["Club", "White", "Black"].map(|tag| record.tag(tag).unwrap());
            assert_eq!(tags, ["Spring Open", "Ann Lee", "Bob"]);
        }
    }
    assert_eq!(clean("a.pgn", "[Games of 1991]\n\n1. e4 *")[0].tags, []);
}

#[test]
fn a_set_up_is_found_however_it_is_written() {
    let headers = [
        format!("[FEN {ENDGAME}]\n[SetUp \"1\"]"),
        format!("[FEN {ENDGAME}]"),
        format!("[FEN '{ENDGAME}']"),
        format!("[FEN \"{ENDGAME};\"]"),
        format!("[FEN \"{ENDGAME}.\"]"),
        format!("[FEN \"{ENDGAME} ;\"]"),
        format!("FEN: {ENDGAME}"),
        ENDGAME.to_owned(),
    ];
    for header in headers {
        let record = clean("a.pgn", format!("{header}\n\n1. Kd3 *")).remove(0);
        assert_eq!((&*record.start.fen(), &*movetext(&record)), (ENDGAME, "1. Kd3 *"), "{header}");
    }
    let games = read("a.pgn", format!("[FEN \"{ENDGAME} bm Kd3;\"]\n1. Kd3 *"));
    assert!(said(&games).starts_with("1: Note: \"bm Kd3;\" follows the FEN"));
    assert_eq!(movetext(games[0].record.as_ref().unwrap()), "{bm Kd3;} 1. Kd3 *");
}

#[test]
fn nothing_is_repaired_while_a_set_up_is_unread() {
    let headers = [
        format!("[FEN \"{ENDGAME}]"),
        format!("[FEN {ENDGAME}"),
        format!("[Position \"{ENDGAME}\"]"),
        format!("{{{ENDGAME}}}"),
        "[FEN \"8/8/4k3 w\"]".to_owned(),
        "[SetUp \"1\"]".to_owned(),
    ];
    for header in headers {
        let game = read_repaired("a.pgn", &format!("{header}\n\n1. Kd3 *"));
        assert!(!game.is_sound() && game.faults.iter().all(|it| it.repair().is_none()), "{header}");
        assert_eq!(game.record.unwrap().legal_moves().count(), 0, "{header}");
    }
}

#[test]
fn epd_gives_its_counters_as_operations() {
    let record =
        clean("a.epd", "8/8/4k3/8/8/8/3PK3/8 w - - hmvc 7; id \"a;b\"; fmvn 42;").remove(0);
    assert_eq!(record.start.fen(), "8/8/4k3/8/8/8/3PK3/8 w - - 7 42");
    assert_eq!(movetext(&record), "{id \"a;b\";} *");
}

#[test]
fn a_forfeit_keeps_its_score() {
    for score in ["0-0", "+/-", "-/+", "--+", "0F-1F", "½-0"] {
        for game in
            [format!("[Result \"{score}\"]\n\n{score}\n"), format!("[White \"A\"]\n{score}")]
        {
            let record = clean("a.pgn", game).remove(0);
            assert_eq!((record.score(), &*movetext(&record)), (score, "*"));
            assert!(to_pgn(&record).contains(&format!("[Result \"{score}\"]")));
            for format in [Format::Pgn, Format::Chx, Format::Sav] {
                let name = format!("a.{format}");
                assert_eq!(clean(&name, written(&record, format))[0].score(), score);
            }
        }
    }
    let moves = "[Result \"0-0\"] 1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. 0-0";
    assert!(
        movetext(&clean("a.pgn", format!("{moves} 0-0 {{left}}"))[0]).ends_with("O-O {left} *")
    );
    assert!(movetext(&clean("a.pgn", format!("{moves} 0-0 *"))[0]).ends_with("O-O O-O *"));
}

#[test]
fn signs_of_novelty_and_of_the_informant_become_glyphs() {
    for (signs, glyphs) in [
        (" N", "$146"),
        (" TN", "$146"),
        ("N", "$146"),
        ("!N", "$1 $146"),
        ("!? N ±", "$5 $146 $16"),
        (" ↑", "$36"),
        (" =/∞", "$44"),
    ] {
        let record = clean("a.pgn", format!("1. d4 d5 2. c4{signs} e6 3. Nc3 *")).remove(0);
        assert_eq!(movetext(&record), format!("1. d4 d5 2. c4 {glyphs} e6 3. Nc3 *"));
    }
    assert!(said(&read("a.pgn", "1. e4 e5 2. N f3 *")).starts_with("1: Fault: 2.N is not a move"));
}

#[test]
fn a_file_to_play_from_is_refused_at_its_second_game() {
    let many = "1. e4 *\n".repeat(2 << 20);
    let refusal = read_game(Path::new("a.pgn"), many.as_bytes()).unwrap_err();
    assert_eq!((refusal.line, refusal.problem), (2, Problem::SecondGame));
    let one = read_game(Path::new("a.pgn"), b"1. e4 *\nSent by post\n").unwrap();
    assert_eq!(one.plies().len(), 1);
}
