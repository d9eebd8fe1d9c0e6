//! The FIDE Laws on draws and resignation, on one machine and over the line.

use cchess::internals::{
    chess::{ByColor, Color, Game, Position},
    conference::{LineKind, Peer},
    play::{Action, Phase, QuestionKind, Refusal, Seat, Setup},
};

use crate::rig::{End, Pair, mv};

const THERE_AND_BACK: &str = "g1f3 g8f6 f3g1 f6g8";
/// After these, f6g8 makes the start position for the third time.
const BEFORE_THREEFOLD: &str = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1";

fn game(fen: &str) -> Game {
    Game::new(Position::from_fen(fen).unwrap())
}

fn rook_ending(quiet_plies: u32) -> Game {
    game(&format!("7k/8/6K1/8/8/8/8/R7 w - - {quiet_plies} 90"))
}

fn claim_with(text: &str) -> Action {
    Action::ClaimDrawWith(text.parse().unwrap())
}

/// The results of these actions by the sides in turn: on one machine, and at each end of a cable.
#[track_caller]
fn assert_result(game: Game, actions: &[Action], result: &str) {
    let mut end = End::in_room();
    let seats = ByColor::new_with(|_| Seat::Person);
    end.with(|table, now| table.start_local(now, game.clone(), seats, ByColor::default(), None))
        .unwrap();
    let mut pair = Pair::playing(LineKind::Direct, Setup { game, ..Setup::default() });
    for action in actions {
        let turn = end.table.game().position().turn();
        end.with(|table, now| table.act(now, turn, *action)).unwrap();
        turn.fold_wb(&mut pair.ann, &mut pair.bob).act(*action);
        pair.settle();
    }
    assert_eq!(end.result(), result);
    pair.assert_agree(&end.moves(), result);
}

fn moves(text: &str) -> Vec<Action> {
    text.split_whitespace().map(mv).collect()
}

#[test]
fn a_draw_is_claimed_with_the_move_that_allows_it() {
    for claim in [vec![claim_with("f6g8")], vec![Action::OfferDraw, mv("f6g8")]] {
        let actions = [moves(BEFORE_THREEFOLD), claim].concat();
        assert_result(Game::default(), &actions, "Draw by repetition");
    }
    assert_result(rook_ending(99), &[claim_with("a1a2")], "Draw by the fifty-move rule");
    assert_result(rook_ending(99), &[claim_with("a1a8")], "White wins by checkmate");
    assert_result(rook_ending(99), &[mv("a1a2")], "");
}

#[test]
fn a_wrong_claim_makes_no_move() {
    let mut pair = Pair::on_cable(BEFORE_THREEFOLD);
    assert_eq!(pair.bob.try_act(claim_with("f6e4")), Err(Refusal::NoClaim));
    pair.assert_agree(BEFORE_THREEFOLD, "");
}

#[test]
fn a_claim_stands_although_its_offer_is_declined_before_the_move_arrives() {
    let mut pair = Pair::on_cable(BEFORE_THREEFOLD);
    pair.bob.act(claim_with("f6g8"));
    pair.pass_through(0.0, |line| (!line.contains("MOVE")).then(|| line.to_owned()));
    pair.ann.answer(QuestionKind::Draw, false);
    pair.pass(5.0);
    pair.assert_agree(&format!("{BEFORE_THREEFOLD} f6g8"), "Draw by repetition");
}

#[test]
fn a_fivefold_repetition_and_seventy_five_moves_need_no_claim() {
    let fivefold = moves(THERE_AND_BACK).repeat(4);
    assert_result(Game::default(), &fivefold[..15], "");
    assert_result(Game::default(), &fivefold, "Draw by fivefold repetition");
    let new_route = [&fivefold[..12], &moves("b1c3 b8c6 c3b1 c6b8")].concat();
    assert_result(Game::default(), &new_route, "Draw by fivefold repetition");
    assert_result(rook_ending(148), &[mv("a1a2")], "");
    assert_result(rook_ending(149), &[mv("a1a2")], "Draw by the 75-move rule");
    assert_result(rook_ending(149), &[mv("a1a8")], "White wins by checkmate");
}

