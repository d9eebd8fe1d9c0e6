use super::*;
use crate::chess::{Ending, Outcome};

fn referee(rules: Rules, fen: &str) -> Referee {
    Referee { position: Position::from_fen(fen).unwrap(), ..Referee::new(rules) }
}

fn ask(referee: &mut Referee, mv: &str) -> Ruling {
    referee.try_move(mv.parse().unwrap())
}

fn announced(rules: Rules, fen: &str, mv: &str) -> Announcement {
    match ask(&mut referee(rules, fen), mv) {
        Ruling::Moved(announcement) => announcement,
        refused => panic!("{mv}: {refused:?}"),
    }
}

#[test]
fn checks_are_named_as_the_king_sees_them() {
    for (fen, mv, checks) in [
        ("4k3/8/8/8/8/8/8/R3K3 w", "a1a8", &[Check::Rank][..]),
        ("4k3/8/8/8/8/8/R7/4K3 w", "a2e2", &[Check::File]),
        ("4k3/8/8/8/8/8/8/3QK3 w", "d1a4", &[Check::LongDiagonal]),
        ("4k3/8/8/8/8/8/8/3QK3 w", "d1h5", &[Check::ShortDiagonal]),
        ("k7/8/1P6/8/8/8/8/4K3 w", "b6b7", &[Check::LongDiagonal]),
        ("4k3/8/8/8/4N3/8/8/K3R3 w", "e4f6", &[Check::File, Check::Knight]),
    ] {
        assert_eq!(announced(Rules::Wild16, fen, mv).checks, checks, "{mv}");
    }
}

#[test]
fn en_passant_names_the_square_of_the_pawn_removed() {
    let fen = "4k3/8/8/3pP3/8/8/8/4K3 w - d6";
    let capture = |rules| announced(rules, fen, "e5d6").capture.unwrap();
    assert_eq!(capture(Rules::Wild16), Capture { square: Square::D5, victim: Some(Victim::Pawn) });
    assert_eq!(capture(Rules::Berkeley), Capture { square: Square::D5, victim: None });
}

#[test]
fn pawn_tries_are_legal_pairs_of_squares() {
    let tries = |fen| announced(Rules::Wild16, fen, "h8h7").pawn_tries;
    assert_eq!(tries("r1n4k/1P6/8/8/8/8/8/4K3 b"), Some(2), "promotions count once");
    assert_eq!(tries("4r2k/8/8/8/8/3p4/4P3/4K3 b"), Some(0), "the pawn is pinned");
}

#[test]
fn any_binds_under_berkeley_rules_only() {
    let fen = "4k3/8/8/3p4/4P3/8/8/4K3 w";
    let mut berkeley = referee(Rules::Berkeley, fen);
    assert!(berkeley.ask_any());
    assert_eq!(ask(&mut berkeley, "e4f5"), Ruling::No);
    assert_eq!(ask(&mut berkeley, "e4e5"), Ruling::Impossible(Impossible::PawnMustCapture));
    assert!(matches!(ask(&mut berkeley, "e4d5"), Ruling::Moved(_)));
    assert!(matches!(ask(&mut berkeley, "e8e7"), Ruling::Moved(_)));

    let mut wild = referee(Rules::Wild16, fen);
    assert!(wild.ask_any());
    assert!(matches!(ask(&mut wild, "e4e5"), Ruling::Moved(_)));
}

#[test]
fn a_reason_is_given_only_where_the_movers_own_pieces_are_the_reason() {
    let mut referee = referee(Rules::Wild16, "4kr2/8/8/8/8/n7/P7/RN2K2R w KQ");
    assert_eq!(ask(&mut referee, "a2a4"), Ruling::No);
    assert_eq!(ask(&mut referee, "e1g1"), Ruling::No);
    let own = |why| Ruling::Impossible(Impossible::OnOwnBoard(why));
    assert_eq!(ask(&mut referee, "e1c1"), own(Illegal::Blocked));
    assert_eq!(ask(&mut referee, "a3b5"), own(Illegal::NoPiece(Square::A3)));
    assert_eq!(ask(&mut referee, "h1h2q"), Ruling::Impossible(Impossible::NoPromotion));
}

#[test]
fn the_last_move_is_called_without_its_check() {
    let mut referee = referee(Rules::Wild16, "4k3/8/4K3/8/8/8/8/R7 w");
    let Ruling::Moved(mate) = ask(&mut referee, "a1a8") else { panic!("the move is legal") };
    assert_eq!(mate.end, Some(Outcome::win(Color::White, Ending::Checkmate)));
    assert_eq!(mate.checks, []);
    assert_eq!(ask(&mut referee, "e8e7"), Ruling::Impossible(Impossible::GameOver));
}
