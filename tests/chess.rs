//! The board: any position, any move, and legality as a question.

use cchess::internals::chess::{
    Board, Color, Ending, Game, Illegal, Legality, Move, NotationError, Outcome, Piece, Position,
    Role, Square, Unplayable, read_typed_move,
};
use shakmaty::{Chess, EnPassantMode, Position as _, fen::Fen};

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

fn game(moves: &str) -> Game {
    Game::from_moves(Position::default(), moves.split(' ').map(|mv| mv.parse().unwrap())).unwrap()
}

#[test]
fn legal_games_go_as_shakmaty_plays_them() {
    let mut random = fastrand::Rng::with_seed(1987);
    for _ in 0..60 {
        let (mut ours, mut theirs) = (Game::default(), Chess::default());
        while let Some(mv) =
            random.choice(theirs.legal_moves()).filter(|_| ours.plies().len() < 200)
        {
            let before = ours.position().clone();
            let ply = ours.play(mv.into()).unwrap();
            theirs.play_unchecked(mv);
            assert_eq!(ply.legality, Legality::Legal);
            assert_eq!(
                ply.after.fen(),
                Fen::from_position(&theirs, EnPassantMode::Legal).to_string()
            );
            assert_eq!(read_typed_move(&ply.name, &before), Ok(ply.mv), "{} in {before}", ply.name);
        }
    }
}

#[test]
fn any_move_on_any_board_is_played_and_its_fen_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let mut board = Board::empty();
        for _ in 0..random.usize(1..90) {
            let piece = Piece {
                color: Color::from_white(random.bool()),
                role: Role::ALL[random.usize(..6)],
            };
            board.set_piece_at(Square::new(random.u32(..64)), piece);
        }
        let mut game = Game::new(Position::from_board(board, Color::White));
        for _ in 0..60 {
            let mv = Move::new(Square::new(random.u32(..64)), Square::new(random.u32(..64)));
            let movable = game.position().board().color_at(mv.from) == Some(game.position().turn());
            assert_eq!(game.play(mv).is_ok(), movable && mv.from != mv.to);
            assert_eq!(position(&game.position().fen()).fen(), game.position().fen());
        }
    }
}

#[test]
fn an_illegal_move_has_its_reason() {
    let at = position("r3k2r/8/8/8/1b6/5n2/P3P2P/RN2K2R w Kkq - 0 1");
    let quiet = position("4k3/8/8/8/2b5/8/4r3/1N2K2R w K - 0 1");
    let pinned = position("4k3/4r3/8/8/8/8/P3N3/R3K3 w - - 0 1");
    for (position, mv, reason) in [
        (&at, "a2a3", Illegal::StillInCheck),
        (&at, "e1c1", Illegal::NoCastlingRight),
        (&quiet, "e1g1", Illegal::CastlesInCheck),
        (&pinned, "e2c3", Illegal::IntoCheck),
        (&pinned, "a1a5", Illegal::Blocked),
        (&pinned, "a1a2", Illegal::OwnPiece(Square::A2)),
        (&pinned, "a2b3", Illegal::NothingToCapture),
        (&pinned, "a2a5", Illegal::NotItsMove(Role::Pawn)),
    ] {
        assert_eq!(position.legality(mv.parse().unwrap()), Legality::Illegal(reason), "{mv}");
    }
}

#[test]
fn castling_and_en_passant_work_where_the_rules_do_not() {
    let kingless = position("8/8/8/3pP3/8/8/8/R3K2R w - - 0 1");
    assert_eq!(kingless.rules().err(), Some(Unplayable::Kings));
    assert_eq!(kingless.legality("e1g1".parse().unwrap()), Legality::Unknown);
    let after = |mv: &str| kingless.after(mv.parse().unwrap()).unwrap().board().to_string();
    assert_eq!(after("e1g1"), "8/8/8/3pP3/8/8/8/R4RK1");
    assert_eq!(after("e1c1"), "8/8/8/3pP3/8/8/8/2KR3R");
    assert_eq!(after("e5d6"), "8/8/3P4/8/8/8/8/R3K2R");
    assert_eq!(after("e5e8"), "4Q3/8/8/3p4/8/8/8/R3K2R");
}

#[test]
fn the_prompt_takes_every_spelling() {
    let at = position("4k3/1P6/8/8/8/2p5/1P1BP3/R3K1NR w KQ - 0 1");
    let read = |text| read_typed_move(text, &at).map(|mv| mv.to_string());
    for (spellings, mv) in [
        (&["E2E4", "e2 e4", "e2-e4", "e4", "E4", "52 36", " e2–e4 "][..], "e2e4"),
        (&["Nf3", "nf3", "NF3", "Ng1-f3", "Nf3+"], "g1f3"),
        (&["o-o-o", "0-0-0", "O-O-O", "e1c1"], "e1c1"),
        (&["b7b8n", "b8=N", "b8N", "B7B8N"], "b7b8n"),
        (&["bxc3", "bc3"], "b2c3"),
        (&["Bxc3", "BXC3"], "d2c3"),
    ] {
        spellings.iter().for_each(|text| assert_eq!(read(text).as_deref(), Ok(mv), "{text}"));
    }
    assert_eq!(read("hello"), Err(NotationError::NotAMove));
    assert_eq!(read("Qd4"), Err(NotationError::Impossible));
}

#[test]
fn games_end_and_draws_can_be_claimed() {
    let mate = game("f2f3 e7e5 g2g4 d8h4");
    assert_eq!(mate.position().outcome(), Some(Outcome::win(Color::Black, Ending::Checkmate)));
    assert_eq!(
        position("7k/5Q2/8/8/8/8/8/K7 b - - 0 1").outcome(),
        Some(Outcome::draw(Ending::Stalemate))
    );
    assert_eq!(
        position("7k/8/8/8/8/8/8/KN6 b - - 0 1").outcome(),
        Some(Outcome::draw(Ending::DeadMaterial))
    );

    let mut shuffle = game("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8");
    assert_eq!(shuffle.claimable_draw(), Some(Outcome::draw(Ending::Repetition)));
    shuffle.truncate(7);
    assert_eq!(shuffle.claimable_draw(), None);
    let claim = |plies: u32| {
        Game::new(position(&format!("7k/8/8/8/8/8/8/KR6 w - - {plies} 90"))).claimable_draw()
    };
    assert_eq!((claim(99), claim(100)), (None, Some(Outcome::draw(Ending::FiftyMoves))));
}