#[test]
fn resigning_to_a_bare_king_is_a_draw() {
    assert_result(rook_ending(0), &[Action::Resign], "Draw by resignation");
    assert_result(rook_ending(0), &[mv("a1a2"), Action::Resign], "White wins by resignation");
}

#[test]
fn a_resignation_that_crosses_a_takeback_is_judged_on_the_same_board() {
    let setup = Setup { game: game("7k/8/6K1/8/8/8/p7/R7 w - - 0 1"), ..Setup::default() };
    let mut pair = Pair::playing(LineKind::Direct, setup);
    pair.play("a1a2");
    pair.ann.act(Action::Takeback(1));
    pair.settle();
    pair.ann.act(Action::Resign);
    pair.bob.answer(QuestionKind::Takeback, true);
    pair.settle();
    pair.assert_agree("", "Black wins by resignation");
}

#[test]
fn a_draw_can_be_offered_just_after_moving() {
    let mut pair = Pair::on_cable("e2e4");
    pair.ann.act(Action::OfferDraw);
    pair.settle();
    pair.bob.answer(QuestionKind::Draw, true);
    pair.settle();
    pair.assert_agree("e2e4", "Draw by agreement");

    let mut ann = End::in_plain_game();
    ann.play("e2e4");
    ann.act(Action::OfferDraw);
    ann.assert_sent(&["CHESS: DRAW"]);
}

#[test]
fn offers_that_cross_are_a_draw() {
    let mut pair = Pair::on_cable("e2e4");
    pair.ann.act(Action::OfferDraw);
    pair.bob.act(Action::OfferDraw);
    pair.bob.act(mv("e7e5"));
    pair.settle();
    pair.assert_agree("e2e4 e7e5", "Draw by agreement");
}

#[test]
fn a_game_has_its_time_control_and_termination_as_tags() {
    let tags = |end: &End| {
        let tags = end.table.snapshot(end.now).unwrap().tags();
        tags.iter().map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>()
    };
    let setup = Setup { clock: "0.5+2".parse().ok(), ..Setup::default() };
    let mut pair = Pair::playing(LineKind::Direct, setup);
    pair.play("e2e4 e7e5");
    assert_eq!(tags(&pair.ann), ["TimeControl 30+2", "Termination unterminated"]);
    pair.pass(33.0);
    assert_eq!(tags(&pair.bob), ["TimeControl 30+2", "Termination time forfeit"]);
    for (action, termination) in [(Action::Resign, "normal"), (Action::Exit, "abandoned")] {
        let mut pair = Pair::on_cable("e2e4");
        pair.ann.act(action);
        assert_eq!(tags(&pair.ann), ["TimeControl -", &format!("Termination {termination}")]);
    }
}

/// The knights go out and back, and then both sides move a pawn.
fn long_game(plies: usize) -> Game {
    let moves = THERE_AND_BACK.split(' ').cycle().take(plies - 2).chain(["e2e4", "e7e5"]);
    Game::from_moves(Position::default(), moves.map(|mv| mv.parse().unwrap())).unwrap()
}

#[test]
fn a_game_too_long_to_send_is_refused_at_once_and_a_long_one_shows_progress() {
    let mut pair = Pair::new(LineKind::Direct);
    pair.ann.sent();
    let setup = Setup { game: long_game(20_002), ..Setup::default() };
    let started = pair.ann.with(|table, now| table.start(now, Peer::named("BOB"), setup));
    assert_eq!((started, pair.ann.sent()), (Err(Refusal::TooLong), vec![]));

    pair.ann.start("BOB", Setup { game: long_game(402), ..Setup::default() });
    pair.pass(5.0);
    pair.bob.assert_told("144 moves so far");
    pair.ann.assert_told("BOB is fetching");
    pair.bob.answer(QuestionKind::Game, true);
    pair.settle();
    assert_eq!((pair.bob.table.phase(), pair.bob.table.color()), (Phase::TheirTurn, Color::Black));
}
