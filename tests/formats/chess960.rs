//! Games of Chess960 are read, checked and written, but not played.

use std::path::Path;

use cchess::internals::formats::{
    ExportRefusal, Format, Problem, export, read_game, read_position, to_pgn,
};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, fen::Fen, san::SanPlus};

use crate::{clean, movetext, read, said, written};

const START: &str = "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w";
const CASTLED: &str = "2kr2r1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 w - - 2 2";

#[test]
fn the_variant_is_known_by_its_tag_or_by_its_rights() {
    let games = [
        ("[Variant \"Chess960\"]", "KQkq"),
        ("[Variant \"chess 960\"]", "GBgb"),
        ("[Variant \"Fischerandom\"]", "KQkq"),
        ("[Variant \"wild/fr\"]", "KQkq"),
        ("[Variant \"From Position\"]", "GBgb"),
        ("", "GBgb"),
    ];
    for (tag, rights) in games {
        let fen = format!("[FEN \"{START} {rights} - 0 1\"]");
        let record = clean("a.pgn", format!("{tag}{fen}\n1. O-O O-O-O *")).remove(0);
        assert_eq!(record.final_position().fen(), CASTLED);
        let pgn = to_pgn(&record);
        assert!(
            pgn.contains(&format!("[Variant \"Chess960\"]\n[SetUp \"1\"]\n{fen}\n\n")),
            "{pgn}"
        );
        assert_eq!(to_pgn(&clean("a.pgn", &pgn)[0]), pgn);
    }
}

#[test]
fn kqkq_without_a_tag_means_chess960_only_where_the_board_bears_it_out() {
    let games = read("a.pgn", format!("[FEN \"{START} KQkq - 0 1\"]\n1. O-O O-O-O *"));
    assert!(said(&games).starts_with("1: Note: only Chess960 allows"));
    assert_eq!(games[0].record.as_ref().unwrap().final_position().fen(), CASTLED);

    let games = read("a.fen", "r3k2r/8/8/8/8/8/8/R2K3R w KQkq - 0 1");
    assert!(said(&games).contains("a right to castle was dropped"));
    assert_eq!(games[0].record.as_ref().unwrap().start.fen(), "r3k2r/8/8/8/8/8/8/R2K3R w kq - 0 1");
}

#[test]
fn a_position_keeps_its_rights_through_a_fen_file() {
    for moves in ["", "1. Kd1", "1. Rc1 Rf8"] {
        let game = format!("[Variant \"Chess960\"][FEN \"{START} KQkq - 0 1\"]\n{moves} *");
        let record = clean("a.pgn", game).remove(0);
        let back = read("a.fen", written(&record, Format::Fen)).remove(0).record.unwrap();
        assert_eq!(back.start, record.final_position(), "{moves}");
    }
}

#[test]
fn illegal_castling_is_a_fault() {
    let game = "[FEN \"rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w CAca - 0 1\"]\n1. O-O *";
    assert!(said(&read("a.pgn", game)).starts_with("2: Fault: 1.O-O is illegal"));
}

#[test]
fn random_games_reach_the_positions_that_shakmaty_reaches() {
    let mut dice = fastrand::Rng::with_seed(960);
    let mut castlings = 0;
    for _ in 0..200 {
        let mut files: Vec<usize> = (0..8).collect();
        dice.shuffle(&mut files);
        files[..3].sort_unstable();
        let mut rank = ['1'; 8];
        for (file, piece) in files.into_iter().zip("rkrn".chars()) {
            rank[file] = piece;
        }
        let rank: String = rank.into_iter().collect();
        let fen = format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", rank.to_uppercase());
        let mut chess: Chess =
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap();
        let (mut names, mut fens) = (Vec::new(), Vec::new());
        for _ in 0..30 {
            let moves = chess.legal_moves();
            let castling = moves.iter().copied().find(|mv| mv.is_castle() && dice.bool());
            let Some(mv) = castling.or(dice.choice(moves)) else { break };
            castlings += usize::from(mv.is_castle());
            names.push(SanPlus::from_move_and_play_unchecked(&mut chess, mv).to_string());
            fens.push(Fen::from_position(&chess, EnPassantMode::Legal).to_string());
        }
        let game = format!("[Variant \"Chess960\"][FEN \"{fen}\"]\n{} *", names.join(" "));
        let record = clean("a.pgn", &game).remove(0);
        assert_eq!(crate::fens(&record), fens, "{game}");
        assert_eq!(movetext(&clean("a.pgn", to_pgn(&record))[0]), movetext(&record));
    }
    assert!(castlings > 100, "{castlings}");
}

#[test]
fn it_is_neither_played_nor_put_into_a_format_that_cannot_hold_it() {
    let fen = format!("{START} GBgb - 0 1");
    let game = format!("[FEN \"{fen}\"]\n1. O-O *");
    for format in [Format::Chx, Format::Sav, Format::Book] {
        let exported = export(&read("a.pgn", &game)[0], format, Default::default());
        assert_eq!(exported.unwrap().unwrap_err(), ExportRefusal::Chess960);
    }
    let refusal = read_game(Path::new("a.pgn"), game.as_bytes()).unwrap_err();
    assert_eq!(refusal.problem, Problem::Chess960NotPlayed);
    assert_eq!(read_position(&fen).unwrap().fen(), format!("{START} - - 0 1"));
}
