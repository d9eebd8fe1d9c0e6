//! This module counts who is ahead in material.

use shakmaty::{Board, Color, Role};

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
    use shakmaty::ByRole;

    use super::*;
    use crate::chess::Game;

    #[test]
    fn en_passant_is_a_capture_and_a_promotion_only_changes_the_lead() {
        let mut game = Game::default();
        for mv in "e2e4 a7a6 e4e5 f7f5 e5f6 a6a5 f6g7 a5a4 g7h8q".split(' ') {
            game.play(mv.parse().unwrap()).unwrap();
        }
        let by_white = game.captured_by(Color::White, 9);
        assert_eq!(by_white, ByRole { pawn: 2, rook: 1, ..ByRole::default() });
        assert_eq!(game.captured_by(Color::White, 5).pawn, 1);
        assert_eq!(game.captured_by(Color::Black, 9), ByRole::default());
        assert_eq!(Color::ALL.map(|side| material_lead(side, game.position().board())), [15, 0]);
    }
}
