use cchess::internals::{
    chess::{ByColor, Color, Game, Position},
    formats::{
        GameResult,
        sav::{SavError, SavedGame, UNPLACED_MOVES},
    },
};

const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.sav");

fn saved(start: Position, moves: &str) -> SavedGame {
    let game = Game::from_moves(start, moves.split(' ').map(|mv| mv.parse().unwrap()));
    SavedGame::new(game.unwrap(), Color::Black, jiff::civil::datetime(1987, 12, 1, 9, 5, 7, 0))
}

/// A set-up, an under-promotion and an illegal move.
fn unusual() -> SavedGame {
    let start = Position::from_fen("4k3/P7/8/8/8/8/8/4K2R w K - 3 40").unwrap();
    SavedGame {
        names: ByColor { white: "Søren \"S\"".into(), black: "BOB".into() },
        result: GameResult::Draw,
        fields: [("note".into(), "two\nlines".into())].into(),
        ..saved(start, "a7a8n e8e5 e1g1")
    }
}

fn without_trailer(saved: &SavedGame) -> Vec<u8> {
    let mut bytes = saved.write();
    bytes[28] = 0;
    bytes.truncate(206 + 2 * saved.game.plies().len());
    bytes
}

#[test]
fn version_1_opens_and_is_still_written() {
    assert_eq!(SavedGame::read(VERSION_1), Ok(unusual()));
    assert_eq!(unusual().write(), VERSION_1);
}

#[test]
fn the_layout_is_the_manuals() {
    let bytes = saved(Position::default(), "e2e4").write();
    assert_eq!(&bytes[..29], b"CCHESS\x01\x0112/01/198709:05:07\x01\x01\x01");
    assert_eq!(bytes[76..86], [3, 1, 5, 1, 4, 1, 2, 1, 1, 1]);
    assert_eq!(bytes[76 + 2 * 36..][..2], [6, 0]);
    assert_eq!(bytes[204..208], [2, 0, 52, 36]);
}

#[test]
fn every_cut_and_every_damaged_byte_is_noticed() {
    for at in 0..VERSION_1.len() {
        assert_eq!(SavedGame::read(&VERSION_1[..at]), Err(SavError::Cut), "cut at {at}");
        let mut damaged = VERSION_1.to_vec();
        damaged[at] ^= 0x10;
        assert!(SavedGame::read(&damaged).is_err(), "damage at {at}");
    }
}

#[test]
fn later_versions_are_named() {
    for version_at in [7, 216] {
        let mut later = VERSION_1.to_vec();
        later[version_at] = 2;
        assert_eq!(SavedGame::read(&later), Err(SavError::LaterVersion));
    }
}

#[test]
fn a_file_without_a_trailer_opens() {
    let plain = saved(Position::default(), "e2e4 e7e5 g1f3");
    assert_eq!(SavedGame::read(&without_trailer(&plain)), Ok(plain));

    let set_up = SavedGame::read(&without_trailer(&unusual())).unwrap();
    assert_eq!(set_up.game.position().board(), unusual().game.position().board());
    assert_eq!(set_up.fields[UNPLACED_MOVES], "a7a8 e8e5 e1g1");
}

#[test]
fn illegal_moves_reach_pgn_in_a_comment() {
    let pgn = crate::to_pgn(&unusual().to_record());
    assert!(
        pgn.contains("[Date \"1987.12.01\"]\n[Round \"?\"]\n[White \"Søren \\\"S\\\"\"]"),
        "{pgn}"
    );
    assert!(pgn.ends_with("40. a8=N {Illegal from here: 40...Ke8-e5 41.O-O} 1/2-1/2\n\n"), "{pgn}");
}
