//! While the enemy has more than a king, each try is played on many imagined boards, and is worth
//! what it gains there on average. A refused try costs nothing, so only the boards on which it is
//! legal count.

use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, FromSetup, Position as _, PositionError, Setup, attacks};

use super::{
    army::{Army, attacks_of, king_room, worth},
    belief::Belief,
    level::Strength,
};
use crate::{
    chess::{Color, Move, Role, Square},
    kriegspiel::referee::direction,
};

/// Values are in pawns.
const MATE: f32 = 25.0;
/// Any capture brings the lone king nearer, and tells us something.
const CAPTURE: f32 = 0.5;

/// These are the chances that the enemy finds a capture, by what the referee has told them.
const RECAPTURE: f32 = 0.9;
const PAWN_TRY: f32 = 0.7;
const CAPTURE_OF_CHECKER: f32 = 0.5;
const BLIND_CAPTURE: f32 = 0.15;

/// This many boards are drawn in search of one that fits all that was called in this turn.
const DRAWS: usize = 6;
/// A board counts this much less for each call that it does not fit.
const MISFIT: f32 = 0.05;
/// This many boards are judged even when the time is up.
const FEWEST_BOARDS: usize = 4;

/// Returns the value of each try.
pub(super) fn values(
    belief: &Belief,
    tries: &[Move],
    strength: &Strength,
    rng: &mut Rng,
    should_stop: &dyn Fn() -> bool,
) -> Vec<f32> {
    let judge = Judge::new(belief, strength.caution);
    let mut sums = vec![(0.0, 0.0); tries.len()];
    let mut total_weight = 0.0;
    for count in 0..strength.boards {
        if count >= FEWEST_BOARDS && should_stop() {
            break;
        }
        let Some((position, weight)) = imagine(belief, rng) else {
            continue;
        };
        total_weight += weight;
        let before = judge.standing(&position, None);
        for legal in position.legal_moves() {
            if let Some(index) = tries.iter().position(|mv| *mv == Move::from(legal)) {
                sums[index].0 += weight * (judge.outcome(&position, legal) - before);
                sums[index].1 += weight;
            }
        }
    }
    // A try that was legal on few boards is drawn towards a first guess.
    let guess_weight = total_weight / 200.0 + f32::MIN_POSITIVE;
    let value = |(mv, (sum, weight)): (&Move, (f32, f32))| {
        let guess = if belief.army().is_pawn_capture(*mv) { 1.0 } else { -0.5 };
        (sum + guess * guess_weight) / (weight + guess_weight) + judge.plan(*mv)
    };
    tries.iter().zip(sums).map(value).collect()
}

/// Returns a position that may be the real one, and how much it counts.
fn imagine(belief: &Belief, rng: &mut Rng) -> Option<(Chess, f32)> {
    let mut best: Option<(Chess, f32)> = None;
    for _ in 0..DRAWS {
        let setup = Setup {
            board: belief.imagine(rng),
            turn: belief.army().side(),
            castling_rights: belief.army().castling(),
            ..Setup::empty()
        };
        let position = Chess::from_setup(setup, CastlingMode::Standard)
            .or_else(PositionError::ignore_too_much_material)
            .or_else(PositionError::ignore_impossible_check);
        let Ok(position) = position else {
            continue;
        };
        let misfits = misfits(belief, &position);
        let weight = MISFIT.powi(misfits as i32);
        if best.as_ref().is_none_or(|(_, best)| weight > *best) {
            best = Some((position, weight));
        }
        if misfits == 0 {
            break;
        }
    }
    best
}

/// Counts the calls of this turn that would have been different in that position.
fn misfits(belief: &Belief, position: &Chess) -> usize {
    let (army, turn) = (belief.army(), belief.turn());
    let mut checks: Vec<_> =
        position.checkers().into_iter().map(|checker| direction(army.king(), checker)).collect();
    checks.sort();
    let legal = position.legal_moves().into_iter().map(Move::from);
    let (mut pawn_tries, mut misfits) = (0, 0);
    for mv in legal.filter(|mv| mv.promotion.is_none_or(|role| role == Role::Queen)) {
        pawn_tries += usize::from(army.is_pawn_capture(mv));
        misfits += usize::from(turn.refused.contains(&mv));
    }
    misfits
        + usize::from(checks != turn.checks)
        + usize::from(turn.pawn_tries.is_some_and(|called| called != pawn_tries))
        + usize::from(turn.any.is_some_and(|any| any != (pawn_tries > 0)))
}

