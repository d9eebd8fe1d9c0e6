//! The referee sees both sides, and answers each try.

use shakmaty::{Bitboard, Position as _, Setup, attacks};

use super::{Announcement, Capture, Check, Impossible, Rules, Victim};
use crate::chess::{Color, Illegal, Move, Position, Role, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Moved(Announcement),
    /// Something hidden forbids the move.
    No,
    /// The mover could have known, so this is no news to anyone.
    Impossible(Impossible),
}

#[derive(Clone, Debug)]
pub struct Referee {
    rules: Rules,
    position: Position,
    /// This is the binding answer to "Any?" in this turn.
    any: Option<bool>,
}

impl Referee {
    pub fn new(rules: Rules) -> Self {
        Self { rules, position: Position::default(), any: None }
    }

    #[cfg(test)]
    pub(super) fn at(position: Position) -> Self {
        Self { position, ..Self::new(Rules::Wild16) }
    }

    /// Makes the move if it is legal. A promotion without a piece is to a queen.
    pub fn try_move(&mut self, mv: Move) -> Ruling {
        if let Some(why) = self.known_obstacle(mv) {
            return Ruling::Impossible(why);
        }
        let (Some(legal), Ok(after)) = (self.position.legal_move(mv), self.position.after(mv))
        else {
            return Ruling::No;
        };
        self.position = after;
        self.any = None;
        Ruling::Moved(self.announce(legal))
    }

    /// Returns whether a pawn can capture. Under Berkeley rules one then must.
    pub fn ask_any(&mut self) -> bool {
        let any = self.pawn_tries() > 0;
        self.any = (self.rules == Rules::Berkeley).then_some(any);
        any
    }

    fn known_obstacle(&self, mv: Move) -> Option<Impossible> {
        if self.position.outcome().is_some() {
            return Some(Impossible::GameOver);
        }
        known_obstacle(&own_side(&self.position, self.position.turn()), self.any, mv)
    }

    fn announce(&self, made: shakmaty::Move) -> Announcement {
        let tells_more = self.rules == Rules::Wild16;
        let capture = made.capture().map(|role| Capture {
            square: match made {
                shakmaty::Move::EnPassant { from, to } => {
                    Square::from_coords(to.file(), from.rank())
                }
                _ => made.to(),
            },
            victim: tells_more.then_some(if role == Role::Pawn {
                Victim::Pawn
            } else {
                Victim::Piece
            }),
        });
        let end = self.position.outcome();
        Announcement {
            capture,
            checks: if end.is_none() { self.checks() } else { Vec::new() },
            pawn_tries: if tells_more { Some(self.pawn_tries()) } else { None },
            end,
        }
    }

    fn checks(&self) -> Vec<Check> {
        let (Ok(chess), Some(king)) = (self.position.rules(), self.position.checked_king()) else {
            return Vec::new();
        };
        let mut checks: Vec<_> =
            chess.checkers().into_iter().map(|attacker| direction(king, attacker)).collect();
        checks.sort();
        checks
    }

    /// Counts pairs of squares, so the four promotions of one capture count once.
    fn pawn_tries(&self) -> usize {
        let moves = self.position.rules().map(|chess| chess.capture_moves()).unwrap_or_default();
        let once = |mv: &shakmaty::Move| mv.promotion().is_none_or(|role| role == Role::Queen);
        moves.into_iter().filter(|mv| mv.role() == Role::Pawn && once(mv)).count()
    }
}

/// Says why a try must fail, from the mover's own pieces and this turn's answer to "Any?".
pub(super) fn known_obstacle(own: &Position, any: Option<bool>, mv: Move) -> Option<Impossible> {
    // With the enemy off the board, this is how every pawn capture looks.
    let pawn_captures = match own.obstacle(mv) {
        None => false,
        Some(Illegal::NothingToCapture) => true,
        Some(obstacle) => return Some(Impossible::OnOwnBoard(obstacle)),
    };
    match any {
        _ if mv.promotion.is_some() && !own.is_promotion(mv) => Some(Impossible::NoPromotion),
        Some(true) if !pawn_captures => Some(Impossible::PawnMustCapture),
        Some(false) if pawn_captures => Some(Impossible::NoPawnCaptures),
        _ => None,
    }
}

pub(super) fn direction(king: Square, attacker: Square) -> Check {
    let line = attacks::ray(king, attacker);
    // The king's two diagonals are never of one length.
    let across = attacks::bishop_attacks(king, Bitboard::EMPTY).without(line).with(king);
    if attacker.rank() == king.rank() {
        Check::Rank
    } else if attacker.file() == king.file() {
        Check::File
    } else if line.is_empty() {
        Check::Knight
    } else if line.count() > across.count() {
        Check::LongDiagonal
    } else {
        Check::ShortDiagonal
    }
}

/// Returns the position without the enemy, and without the rights and the clock that would betray them.
pub(super) fn own_side(position: &Position, side: Color) -> Position {
    let own = position.board().iter().filter(|(_, piece)| piece.color == side);
    Position::from_setup(Setup {
        board: own.collect(),
        turn: position.turn(),
        castling_rights: position.setup().castling_rights & side.backrank(),
        fullmoves: position.setup().fullmoves,
        ..Setup::empty()
    })
}

#[cfg(test)]
mod tests;
