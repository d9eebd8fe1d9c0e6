//! Who is told what.

use cchess::internals::{
    chess::{Color, Ending, Outcome, Role, Square},
    kriegspiel::{Act, ActError, RefereedGame, Rules, Viewer},
};

use crate::{play, played};

fn heard(record: &RefereedGame, side: Color) -> Vec<String> {
    record.view(side).calls.iter().map(ToString::to_string).collect()
}

#[test]
fn wild16_keeps_failed_tries_private_and_counts_pawn_tries() {
    let record = played(Rules::Wild16, "e2e4 d7d5 e4f5 e4d5");
    let black = ["White moved.", "Black played d7-d5. 1 pawn try for White."];
    let capture = "White moved. Pawn captured on d5.";
    assert_eq!(heard(&record, Color::Black), [&black[..], &[capture]].concat());
    assert_eq!(heard(&record, Color::White)[2], "White tried e4-f5: No.");
}

#[test]
fn berkeley_tells_both_of_a_failed_try_unless_it_was_plainly_impossible() {
    let record = played(Rules::Berkeley, "e2e4 d7d5 a1a5 any e4f5 e4d5");
    let told =
        ["White asked \"Any?\": Yes.", "White tried a move: No.", "White moved. Capture on d5."];
    assert_eq!(heard(&record, Color::Black)[2..], told);
    assert_eq!(heard(&record, Color::White)[2], "White tried a1-a5: No, the way is blocked.");
}

#[test]
fn a_view_has_no_enemy_pieces_rights_or_move_clock() {
    let record = played(Rules::Wild16, "e2e4 a7a6 e4e5 d7d5");
    let fen = record.view(Color::White).position.fen();
    assert_eq!(fen, "8/8/8/4P3/8/8/PPPP1PPP/RNBQKBNR w KQ - 0 3");
}

#[test]
fn an_enemy_piece_is_refused_as_an_empty_square_is() {
    let mut record = played(Rules::Berkeley, "e2e4");
    for (act, from) in [("e4e5", Square::E4), ("d4d5", Square::D4)] {
        assert_eq!(record.act(act.parse().unwrap()), Err(ActError::NoPiece(from)));
    }
}

#[test]
fn guesses_are_private_block_nothing_and_give_way_to_own_pieces() {
    let mut record = RefereedGame::new(Rules::Wild16);
    for square in [Square::E3, Square::E4] {
        record.guess(Color::White, square, Some(Role::Queen)).unwrap();
    }
    let on_own = record.guess(Color::White, Square::E2, Some(Role::Pawn));
    assert_eq!(on_own, Err(ActError::Occupied(Square::E2)));
    play(&mut record, "e2e4");
    assert_eq!(record.view(Color::White).guesses.to_string(), "8/8/8/8/8/4q3/8/8");
    assert_eq!(record.view(Color::Black), played(Rules::Wild16, "e2e4").view(Color::Black));
}

#[test]
fn a_draw_offer_goes_with_the_move_and_stands_for_one_turn() {
    let accept = |acts| played(Rules::Wild16, acts).act(Act::AcceptDraw);
    assert_eq!(accept("offer e2e4"), Ok(()));
    assert_eq!(accept("offer e2e4 decline offer e7e5"), Ok(()));
    for lapsed in ["offer", "offer e2e4 decline", "offer e2e4 e7e5", "offer e2e4 e7e5 d2d4"] {
        assert_eq!(accept(lapsed), Err(ActError::NoOffer), "{lapsed}");
    }
}

#[test]
fn nothing_is_revealed_before_the_end_and_everything_after() {
    let mut record = played(Rules::Wild16, "e2e4 e7e5 e4e5 e4d5 g1f3");
    assert!(record.review(Viewer::Referee, 0).is_none());
    assert!(record.finished_game().is_none() && record.comment(2).is_none());

    play(&mut record, "resign");
    assert_eq!(record.outcome(), Some(Outcome::win(Color::White, Ending::Resignation)));
    assert_eq!(record.act(Act::OfferDraw), Err(ActError::GameOver));
    assert_eq!(record.comment(2).unwrap(), "Failed tries: e4-e5, e4-d5.");
    assert_eq!(record.review(Viewer::Referee, 3).unwrap().moves().count(), 3);
    let then = played(Rules::Wild16, "e2e4 e7e5").view(Color::Black);
    assert_eq!(record.review(Viewer::Player(Color::Black), 2), Some(then));
}
