//! The review's signs and lines, from scores that the test supplies.

use cchess::internals::app::core::library::{
    Eval, Study,
    review::{self, Assessment, Judgement},
};

use crate::{movetext, study};

fn add_review(study: &mut Study, opinions: &[(Eval, &str)]) {
    let nodes = review::positions(study.tree());
    assert_eq!(nodes.len(), opinions.len());
    let assess = |(node, (eval, line)): (_, &(Eval, &str))| Assessment {
        node,
        eval: *eval,
        best_line: line.split_whitespace().map(|mv| mv.parse().unwrap()).collect(),
    };
    study.add_review(&nodes.into_iter().zip(opinions).map(assess).collect::<Vec<_>>()).unwrap();
}

#[test]
fn a_move_is_judged_by_its_loss_in_winning_chances_and_not_in_pawns() {
    for (before, after, sign) in [
        (0, -50, ""),
        (0, -60, " $6"),
        (0, -115, " $2"),
        (0, -170, " $4"),
        (900, 730, ""),
        (-2000, -5000, ""),
    ] {
        let mut white = study("1. f3 *");
        add_review(
            &mut white,
            &[(Eval::Centipawns(before), "e2e4"), (Eval::Centipawns(after), "")],
        );
        assert!(movetext(&white).starts_with(&format!("1. f3{sign} {{")), "{}", movetext(&white));
        let mut black = study("[FEN \"4k3/p7/8/8/8/8/P7/4K3 b\"] a6 *");
        add_review(
            &mut black,
            &[(Eval::Centipawns(-before), "a7a5"), (Eval::Centipawns(-after), "")],
        );
        assert!(movetext(&black).starts_with(&format!("1... a6{sign} {{")), "{}", movetext(&black));
    }
}

#[test]
fn the_games_own_notes_stay_and_a_second_review_adds_nothing() {
    let mut study = study("1. f3 {Odd [%eval 9.99]} (1. d4) e5 2. g4 $5 Qh4# 0-1");
    let mut opinions = [
        (Eval::Centipawns(20), "d2d4 d7d5"),
        (Eval::Centipawns(-60), "e7e5"),
        (Eval::Centipawns(-5), "b1c3 b8c6"),
        (Eval::MateIn(-1), "d8h4"),
        (Eval::MateIn(0), ""),
    ];
    for _ in 0..2 {
        add_review(&mut study, &opinions);
        assert_eq!(
            movetext(&study),
            "1. f3 $6 {Odd [%eval -0.60]} (1. d4) 1... e5 {[%eval -0.05]} \
             2. g4 $4 $5 {[%eval #-1]} (2. Nc3 Nc6) 2... Qh4# {[%eval #0]} 0-1"
        );
        opinions[2].1 = "e2e3";
    }
    let blunders = review::plies_judged(study.tree(), Judgement::Blunder);
    assert_eq!((blunders.white, blunders.black), (vec![3], vec![]));
}

#[test]
fn a_second_review_that_disagrees_leaves_one_sign_and_one_better_line() {
    let mut study = study("1. f3 *");
    add_review(&mut study, &[(Eval::Centipawns(0), "e2e4"), (Eval::Centipawns(-60), "")]);
    add_review(&mut study, &[(Eval::Centipawns(0), "d2d4"), (Eval::Centipawns(-115), "")]);
    assert_eq!(movetext(&study), "1. f3 $2 {[%eval -1.15]} (1. e4) *");
}
