//! Static exchange evaluation finds what a move wins once both sides have captured on its square.

use shakmaty::{Chess, Move, Position as _, Role, attacks};

/// These are round values, for ordering and pruning only.
pub(super) const fn worth(role: Role) -> i32 {
    match role {
        Role::Pawn => 100,
        Role::Knight | Role::Bishop => 325,
        Role::Rook => 520,
        Role::Queen => 1000,
        Role::King => 10_000,
    }
}

/// Promotions to less than a queen count as quiet, since they are hardly ever good.
pub(super) fn is_quiet(mv: Move) -> bool {
    mv.promotion().map_or(!mv.is_capture(), |role| role != Role::Queen)
}

/// Returns what the move gains before any reply.
pub(super) fn gain(mv: Move) -> i32 {
    let promoted = mv.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn));
    mv.capture().map_or(0, worth) + promoted
}

/// Returns whether the exchange wins at least `threshold`. Pins are not considered.
pub(super) fn wins_at_least(chess: &Chess, mv: Move, threshold: i32) -> bool {
    let Move::Normal { role, from, to, promotion, .. } = mv else { return threshold <= 0 };
    let surplus = gain(mv) - threshold;
    // The side that captured last is short of this, should its piece be taken for nothing.
    let mut deficit = worth(promotion.unwrap_or(role)) - surplus;
    if surplus < 0 || deficit <= 0 {
        return surplus >= 0;
    }

    let board = chess.board();
    let mut occupied = board.occupied().without(from);
    let steppers = (attacks::knight_attacks(to) & board.knights())
        | (attacks::king_attacks(to) & board.kings())
        | (attacks::pawn_attacks(chess.turn(), to) & chess.their(Role::Pawn))
        | (attacks::pawn_attacks(!chess.turn(), to) & chess.our(Role::Pawn));
    let mut last = chess.turn();
    loop {
        let sliders = (attacks::bishop_attacks(to, occupied) & board.bishops_and_queens())
            | (attacks::rook_attacks(to, occupied) & board.rooks_and_queens());
        let attackers = (steppers | sliders) & occupied & board.by_color(!last);
        let with_square = |role| Some((role, (attackers & board.by_role(role)).first()?));
        let Some((cheapest, square)) = Role::ALL.into_iter().find_map(with_square) else { break };
        occupied.discard(square);
        last = !last;
        // Exactly reaching the threshold is a win for the mover, so the opponent needs one more.
        deficit = worth(cheapest) - deficit + 1;
        if deficit <= 0 {
            break;
        }
    }
    last == chess.turn()
}
