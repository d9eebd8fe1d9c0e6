//! What the computer plays.

use std::{collections::HashSet, time::Duration};

use cchess::internals::{
    chess::{
        Board, Color, Ending, Game, Legality, Move, Outcome, Position, Role, Square, Unplayable,
    },
    engine::{
        Book, BuiltInEngine, Control, Engine, EngineFault, Level, MoveRequest, Score, Unhurried,
        WithBook, accepts_draw,
        search::{Limits, SearchResult, Searcher},
    },
};

use crate::{game, moves, opening};

fn search(searcher: &mut Searcher, game: &Game, limits: &Limits) -> SearchResult {
    searcher.search(game, limits, &Unhurried, &mut |_| ()).unwrap()
}

fn search_nodes(game: &Game, nodes: u64) -> SearchResult {
    search(&mut Searcher::new(1), game, &Limits { nodes, ..Limits::default() })
}

fn built_in() -> impl Engine {
    WithBook::new(Book::built_in(), BuiltInEngine::default())
}

fn reply(engine: &mut dyn Engine, game: &Game, level: u8, seed: u64) -> Move {
    let request = MoveRequest { level: Level::new(level).unwrap(), seed, ..MoveRequest::default() };
    engine.best_move(game, request, &Unhurried).unwrap().mv
}

/// Plays until the game ends or may be claimed, and checks every move.
fn play_out(mut game: Game, mut choose: impl FnMut(&Game) -> Move) -> Outcome {
    loop {
        if let Some(outcome) = game.position().outcome().or_else(|| game.claimable_draw()) {
            return outcome;
        }
        let mv = choose(&game);
        assert!(game.position().legal_move(mv).is_some(), "{mv} in {}", game.position());
        game.play(mv).unwrap();
    }
}

#[test]
fn finds_mates_and_counts_them() {
    for (fen, best, mate) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", 1),
        ("k7/8/2K5/8/8/8/8/7R w - - 0 1", "", 2),
        ("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1", "d5g8", 2),
        ("6nb/5Ppk/7p/5K2/8/8/8/6R1 w - - 0 1", "f7f8n", 1),
        // Mate on the hundredth half-move counts.
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "a1a8", 1),
    ] {
        let just_deep_enough = Limits { depth: 2 * mate - 1, ..Limits::default() };
        for limits in [just_deep_enough, Limits { nodes: 100_000, ..Limits::default() }] {
            let found = search(&mut Searcher::new(1), &game(fen, ""), &limits);
            assert!(
                best.is_empty() || found.analysis.best.mv.to_string() == best,
                "{fen}: {found:?}"
            );
            assert_eq!(found.analysis.best.score, Score::MateIn(mate.into()), "{fen}");
        }
    }
}

#[test]
fn full_strength_mates_with_king_and_rook() {
    for fen in [
        "8/8/8/4k3/8/8/8/R3K3 w - - 0 1",
        "7K/8/8/8/3k4/8/8/7R b - - 0 1",
        "8/8/8/8/8/2k5/1R6/K7 w - - 0 1",
    ] {
        let mut searcher = Searcher::new(4);
        let limits = Limits { nodes: 40_000, ..Level::FULL.limits(0) };
        let outcome =
            play_out(game(fen, ""), |game| search(&mut searcher, game, &limits).analysis.best.mv);
        assert_eq!(outcome, Outcome::win(Color::White, Ending::Checkmate), "{fen}");
    }
}

#[test]
fn even_the_weakest_level_finishes_a_won_game() {
    let mut computer = BuiltInEngine::default();
    let start = game("q3k3/8/8/8/4K3/8/8/8 w - - 0 1", "");
    let outcome = play_out(start, |game| reply(&mut computer, game, 1, game.plies().len() as u64));
    assert_eq!(outcome, Outcome::win(Color::Black, Ending::Checkmate));
}

#[test]
fn each_level_beats_the_one_two_below() {
    // The top two levels think for too long here; the benchmark plays them.
    for level in 3..=6 {
        let mut lead = 0;
        for (seed, strong) in (0..10).zip(Color::ALL.into_iter().cycle()) {
            let mut players = [BuiltInEngine::default(), BuiltInEngine::default()];
            let outcome = play_out(Game::default(), |game| {
                let weaker = u8::from(game.position().turn() != strong);
                let seed = seed * 1000 + game.plies().len() as u64;
                reply(&mut players[usize::from(weaker)], game, level - 2 * weaker, seed)
            });
            lead += outcome.winner.map_or(0, |winner| if winner == strong { 1 } else { -1 });
        }
        assert!(lead > 0, "level {level} leads by {lead}");
    }
}

