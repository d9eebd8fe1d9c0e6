//! A belief is what the computer has made of its clues so far.

use fastrand::Rng;
use shakmaty::{Bitboard, attacks};

use super::{
    army::{Army, king_steps},
    chances::{Causes, Chances, Grid, clear_chance, no_causes},
    clues::Clue,
};
use crate::{
    chess::{Board, CastlingSide, Color, Move, Role, Square},
    kriegspiel::{Announcement, Check, Rules, Victim, referee::direction},
};

/// A king in check is this many times as likely to move as it otherwise is.
const FLIGHT: f32 = 8.0;
/// This many of our latest moves are remembered, so that we do not go round in circles.
const MEMORY: usize = 60;

/// This is known of the turn that is being played.
#[derive(Clone, Debug, Default)]
pub(super) struct Turn {
    pub checks: Vec<Check>,
    /// The enemy has just captured here.
    pub lost_on: Option<Square>,
    pub pawn_tries: Option<usize>,
    pub any: Option<bool>,
    pub refused: Vec<Move>,
}

#[derive(Clone, Debug)]
pub(super) struct Belief {
    army: Army,
    chances: Chances,
    /// The enemy king is certainly on one of these.
    king_squares: Bitboard,
    /// The enemy has this many pieces and pawns beside the king.
    enemies: usize,
    turn: Turn,
    /// These are our moves since the last capture, each with the board that it made.
    recent: Vec<(Move, Board)>,
}

impl Belief {
    pub fn new(side: Color, rules: Rules) -> Self {
        Self {
            army: Army::new(side),
            chances: Chances::new(!side, rules == Rules::Wild16),
            king_squares: Army::new(!side).king().into(),
            enemies: 15,
            // Nothing is called before the first move, on which no pawn can capture.
            turn: Turn { pawn_tries: Some(0), ..Turn::default() },
            recent: Vec::new(),
        }
    }

    #[cfg(test)]
    pub fn of_lone_king(army: Army, king_squares: Bitboard) -> Self {
        let start = Self::new(army.side(), Rules::Wild16);
        Self { army, king_squares, enemies: 0, ..start }
    }

    pub fn army(&self) -> &Army {
        &self.army
    }

    pub fn king_squares(&self) -> Bitboard {
        self.king_squares
    }

    pub fn enemies(&self) -> usize {
        self.enemies
    }

    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    pub fn recent(&self) -> &[(Move, Board)] {
        &self.recent
    }

    /// Returns whether so many moves have passed without a capture that we are getting nowhere.
    pub fn is_stuck(&self) -> bool {
        self.recent.len() == MEMORY
    }

    /// Returns a whole board that might be the real one.
    pub fn imagine(&self, rng: &mut Rng) -> Board {
        self.chances.imagine(self.army.board().clone(), self.turn.lost_on, rng)
    }

    pub fn learn(&mut self, clue: &Clue) {
        match clue {
            Clue::WeMoved(mv, call) => self.we_moved(*mv, call),
            Clue::TheyMoved(call) => self.they_moved(call),
            Clue::Refused(mv) => self.refused(*mv),
            Clue::Any(asker, any) if *asker == self.army.side() => {
                self.turn.any = Some(*any);
                self.our_pawns_can_capture(*any);
            }
            Clue::Any(_, any) => self.their_pawns_can_capture(*any),
        }
        self.chances.weigh_king(&[1.0; 64], self.king_squares);
        self.chances.recount();
    }

    fn we_moved(&mut self, mv: Move, call: &Announcement) {
        if let Some(capture) = call.capture {
            let mut victims = no_causes();
            for role in Role::ALL {
                let kind = if role == Role::Pawn { Victim::Pawn } else { Victim::Piece };
                if capture.victim.is_none_or(|victim| victim == kind) {
                    victims[role][capture.square as usize] = 1.0;
                }
            }
            self.chances.remove_one(&victims);
            self.enemies = self.enemies.saturating_sub(1);
            self.recent.clear();
        }
        let attacked_before = self.army.attacks();
        self.army.play(mv);
        if self.recent.len() == MEMORY {
            self.recent.remove(0);
        }
        self.recent.push((mv, self.army.board().clone()));
        self.turn = Turn { checks: call.checks.clone(), ..Turn::default() };

        let empty = self.army.occupied() | attacks::between(mv.from, mv.to);
        self.chances.rule_out(&anything_on(empty));
        self.chances.rule_out(&self.attackers_of(self.army.king()));
        self.king_squares.discard(empty);
        if call.checks.is_empty() {
            self.king_is_not_attacked();
        }
        for check in &call.checks {
            self.we_gave_check(*check, mv, attacked_before);
        }
        if let Some(tries) = call.pawn_tries {
            self.their_pawns_can_capture(tries > 0);
        }
    }

    fn we_gave_check(&mut self, check: Check, mv: Move, attacked_before: Bitboard) {
        let vacancy = self.chances.vacancy();
        let (mut likelihood, mut possible) = ([0.0_f32; 64], Bitboard::EMPTY);
        for (from, piece) in self.army.board() {
            for king in attacks::attacks(from, piece, self.army.occupied()) {
                if direction(king, from) != check {
                    continue;
                }
                possible.add(king);
                // An old line of attack gives check only after castling or en passant.
                let is_new = from == mv.to || !attacked_before.contains(king);
                let is_uncovered = attacks::between(from, king).contains(mv.from);
                let weight = if is_new || is_uncovered { 1.0 } else { 0.001 };
                let clear = clear_chance(&vacancy, attacks::between(from, king));
                likelihood[king as usize] += weight * clear.max(0.001);
            }
        }
        self.king_squares &= possible;
        self.chances.weigh_king(&likelihood, self.king_squares);
    }

