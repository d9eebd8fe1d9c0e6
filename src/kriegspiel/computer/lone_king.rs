//! A lone king hides nothing but its own square, so the hunt for it needs no imagined boards. Each
//! answer of the referee splits the set of squares where the king can be. The search looks for
//! tries that shrink that set and the king's room, and that risk no stalemate and no piece.

use shakmaty::Bitboard;

use super::{
    army::{Army, king_room, king_steps, worth},
    belief::Belief,
};
use crate::chess::{Move, Square};

/// Values are in squares of the king's room.
const MATE: f32 = 100.0;
const STALEMATE: f32 = -3000.0;
/// This is the cost of putting a pawn's worth of material where the king may take it.
const EXPOSURE: f32 = 25.0;
/// This is the cost of each earlier time that our pieces stood as they will.
const REPETITION: f32 = 4.0;
/// Only so many tries, the best at first sight, are looked into at the root and beyond it.
const ROOT_WIDTH: usize = 12;
const WIDTH: usize = 5;
/// What lies further ahead counts this much, so that a gain is not put off for ever.
const PATIENCE: f32 = 0.8;

/// Returns the value of each try.
pub(super) fn values(
    belief: &Belief,
    tries: &[Move],
    depth: u8,
    should_stop: &dyn Fn() -> bool,
) -> Vec<f32> {
    let (army, kings) = (belief.army(), belief.king_squares());
    let repetition = |mv: Move| {
        let mut after = army.clone();
        after.play(mv);
        let times = belief.recent().iter().filter(|(_, board)| board == after.board()).count();
        REPETITION * times as f32
    };
    let value = |mv: Move, depth| try_value(army, kings, mv, depth) - repetition(mv);
    let mut values: Vec<f32> = tries.iter().map(|mv| value(*mv, 1)).collect();
    let mut order: Vec<usize> = (0..tries.len()).collect();
    order.sort_by(|a, b| values[*b].total_cmp(&values[*a]));
    for (place, index) in order.into_iter().enumerate() {
        let is_searched = place == 0 || (place < ROOT_WIDTH && !should_stop());
        values[index] = if is_searched { value(tries[index], depth) } else { f32::MIN };
    }
    values
}

/// Returns the value of our turn, when the king is on one of these squares.
fn turn_value(army: &Army, kings: Bitboard, depth: u8) -> f32 {
    let now = standing(army, kings);
    if depth == 0 {
        return now;
    }
    let tries = army.tries().into_iter().filter(|mv| !army.is_pawn_capture(*mv));
    let mut tries: Vec<_> = tries.map(|mv| (mv, try_value(army, kings, mv, 1))).collect();
    if depth > 1 {
        tries.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        tries.truncate(WIDTH);
        for (mv, value) in &mut tries {
            *value = try_value(army, kings, *mv, depth);
        }
    }
    let best = tries.into_iter().map(|(_, value)| value).fold(STALEMATE, f32::max);
    now + PATIENCE * (best - now)
}

/// Returns the average over the referee's answers, with the king as likely on one square as another.
fn try_value(army: &Army, kings: Bitboard, mv: Move, depth: u8) -> f32 {
    let refusing = kings & army.lone_king_obstacles(mv);
    if refusing == kings {
        return STALEMATE;
    }
    let mut after = army.clone();
    after.play(mv);
    let attacked = after.attacks();
    let mobile = king_steps(!attacked);
    let allowing = kings.without(refusing);
    let (checked, quiet) = (allowing & attacked, allowing.without(attacked));

    let size = |squares: Bitboard| squares.count() as f32;
    let mut sum = size(checked.without(mobile)) * (MATE + material(army))
        + size(quiet.without(mobile)) * STALEMATE;
    if refusing.any() {
        sum += size(refusing) * turn_value(army, refusing, depth - 1);
    }
    let mut exposed = 0.0;
    for part in [checked & mobile, quiet & mobile] {
        let steps = king_steps(part).without(attacked);
        for square in steps & after.occupied() {
            exposed += after.board().role_at(square).map_or(0.0, worth);
        }
        // A capture is paid for above. It leaves the king on a known square, which is no gain.
        let hidden = steps.without(after.occupied());
        if part.any() {
            let next = if hidden.any() { hidden } else { steps };
            sum += size(part) * turn_value(&after, next, depth - 1);
        }
    }
    sum / size(kings) - EXPOSURE * exposed
}

/// Judges a turn without looking ahead.
fn standing(army: &Army, kings: Bitboard) -> f32 {
    let room = king_room(kings, !army.attacks());
    let (mut distance, mut centrality) = (0, 0);
    for king in kings {
        distance += king.file().distance(army.king().file());
        distance += king.rank().distance(army.king().rank());
        centrality += steps_from_corner(king);
    }
    let count = kings.count() as f32;
    material(army)
        - room.count() as f32
        - 0.3 * count
        - (0.7 * distance as f32 + centrality as f32) / count
}

fn steps_from_corner(square: Square) -> u32 {
    let (file, rank) = (u32::from(square.file()), u32::from(square.rank()));
    file.min(7 - file) + rank.min(7 - rank)
}

/// Two heavy pieces mate quickly. Until we have them, pawns must advance, with the king beside them.
fn material(army: &Army) -> f32 {
    let heavy = army.board().rooks_and_queens().count().min(2) as f32;
    let prospect = |pawn: Square| {
        let rank = u32::from(army.side().relative_rank(pawn.rank())) as f32;
        let escort = if heavy == 0.0 { 2.0 } else { 0.0 };
        6.0 * rank - escort * army.king().distance(pawn) as f32
    };
    let best_pawn = army.board().pawns().into_iter().map(prospect).fold(-20.0, f32::max);
    80.0 * heavy + if heavy < 2.0 { best_pawn } else { 0.0 }
}