#[test]
fn takes_a_repetition_when_lost_and_shuns_it_when_winning() {
    let fen = "6k1/8/8/8/8/8/q4PPP/5NK1 w - - 0 1";
    let lost = game(fen, "f1e3 g8h8 e3f1 h8g8 f1e3 g8h8 e3f1 h8g8");
    let found = search_nodes(&lost, 20_000);
    assert_eq!(
        (found.analysis.best.mv, found.analysis.best.score),
        (moves("f1e3")[0], Score::Centipawns(0))
    );

    let winning = game(fen, "f1e3 g8h8 e3f1 h8g8 f1e3 g8h8 e3f1");
    assert_ne!(search_nodes(&winning, 20_000).analysis.best.mv, moves("h8g8")[0]);
}

#[test]
fn pushes_a_pawn_before_the_fifty_moves_run_out() {
    let found = search_nodes(&game("7k/8/8/8/8/8/P7/KR6 w - - 99 90", ""), 20_000);
    assert!(found.analysis.best.mv.to_string().starts_with("a2"), "{found:?}");
}

#[test]
fn weak_levels_vary_but_give_no_piece_away() {
    let game = opening("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5");
    let replies: HashSet<_> =
        (0..60).map(|seed| reply(&mut BuiltInEngine::default(), &game, 1, seed)).collect();
    assert!(replies.len() >= 5, "{replies:?}");
    for gift in moves("f3e5 c4a6 c4e6") {
        assert!(!replies.contains(&gift), "{gift}");
    }
}

#[test]
fn weak_levels_develop_castle_and_keep_the_king_at_home() {
    const GAMES: u64 = 20;
    for level in 1..=3 {
        let (mut castlings, mut undeveloped, mut king_walks) = (0, 0, 0);
        for seed in 0..GAMES {
            let (mut game, mut engine) = (Game::default(), BuiltInEngine::default());
            for ply in 0..40 {
                let position = game.position();
                if position.outcome().is_some() {
                    break;
                }
                let (board, home) = (position.board(), position.turn().backrank());
                if position.move_number() == 11 {
                    let minors = board.knights() | board.bishops();
                    undeveloped += (minors & board.by_color(position.turn()) & home).count();
                }
                let mv = reply(&mut engine, &game, level, seed * 1000 + ply);
                let legal = position.legal_move(mv).unwrap();
                let is_free = !legal.is_capture() && position.checked_king().is_none();
                if legal.is_castle() {
                    castlings += 1;
                } else if legal.role() == Role::King && is_free && board.queens().count() == 2 {
                    king_walks += 1;
                }
                game.play(mv).unwrap();
            }
        }
        // Each count is for 40 players, who begin with 160 knights and bishops.
        let counts = format!("level {level}: {castlings} {undeveloped} {king_walks}");
        assert!(castlings >= 34 && undeveloped <= 24 && king_walks <= 3, "{counts}");
    }
}

#[test]
fn moves_at_once_when_told_to() {
    struct Impatient;
    impl Control for Impatient {
        fn should_stop(&self) -> bool {
            true
        }
        fn elapsed(&self) -> Duration {
            Duration::ZERO
        }
    }
    // The second has so many captures that not even the first depth is finished.
    for fen in
        ["4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", "k7/1qqqqqq1/q6q/8/8/Q6Q/1QQQQQQ1/K7 w - - 0 1"]
    {
        let game = game(fen, "");
        let found = Searcher::new(1).search(&game, &Limits::default(), &Impatient, &mut |_| ());
        let found = found.unwrap();
        assert!(
            found.nodes <= 1024 && game.position().name_of(found.analysis.best.mv).contains('x')
        );
    }
}