struct Judge<'a> {
    belief: &'a Belief,
    side: Color,
    caution: f32,
    /// This grows from 0 to 1 as the enemy's army shrinks.
    lateness: f32,
    draw: f32,
}

impl<'a> Judge<'a> {
    fn new(belief: &'a Belief, caution: f32) -> Self {
        let enemies = belief.enemies() as f32;
        let lead = belief.army().material() - 2.5 * enemies;
        Self {
            belief,
            side: belief.army().side(),
            caution,
            lateness: (1.0 - enemies / 9.0).max(0.0),
            draw: (-4.0 * lead).clamp(-4.0 * MATE, 5.0),
        }
    }

    /// Returns what the move is worth in that position.
    fn outcome(&self, position: &Chess, mv: shakmaty::Move) -> f32 {
        let mut after = position.clone();
        after.play_unchecked(mv);
        let may_end = after.is_check() || self.lateness > 0.0;
        if may_end && after.legal_moves().is_empty() {
            return if after.is_check() { MATE } else { self.draw };
        }
        let captured = mv.capture().map_or(0.0, |role| worth(role) + CAPTURE);
        let promoted = mv.promotion().map_or(0.0, |role| worth(role) - 1.0);
        captured + promoted + self.standing(&after, Some(mv))
    }

    fn standing(&self, position: &Chess, last: Option<shakmaty::Move>) -> f32 {
        self.hunt(position) - self.caution * self.danger(position, last)
    }

    /// Returns what we must expect to lose by the enemy's next move.
    fn danger(&self, position: &Chess, last: Option<shakmaty::Move>) -> f32 {
        let board = position.board();
        let ours = board.by_color(self.side).without(board.kings());
        let mut danger = 0.0;
        for square in ours & attacks_of(board, !self.side, board.occupied()) {
            let value = |square| board.role_at(square).map_or(0.0, worth);
            let mut attackers = board.attacks_to(square, !self.side, board.occupied());
            let is_guarded = board.attacks_to(square, self.side, board.occupied()).any();
            if is_guarded {
                attackers.discard(board.kings());
            }
            let Some(cheapest) = attackers.into_iter().map(value).min_by(f32::total_cmp) else {
                continue;
            };
            let loss = value(square) + CAPTURE - if is_guarded { cheapest + CAPTURE } else { 0.0 };
            let chance = if last.is_some_and(|mv| mv.is_capture() && mv.to() == square) {
                RECAPTURE
            } else if attackers.intersects(board.pawns()) {
                PAWN_TRY
            } else if last.is_some() && position.checkers().contains(square) {
                CAPTURE_OF_CHECKER
            } else {
                BLIND_CAPTURE
            };
            danger += chance * loss.max(0.0);
        }
        danger
    }

    /// Returns a reward for hemming the enemy king in.
    fn hunt(&self, position: &Chess) -> f32 {
        let board = position.board();
        let (Some(ours), Some(theirs)) = (board.king_of(self.side), board.king_of(!self.side))
        else {
            return 0.0;
        };
        if self.lateness == 0.0 {
            return 0.0;
        }
        let free = !attacks_of(board, self.side, board.occupied().without(theirs));
        let room = king_room(theirs.into(), free).count() as f32;
        -self.lateness * (0.08 * room.sqrt() + 0.03 * ours.distance(theirs) as f32)
    }

    /// Returns what the move does for our own position, whatever the enemy's is.
    fn plan(&self, mv: Move) -> f32 {
        let before = self.belief.army();
        let mut after = before.clone();
        after.play(mv);
        let unguarded = |army: &Army| {
            let loose = army.occupied().without(army.attacks());
            loose.into_iter().filter_map(|at| army.board().role_at(at)).map(worth).sum::<f32>()
        };
        let rank = |square: Square| self.side.relative_rank(square.rank()) as u8 as f32;
        let progress = match before.board().role_at(mv.from) {
            Some(Role::Pawn) => 0.05 + (0.02 + 0.06 * self.lateness) * rank(mv.to),
            Some(Role::King) => -0.1 * (1.0 - self.lateness),
            // A long move passes many squares, and learns that they are empty.
            _ => 0.005 * attacks::between(mv.from, mv.to).count() as f32,
        };
        let visited = |(earlier, _): &&(Move, _)| earlier.from == mv.to;
        let returns = self.belief.recent().iter().filter(visited).count() as f32;
        progress + 0.02 * self.caution * (unguarded(before) - unguarded(&after)) - 0.03 * returns
    }
}