    fn king_is_not_attacked(&mut self) {
        let attacked =
            if self.enemies == 0 { self.army.attacks() } else { self.army.sure_attacks() };
        self.king_squares.discard(attacked | self.army.occupied());
        self.chances.weigh_king(&self.shelter(), self.king_squares);
    }

    /// Returns the chance that none of our pieces attacks each square.
    fn shelter(&self) -> Grid {
        let vacancy = self.chances.vacancy();
        let mut shelter = [1.0; 64];
        for (from, piece) in self.army.board() {
            for to in attacks::attacks(from, piece, self.army.occupied()) {
                shelter[to as usize] *= 1.0 - clear_chance(&vacancy, attacks::between(from, to));
            }
        }
        shelter
    }

    fn they_moved(&mut self, call: &Announcement) {
        let mut steps = king_steps(self.king_squares);
        if let Some(capture) = call.capture {
            let mut attackers = self.attackers_of(capture.square);
            let unguarded = self.shelter()[capture.square as usize];
            attackers.king = attackers.king.map(|cause| cause * unguarded);
            self.chances.move_one_to(capture.square, &attackers);
            self.army.lose(capture.square);
            self.recent.clear();
            steps &= capture.square;
        } else {
            let eagerness = if self.turn.checks.is_empty() { 1.0 } else { FLIGHT };
            self.chances.spread(self.army.occupied(), eagerness);
            let castling = CastlingSide::ALL.map(|wing| Move::castle(!self.army.side(), wing));
            for mv in castling {
                if self.enemies > 0 && self.king_squares.contains(mv.from) {
                    steps.add(mv.to);
                }
            }
        }
        self.king_squares = if self.enemies == 0 { steps } else { self.king_squares | steps };
        self.king_is_not_attacked();
        self.turn = Turn {
            checks: call.checks.clone(),
            lost_on: call.capture.map(|capture| capture.square),
            pawn_tries: call.pawn_tries,
            ..Turn::default()
        };
        self.they_gave_checks(&call.checks);
        if let Some(tries) = call.pawn_tries {
            self.our_pawns_can_capture(tries > 0);
        }
    }

    fn they_gave_checks(&mut self, checks: &[Check]) {
        let king = self.army.king();
        let mut silent = self.attackers_of(king);
        for check in checks {
            let mut checkers = no_causes();
            for from in Square::ALL {
                if from != king && direction(king, from) == *check {
                    for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
                        checkers[role][from as usize] =
                            std::mem::take(&mut silent[role][from as usize]);
                    }
                }
            }
            self.chances.confirm(&checkers);
        }
        self.chances.rule_out(&silent);
    }

    fn our_pawns_can_capture(&mut self, can: bool) {
        self.pawn_news(can, &anything_on(self.army.pawn_attacks().without(self.army.occupied())));
    }

    fn their_pawns_can_capture(&mut self, can: bool) {
        let mut pawns = no_causes();
        for target in self.army.occupied().without(self.army.king()) {
            for from in attacks::pawn_attacks(self.army.side(), target) {
                pawns.pawn[from as usize] = 1.0;
            }
        }
        self.pawn_news(can, &pawns);
    }

    /// A check forbids most captures, so then it means little that a pawn has none.
    fn pawn_news(&mut self, can_capture: bool, causes: &Causes) {
        if can_capture {
            self.chances.confirm(causes);
        } else if self.turn.checks.is_empty() {
            self.chances.rule_out(causes);
        }
    }

    fn refused(&mut self, mv: Move) {
        self.turn.refused.push(mv);
        let mut path = attacks::between(mv.from, mv.to);
        if self.army.board().pawns().contains(mv.from) {
            path.add(mv.to);
        }
        let is_king_step = mv.from == self.army.king() && path.is_empty();
        if is_king_step {
            self.chances.confirm(&self.attackers_of(mv.to));
        } else if !self.turn.checks.is_empty() {
            // The try may have failed only because it did not answer the check.
        } else if self.army.is_pawn_capture(mv) {
            self.chances.rule_out(&anything_on(path));
        } else if mv.from != self.army.king() && path.any() {
            self.chances.confirm(&anything_on(path));
        }
        if self.enemies == 0 && !self.army.is_pawn_capture(mv) {
            self.king_squares &= self.army.lone_king_obstacles(mv);
        }
    }

    /// Returns how likely an enemy in each place would be to attack that square.
    fn attackers_of(&self, target: Square) -> Causes {
        let vacancy = self.chances.vacancy();
        let blockers = self.army.occupied().without(self.army.king());
        let mut causes = no_causes();
        for role in Role::ALL {
            for from in attacks::attacks(target, role.of(self.army.side()), blockers) {
                causes[role][from as usize] =
                    clear_chance(&vacancy, attacks::between(from, target));
            }
        }
        causes
    }
}

fn anything_on(squares: Bitboard) -> Causes {
    Causes::new_with(|_| Square::ALL.map(|square| f32::from(squares.contains(square))))
}