#[test]
fn refuses_what_it_cannot_play() {
    for (fen, fault) in [
        ("8/8/8/8/8/8/8/K7 w - - 0 1", Unplayable::Kings.into()),
        ("k6P/8/8/8/8/8/8/K7 w - - 0 1", Unplayable::PawnOnBackRank.into()),
        ("k6R/8/8/8/8/8/8/K7 w - - 0 1", Unplayable::OppositeCheck.into()),
        ("k7/2Q5/8/8/8/8/8/K7 b - - 0 1", EngineFault::NoMove),
    ] {
        assert_eq!(
            built_in().best_move(&game(fen, ""), MoveRequest::default(), &Unhurried),
            Err(fault)
        );
    }
}

#[test]
fn plays_on_after_illegal_moves() {
    // The queen jumps and gives no check; later White ignores one for a move.
    let game = opening("d1d4 e7e6 d2d3 f8b4 g1f3 g8f6 c2c3");
    assert!(game.plies().iter().any(|ply| ply.after.rules().is_err()));
    assert!(game.position().legal_move(reply(&mut built_in(), &game, 5, 0)).is_some());
}

#[test]
fn answers_draw_offers_by_its_prospects() {
    let level = Some(Score::Centipawns(0));
    assert!(!accepts_draw(&opening("e2e4"), Color::Black, None));
    let rooks = game("4k2r/5pp1/8/8/8/8/5PP1/R3K3 w - - 0 40", "a1a8 e8e7 a8a7 e7e6 a7a6");
    assert!(accepts_draw(
        &game("r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 40", ""),
        Color::Black,
        level
    ));
    assert!(!accepts_draw(&rooks, Color::Black, Some(Score::MateIn(9))));

    let queen_down = opening("e2e4 e7e5 g1f3 d8h4 f3h4");
    assert!(accepts_draw(&queen_down, Color::Black, Some(Score::Centipawns(-800))));
    assert!(!accepts_draw(&queen_down, Color::White, None));
    // The offer comes with a blunder.
    let blunder = opening("e2e4 e7e5 g1f3 d8h4");
    assert!(!accepts_draw(&blunder, Color::White, Some(Score::Centipawns(-300))));
}

#[test]
fn the_built_in_book_varies_the_games() {
    let mut computer = built_in();
    let firsts: HashSet<_> =
        (0..100).map(|seed| reply(&mut computer, &Game::default(), 8, seed)).collect();
    assert_eq!(firsts, moves("e2e4 d2d4 c2c4 g1f3").into_iter().collect());
}

#[test]
fn a_book_is_followed_through_transpositions_but_not_in_circles() {
    let line = |text| (Position::default(), moves(text));
    let book: Book =
        [line("a2a3 h7h6 b2b3 h6h5"), line("g1f3 g8f6 f3g1 f6g8")].into_iter().collect();
    assert_eq!(book.choose(&opening("g1f3 g8f6 f3g1 f6g8"), 0), None);
    let mut player = WithBook::new(book, BuiltInEngine::default());
    assert_eq!(reply(&mut player, &opening("b2b3 h7h6 a2a3"), 4, 0), moves("h6h5")[0]);
    assert_eq!(reply(&mut player, &opening("e2e3 g8f6 d1h5"), 4, 0), moves("f6h5")[0]);
}

#[test]
fn any_set_up_gets_a_legal_move_or_a_refusal() {
    let mut random = fastrand::Rng::with_seed(1987);
    let mut searcher = Searcher::new(0);
    let mut played = 0;
    for round in 0..4000 {
        let mut board = Board::empty();
        let men = (0..random.u8(..24)).map(|_| (Role::ALL[random.usize(..5)], random.bool()));
        let men: Vec<_> = men.chain([(Role::King, true), (Role::King, false)]).collect();
        for (role, white) in men {
            board.set_piece_at(Square::new(random.u32(..64)), role.of(Color::from_white(white)));
        }
        let game = Game::new(Position::from_board(board, Color::from_white(random.bool())));
        let level = Level::new(random.u8(1..=8)).unwrap();
        let limits = Limits { nodes: 2000, ..level.limits(round) };
        match searcher.search(&game, &limits, &Unhurried, &mut |_| ()) {
            Ok(found) => {
                let line = found.analysis.best.moves();
                let line = Game::from_moves(game.position().clone(), line).unwrap();
                assert!(line.plies().iter().all(|ply| ply.legality == Legality::Legal), "{line:?}");
                played += 1;
            }
            Err(_) => assert!(game.position().legal_moves().is_empty()),
        }
    }
    assert!(played > 1000);
}
