//! This module answers the questions that reading a game asks at every move.
//!
//! shakmaty answers them from a table of 700 KiB, which misses the cache for a fifth of the time
//! of `convert`. With one square in question, it is quicker to look along the few lines to it.

use shakmaty::{Bitboard, Chess, Move, Position as _, Rank, Role, Square, attacks};

/// Returns the squares, out of `among`, from which such a piece may legally go to `to`. Castling
/// and en passant are left out.
pub(super) fn legal_origins(chess: &Chess, role: Role, among: Bitboard, to: Square) -> Bitboard {
    let (board, turn) = (chess.board(), chess.turn());
    if chess.us().contains(to) {
        return Bitboard::EMPTY;
    }
    let in_range = if role == Role::Pawn && !chess.them().contains(to) {
        let back = Bitboard::from(to).shift(turn.fold_wb(-8, 8));
        let at_home = back.shift(turn.fold_wb(-8, 8)) & turn.relative_rank(Rank::Second);
        back | at_home
    } else {
        attacks::attacks(to, role.of(!turn), Bitboard::EMPTY)
    };
    let mut origins = Bitboard::EMPTY;
    for from in in_range & among & chess.our(role) {
        let occupied = board.occupied().without(from).with(to);
        let king = if role == Role::King { Some(to) } else { board.king_of(turn) };
        let enemies = chess.them().without(to);
        if is_clear(from, to, occupied)
            && !king.is_some_and(|king| is_attacked(chess, king, enemies, occupied))
        {
            origins.add(from);
        }
    }
    origins
}

/// Makes the move of a piece that `legal_origins` has found. A pawn becomes a queen unless told.
pub(super) fn move_from(
    chess: &Chess,
    role: Role,
    from: Square,
    to: Square,
    promotion: Option<Role>,
) -> Option<Move> {
    let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
    let promotion = match promotion {
        None if promotes => Some(Role::Queen),
        None => None,
        Some(Role::Queen | Role::Rook | Role::Bishop | Role::Knight) if promotes => promotion,
        Some(_) => return None,
    };
    Some(Move::Normal { role, from, capture: chess.board().role_at(to), to, promotion })
}

/// Tells whether the side to move is in check.
pub fn is_check(chess: &Chess) -> bool {
    let king = chess.board().king_of(chess.turn());
    king.is_some_and(|king| is_attacked(chess, king, chess.them(), chess.board().occupied()))
}

/// Tells whether the side to move, which is in check, has no legal move.
pub fn is_mate(chess: &Chess) -> bool {
    // Most checks can be met by a step of the king.
    let kings = chess.our(Role::King);
    let mut steps = kings.into_iter().flat_map(attacks::king_attacks);
    steps.all(|to| legal_origins(chess, Role::King, kings, to).is_empty())
        && chess.legal_moves().is_empty()
}

/// `enemies` are pieces of the side that is not to move.
fn is_attacked(chess: &Chess, square: Square, enemies: Bitboard, occupied: Bitboard) -> bool {
    let board = chess.board();
    let in_range = (attacks::rook_attacks(square, Bitboard::EMPTY) & board.rooks_and_queens())
        | (attacks::bishop_attacks(square, Bitboard::EMPTY) & board.bishops_and_queens())
        | (attacks::knight_attacks(square) & board.knights())
        | (attacks::king_attacks(square) & board.kings())
        | (attacks::pawn_attacks(chess.turn(), square) & board.pawns());
    (in_range & enemies).into_iter().any(|from| is_clear(from, square, occupied))
}

fn is_clear(from: Square, to: Square, occupied: Bitboard) -> bool {
    (attacks::between(from, to) & occupied).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_games_agree_with_shakmaty_at_every_square() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..12 {
            let mut chess = Chess::default();
            for _ in 0..200 {
                let legal = chess.legal_moves();
                let mut found = Vec::new();
                for (role, to) in
                    Role::ALL.into_iter().flat_map(|it| Square::ALL.map(|to| (it, to)))
                {
                    for from in legal_origins(&chess, role, Bitboard::FULL, to) {
                        found.extend(move_from(&chess, role, from, to, None));
                    }
                }
                let mut expected = legal.clone();
                expected.retain(|mv| {
                    matches!(mv, Move::Normal { promotion: None | Some(Role::Queen), .. })
                });
                assert_eq!(found.len(), expected.len(), "{chess:?}");
                assert!(found.iter().all(|mv| expected.contains(mv)), "{chess:?}");
                assert_eq!(is_check(&chess), chess.is_check(), "{chess:?}");
                assert_eq!(is_check(&chess) && is_mate(&chess), chess.is_checkmate(), "{chess:?}");
                let Some(mv) = random.choice(legal) else { break };
                chess.play_unchecked(mv);
            }
        }
    }
}
