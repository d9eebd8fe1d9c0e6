//! These tests check the search's shortcuts against the slow and plain way, over random games.

use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position as _, Setup, Square};

use super::{
    correction::CorrectionHistory,
    exchange::{is_quiet, wins_at_least},
    history::{History, MoveContext},
    node::{Node, key_of},
    picker::{MovePicker, list_forcing},
    transposition::ShortMove,
};
use crate::{
    chess::Position,
    engine::eval::{self, Evaluator, Pair},
};

fn random_nodes() -> impl Iterator<Item = Node> {
    (0..300).flat_map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let next = move |node: &Node| Some(node.after(random.choice(node.chess.legal_moves())?));
        std::iter::successors(Some(Node::new(Chess::default())), next).take(200)
    })
}

#[test]
fn keys_stay_true_through_moves_and_null_moves() {
    for node in random_nodes() {
        for node in node.after_null_move().into_iter().chain([node]) {
            assert_eq!(node.key, key_of(&node.chess));
        }
    }
}

#[test]
fn forcing_moves_are_exactly_the_legal_ones() {
    let mut list = Vec::new();
    for node in random_nodes() {
        let mut expected = node.chess.legal_moves();
        expected.retain(|mv| node.in_check || !is_quiet(*mv));
        list_forcing(&node, &mut list);
        assert_eq!(list.len(), expected.len());
        assert!(expected.iter().all(|mv| list.iter().any(|(listed, _)| listed == mv)));
    }
}

#[test]
fn the_picker_gives_each_legal_move_once() {
    let (history, mut list) = (History::new(), Vec::new());
    let mut random = fastrand::Rng::with_seed(0);
    let mut earlier = Chess::default().legal_moves();
    for node in random_nodes().step_by(3) {
        let legal = node.chess.legal_moves();
        let hints: Vec<_> = legal.iter().chain(&earlier).map(|mv| ShortMove::new(*mv)).collect();
        let mut hint = || random.choice(&hints).copied().unwrap_or_default();
        let context = MoveContext { side: node.chess.turn(), ..MoveContext::default() };
        let mut picker = MovePicker::new(hint(), hint(), context);
        let given: Vec<_> =
            std::iter::from_fn(|| picker.next(&node, &history, &mut list)).collect();
        assert!(given.len() == legal.len() && legal.iter().all(|mv| given.contains(mv)));
        earlier = legal;
    }
}

#[test]
fn a_move_from_another_position_is_found_only_where_it_is_legal() {
    let mut earlier = Chess::default().legal_moves();
    for Node { chess, .. } in random_nodes().step_by(3) {
        let legal = chess.legal_moves();
        for short in legal.iter().chain(&earlier).map(|mv| ShortMove::new(*mv)) {
            let same = |mv: &Move| ShortMove::new(*mv) == short && !mv.is_castle();
            assert_eq!(short.find(&chess), legal.iter().copied().find(same));
        }
        earlier = legal;
    }
}

#[test]
fn the_evaluation_favours_neither_colour() {
    let mut evaluator = Evaluator::new();
    for Node { chess, .. } in random_nodes() {
        let mirrored = Setup::into_mirrored(chess.to_setup(EnPassantMode::Legal));
        let mirrored: Chess = mirrored.position(CastlingMode::Standard).unwrap();
        assert_eq!(evaluator.evaluate(&chess), evaluator.evaluate(&mirrored));
    }
}

#[test]
fn the_tuner_is_shown_the_terms_that_the_search_sums() {
    let mut evaluator = Evaluator::new();
    for Node { chess, .. } in random_nodes() {
        let mut sum = Pair::default();
        eval::count_terms(&chess, &mut sum);
        let [middlegame, endgame] = eval::blend(chess.board(), sum);
        let blended = (sum.middlegame() * middlegame + sum.endgame() * endgame) / eval::WHOLE;
        let for_white = eval::against_lone_king(chess.board()).unwrap_or(blended);
        assert_eq!(evaluator.evaluate(&chess), for_white * chess.turn().fold_wb(1, -1));
    }
}

#[test]
fn a_steady_error_of_the_evaluation_is_learnt_for_that_side_alone() {
    let (mut corrections, node) = (CorrectionHistory::new(), Node::new(Chess::default()));
    for _ in 0..100 {
        corrections.learn(&node, 80 - corrections.correct(&node, 20), 6);
    }
    assert!((70..=80).contains(&corrections.correct(&node, 20)));
    assert_eq!(corrections.correct(&node.after_null_move().unwrap(), 20), 20);
}

#[test]
fn exchanges_are_counted_exactly() {
    for (fen, from, value) in [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", Square::D1, 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", Square::D1, -420),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", Square::D2, 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3QK3 w - - 0 1", Square::D2, -420),
        ("8/8/4k3/3n4/8/2N5/8/4K3 w - - 0 1", Square::C3, 0),
        // The king may not take back a piece that is guarded.
        ("8/8/4k3/3n4/8/2N5/8/3RK3 w - - 0 1", Square::C3, 325),
    ] {
        let position = Position::from_fen(fen).unwrap();
        let mv = position.legal_move(crate::chess::Move::new(from, Square::D5)).unwrap();
        let wins = |threshold| wins_at_least(position.rules().unwrap(), mv, threshold);
        assert!(wins(value) && !wins(value + 1), "{fen}");
    }
}
