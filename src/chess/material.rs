//! This module counts what has been captured, and who is ahead.

use shakmaty::{Board, ByRole, Color, Role};

use super::Game;

/// Returns the pieces that `captor` has taken in the game's first `plies`.
pub fn captured_by(captor: Color, game: &Game, plies: usize) -> ByRole<usize> {
    let mut captured = ByRole::<usize>::default();
    let mut before = game.start();
    for ply in game.plies().iter().take(plies) {
        if before.turn() == captor {
            let lost = before.board().by_color(!captor) & !ply.after.board().by_color(!captor);
            for role in lost.into_iter().filter_map(|square| before.board().role_at(square)) {
                captured[role] += 1;
            }
        }
        before = &ply.after;
    }
    captured
}

/// Returns by how many pawns' worth `color` is ahead on the board, which is 0 if it is not.
pub fn material_lead(color: Color, board: &Board) -> usize {
    let worth = |side: Color| -> usize {
        let values = [
            (Role::Pawn, 1),
            (Role::Knight, 3),
            (Role::Bishop, 3),
            (Role::Rook, 5),
            (Role::Queen, 9),
        ];
        values.into_iter().map(|(role, value)| board.by_piece(role.of(side)).count() * value).sum()
    };
    worth(color).saturating_sub(worth(!color))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn en_passant_is_a_capture_and_a_promotion_only_changes_the_lead() {
        let mut game = Game::default();
        for mv in "e2e4 a7a6 e4e5 f7f5 e5f6 a6a5 f6g7 a5a4 g7h8q".split(' ') {
            game.play(mv.parse().unwrap()).unwrap();
        }
        let by_white = captured_by(Color::White, &game, 9);
        assert_eq!(by_white, ByRole { pawn: 2, rook: 1, ..ByRole::default() });
        assert_eq!(captured_by(Color::White, &game, 5).pawn, 1);
        assert_eq!(captured_by(Color::Black, &game, 9), ByRole::default());
        assert_eq!(Color::ALL.map(|side| material_lead(side, game.position().board())), [15, 0]);
    }
}
