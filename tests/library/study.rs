//! Walking and editing a game's tree of moves.

use std::time::Duration;

use cchess::internals::{
    app::core::library::{Annotations, Arrow, EditError, Eval, Highlight, Hue, NodeId},
    chess::{Color, Square},
    formats::Item,
};

use crate::{movetext, play, study};

#[test]
fn a_game_comes_back_from_its_tree_as_it_was() {
    let text = "{Start} 1. e4 $1 {one} {two} ({Or} 1. d4 d5 (1... Nf6 2. c4) 2. c4) (1. c4 {English}) \
        {Back} 1... -- 2. d4 e6 *";
    assert_eq!(movetext(&study(text)), text);
}

#[test]
fn a_move_follows_the_game_or_begins_a_variation() {
    let mut study = study("1. e4 e5 *");
    play(&mut study, "e2e4");
    assert!(!study.has_unsaved_work());
    play(&mut study, "c7c5 g1f3");
    study.back();
    play(&mut study, "c2c3");
    study.go_to_ply(9);
    play(&mut study, "f2f4");
    assert_eq!(movetext(&study), "1. e4 e5 (1... c5 2. Nf3 (2. c3)) 2. f4 *");
    assert!(study.has_unsaved_work());
    assert!(matches!(study.play("e5e4".parse().unwrap()), Err(EditError::Illegal(_))));
}

#[test]
fn alternatives_are_walked_into_and_out_of() {
    let mut study = study("1. e4 (1. d4 d5) (1. c4) e5 *");
    study.forward();
    let mut seen = Vec::new();
    for forward in [true, true, true, false] {
        study.go_to_alternative(forward);
        seen.push(study.node().name());
    }
    assert_eq!(seen, ["d4", "c4", "c4", "d4"]);
    study.go_to_end_of_line();
    study.go_to_alternative(false);
    assert_eq!(study.node().name(), "e4");
}

#[test]
fn a_variation_is_promoted_a_level_at_a_time_and_deleted_with_all_that_follows() {
    let mut study = study("1. e4 (1. d4 d5 (1... Nf6 2. c4)) e5 *");
    play(&mut study, "d2d4 g8f6 c2c4");
    study.promote().unwrap();
    assert_eq!(movetext(&study), "1. e4 (1. d4 Nf6 (1... d5) 2. c4) 1... e5 *");
    study.promote().unwrap();
    assert_eq!(movetext(&study), "1. d4 (1. e4 e5) 1... Nf6 (1... d5) 2. c4 *");
    assert_eq!(study.promote(), Err(EditError::AlreadyMainLine));
    study.back();
    study.delete().unwrap();
    assert_eq!((&*movetext(&study), &*study.node().name()), ("1. d4 (1. e4 e5) 1... d5 *", "d4"));
    study.back();
    assert_eq!(study.delete(), Err(EditError::AtStart));
}

#[test]
fn a_comment_keeps_its_commands_and_a_sign_replaces_its_kind() {
    let mut study = study("1. e4 $2 $14 {[%clk 0:03:00] old [%emt 0:00:02]} {words} *");
    study.forward();
    assert_eq!(study.node().annotations().text, "old words");
    study.set_comment("new {text}").unwrap();
    for nag in [1, 16, 16] {
        study.toggle_sign(nag).unwrap();
    }
    assert_eq!(movetext(&study), "1. e4 $1 {[%clk 0:03:00] [%emt 0:00:02] new (text)} *");
}

#[test]
fn random_edits_always_give_sound_pgn_and_are_all_undone_and_redone() {
    for seed in 0..30 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut study = study(&crate::random::game(seed, 12).pgn);
        let mut versions = vec![movetext(&study)];
        for _ in 0..60 {
            let (node, _) =
                dice.choice(study.tree().items()).unwrap_or((NodeId::ROOT, Item::VariationEnd));
            study.go_to(node);
            let version = study.version();
            let _ = match (dice.u8(..8), dice.choice(study.node().position().legal_moves())) {
                (0, _) => study.delete(),
                (1, _) => study.promote(),
                (2, _) => study.set_comment(&format!("note {}", dice.u8(..))),
                (3, _) | (_, None) => study.toggle_sign(dice.u8(1..20)),
                (_, Some(mv)) => study.play(mv),
            };
            if study.version() != version {
                versions.push(movetext(&study));
                assert_eq!(
                    movetext(&crate::study(&format!("[Event \"\"] {}", movetext(&study)))),
                    movetext(&study)
                );
            }
        }
        for version in versions.iter().rev().skip(1) {
            study.undo().unwrap();
            assert_eq!(movetext(&study), *version);
        }
        assert_eq!(
            (study.undo(), study.has_unsaved_work()),
            (Err(EditError::NothingToUndo), false)
        );
        while study.redo().is_ok() {}
        assert_eq!(Some(&movetext(&study)), versions.last());
    }
}

#[test]
fn commands_in_comments_are_data() {
    let read = Annotations::read([
        "Good [%clk\n1:02:03.5][%eval -0.31,18]",
        "[%cal Ge2e4, Rd1h5] [%csl Bf7] move",
    ]);
    let expected = Annotations {
        text: "Good move".into(),
        clock: Some(Duration::from_millis(3_723_500)),
        eval: Some(Eval::Centipawns(-31)),
        arrows: vec![
            Arrow { hue: Hue::Green, from: Square::E2, to: Square::E4 },
            Arrow { hue: Hue::Red, from: Square::D1, to: Square::H5 },
        ],
        highlights: vec![Highlight { hue: Hue::Blue, square: Square::F7 }],
    };
    assert_eq!(read, expected);
    assert_eq!(Annotations::read(["[%eval #-3]"]).eval, Some(Eval::MateIn(-3)));
    for broken in
        ["[%clk 1:-5]", "[%clk 0:1e99]", "[%eval NaN]", "[%cal Gé2e4]", "[%csl Gz9]", "[%clk"]
    {
        assert_eq!(
            Annotations::read([broken]),
            Annotations { text: broken.into(), ..Default::default() }
        );
    }

    let mut study = study("1. e4 {[%clk 0:03:00]} e5 {[%clk 2:58]} *");
    study.go_to_end_of_line();
    let clocks = Color::ALL.map(|color| study.clock(color).unwrap().as_secs());
    assert_eq!(clocks, [180, 178]);
}
