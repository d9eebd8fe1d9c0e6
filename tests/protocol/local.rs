//! Games on one machine.

use cchess::internals::{
    chess::{ByColor, Color, Game},
    play::{Action, Phase, QuestionKind, Refusal, Seat},
};

use crate::rig::{End, mv};

fn local(black: Seat, moves: &str) -> End {
    let mut end = End::in_room();
    let seats = ByColor { white: Seat::Person, black };
    let names = ByColor { white: "Ann".to_owned(), black: "Max".to_owned() };
    end.with(|table, now| {
        table.start_local(now, Game::default(), seats, names, "1+1".parse().ok())
    })
    .unwrap();
    for text in moves.split(' ') {
        end.pass(3.0);
        end.with(|table, now| table.act(now, table.to_move().unwrap().0, mv(text))).unwrap();
    }
    end
}

#[test]
fn two_people_share_the_board_and_the_clock_and_send_nothing() {
    let mut end = local(Seat::Person, "e2e4 e7e5 g1f3");
    assert_eq!((end.table.phase(), end.time_left(Color::White)), (Phase::OurTurn, 59.0));
    assert_eq!(end.try_act(mv("d2d4")), Err(Refusal::NotYourTurn));
    end.with(|table, now| table.act(now, Color::Black, Action::OfferDraw)).unwrap();
    assert_eq!(end.table.question().unwrap().color, Color::White);
    end.answer(QuestionKind::Draw, false);
    end.pass(61.0);
    assert_eq!(end.result(), "White wins on time");
    end.assert_sent(&[]);
}

#[test]
fn against_an_engine_a_mate_can_be_taken_back_and_a_rematch_swaps_the_seats() {
    let mut end = local(Seat::Engine, "f2f3 e7e5 g2g4 d8h4");
    assert_eq!(end.table.phase(), Phase::Over);
    end.act(Action::Takeback(2));
    end.act(Action::OfferDraw);
    assert_eq!(end.table.question().unwrap().seat, Seat::Engine);
    end.answer(QuestionKind::Draw, true);
    end.act(Action::Rematch);
    assert_eq!(
        (end.table.to_move(), end.table.phase()),
        (Some((Color::White, Seat::Engine)), Phase::TheirTurn)
    );
    assert_eq!((end.table.color(), end.unfinished().opponent_name()), (Color::Black, "Max"));
}

#[test]
fn adjourning_stops_the_clock_and_lets_the_board_be_changed() {
    let mut end = local(Seat::Engine, "e2e4 e7e5");
    assert_eq!(end.with(|table, now| table.set_board(now, Game::default())), Err(Refusal::InGame));
    end.act(Action::Adjourn);
    end.with(|table, now| table.set_board(now, Game::default())).unwrap();
    end.pass(600.0);
    let game = end.unfinished();
    end.with(|table, now| table.resume(now, game)).unwrap();
    end.pass(1.0);
    assert_eq!((end.moves().as_str(), end.time_left(Color::White)), ("e2e4 e7e5", 60.0));
}
