//! Each enemy piece has a chance of standing on each square. Evidence changes these by Bayes's
//! rule, as if the pieces were independent of each other.

use std::ops::Range;

use fastrand::Rng;
use shakmaty::{Bitboard, ByRole, attacks};

use super::army::pawn_pushes;
use crate::chess::{Board, Color, Role, Square};

/// This has a number for each square.
pub(super) type Grid = [f32; 64];
/// This says how likely a piece of each kind, on each square, is to cause some event.
pub(super) type Causes = ByRole<Grid>;

/// Evidence never rules a place out wholly, as our model of the enemy may be wrong.
const DOUBT: f32 = 1e-4;
/// A smaller chance is not worth the time that it takes to move it.
const NEGLIGIBLE: f32 = 5e-4;
/// A pawn's move is taken to be this many times as likely as a piece's.
const PAWN_EAGERNESS: f32 = 1.5;

const PAWNS: Range<usize> = 0..8;
const OFFICERS: Range<usize> = 8..15;
const KING: usize = 15;

pub(super) fn no_causes() -> Causes {
    ByRole::new_with(|_| [0.0; 64])
}

/// The chances of one piece add up to the chance that it has not been captured.
#[derive(Clone, Debug)]
struct HiddenPiece {
    /// A pawn has a second form, which is the queen that it may have become.
    forms: Vec<(Role, Grid)>,
}

impl HiddenPiece {
    fn new(role: Role, square: Square) -> Self {
        let mut piece = Self { forms: vec![(role, [0.0; 64])] };
        if role == Role::Pawn {
            piece.forms.push((Role::Queen, [0.0; 64]));
        }
        piece.add(0, square, 1.0);
        piece
    }

    fn add(&mut self, form: usize, square: Square, chance: f32) {
        let promotes = self.forms[form].0 == Role::Pawn && Bitboard::BACKRANKS.contains(square);
        self.forms[form + usize::from(promotes)].1[square as usize] += chance;
    }

    fn survival(&self) -> f32 {
        self.forms.iter().map(|(_, grid)| grid.iter().sum::<f32>()).sum()
    }

    fn chance_of_causing(&self, causes: &Causes) -> f32 {
        self.forms.iter().map(|(role, grid)| dot(grid, &causes[*role])).sum()
    }

    fn scale(&mut self, factor: f32) {
        for chance in self.forms.iter_mut().flat_map(|(_, grid)| grid) {
            *chance *= factor;
        }
    }

    /// Takes in evidence that has one likelihood if this piece is a cause, and another if not.
    fn weigh(&mut self, causes: &Causes, if_cause: f32, otherwise: f32) {
        let captured = (1.0 - self.survival()).max(0.0) * otherwise;
        for (role, grid) in &mut self.forms {
            for (chance, cause) in grid.iter_mut().zip(&causes[*role]) {
                *chance *= cause * if_cause + (1.0 - cause) * otherwise;
            }
        }
        self.scale(1.0 / (self.survival() + captured).max(f32::MIN_POSITIVE));
    }

    fn pick_place(&self, free: Bitboard, rng: &mut Rng) -> Option<(Role, Square)> {
        let places = || {
            let forms = self.forms.iter();
            forms.flat_map(|(role, grid)| free.into_iter().map(|at| (*role, at, grid[at as usize])))
        };
        let mut left = rng.f32() * places().map(|(_, _, chance)| chance).sum::<f32>();
        for (role, square, chance) in places() {
            left -= chance;
            if left < 0.0 {
                return Some((role, square));
            }
        }
        None
    }
}

#[derive(Clone, Debug)]
pub(super) struct Chances {
    enemy: Color,
    pieces: Vec<HiddenPiece>,
    /// So many pieces of each group are known to be left.
    groups: Vec<(Range<usize>, f32)>,
}

impl Chances {
    /// Pawns are counted apart if the referee tells them from pieces.
    pub fn new(enemy: Color, counts_pawns: bool) -> Self {
        let mut army: Vec<_> =
            Board::new().into_iter().filter(|(_, it)| it.color == enemy).collect();
        army.sort_by_key(|(_, piece)| piece.role);
        let mut groups = vec![(KING..KING + 1, 1.0)];
        if counts_pawns {
            groups.extend([(PAWNS, 8.0), (OFFICERS, 7.0)]);
        } else {
            groups.push((0..KING, 15.0));
        }
        let pieces = army.into_iter().map(|(at, piece)| HiddenPiece::new(piece.role, at));
        Self { enemy, pieces: pieces.collect(), groups }
    }

    /// Returns the chance that each square is empty of enemies, leaving the king aside.
    pub fn vacancy(&self) -> Grid {
        let mut vacancy = [1.0_f32; 64];
        for (_, grid) in self.pieces[..KING].iter().flat_map(|piece| &piece.forms) {
            for (vacant, chance) in vacancy.iter_mut().zip(grid) {
                *vacant = (*vacant - chance).max(0.0);
            }
        }
        vacancy
    }

    /// The event did not happen.
    pub fn rule_out(&mut self, causes: &Causes) {
        for piece in &mut self.pieces {
            piece.weigh(causes, DOUBT, 1.0);
        }
    }

    /// The event happened, so at least one piece caused it.
    pub fn confirm(&mut self, causes: &Causes) {
        let innocence = |piece: &HiddenPiece| (1.0 - piece.chance_of_causing(causes)).max(DOUBT);
        let each: Vec<f32> = self.pieces.iter().map(innocence).collect();
        let all: f32 = each.iter().product();
        for (piece, own) in self.pieces.iter_mut().zip(each) {
            piece.weigh(causes, 1.0, (1.0 - all / own).max(DOUBT));
        }
    }

    /// Multiplies the king's chances by these, and keeps them to the squares where it can be.
    pub fn weigh_king(&mut self, likelihood: &Grid, possible: Bitboard) {
        let king = &mut self.pieces[KING];
        for square in Square::ALL {
            let chance = &mut king.forms[0].1[square as usize];
            *chance *= likelihood[square as usize];
            *chance = if possible.contains(square) { chance.max(DOUBT * DOUBT) } else { 0.0 };
        }
        king.scale(1.0 / king.survival().max(f32::MIN_POSITIVE));
    }

    /// We captured one of the pieces that fit `victims`.
    pub fn remove_one(&mut self, victims: &Causes) {
        let odds = |piece: &HiddenPiece| {
            let chance = piece.chance_of_causing(victims);
            let fits = victims[piece.forms[0].0].iter().any(|cause| *cause > 0.0);
            let surprise = if fits { DOUBT } else { DOUBT * DOUBT };
            (chance + surprise * piece.survival()) / (1.0 - chance).max(DOUBT)
        };
        let shares = shares(self.pieces[..KING].iter().map(odds).collect());
        for (piece, share) in self.pieces.iter_mut().zip(&shares) {
            piece.weigh(victims, DOUBT, 1.0);
            piece.scale(1.0 - share);
        }
        for (group, left) in &mut self.groups[1..] {
            *left = (*left - shares[group.clone()].iter().sum::<f32>()).max(0.0);
        }
    }

    /// One of the `attackers` moved to that square.
    pub fn move_one_to(&mut self, square: Square, attackers: &Causes) {
        let weight = |piece: &HiddenPiece| {
            piece.chance_of_causing(attackers) + DOUBT * DOUBT * piece.survival()
        };
        let shares = shares(self.pieces.iter().map(weight).collect());
        for (piece, share) in self.pieces.iter_mut().zip(shares) {
            let by_form = piece.forms.iter().map(|(role, grid)| dot(grid, &attackers[*role]));
            let by_form = self::shares(by_form.collect());
            piece.scale(1.0 - share);
            for (form, part) in by_form.into_iter().enumerate() {
                piece.add(form, square, share * part);
            }
        }
    }

    /// The enemy made some move that captured nothing. Each is taken to be about as likely as any
    /// other, but the king's are multiplied by `king_eagerness`.
    pub fn spread(&mut self, ours: Bitboard, king_eagerness: f32) {
        let vacancy = self.vacancy();
        let eagerness = |role| match role {
            Role::Pawn => PAWN_EAGERNESS,
            Role::King => king_eagerness,
            _ => 1.0,
        };
        let moves: ByRole<Vec<Vec<(Square, f32)>>> = ByRole::new_with(|role: Role| {
            let from_square = |from| {
                let targets = match role {
                    Role::Pawn => pawn_pushes(from, self.enemy, ours),
                    _ => attacks::attacks(from, role.of(self.enemy), ours).without(ours),
                };
                let open = |to| clear_chance(&vacancy, attacks::between(from, to).with(to));
                targets.into_iter().map(|to| (to, open(to) * eagerness(role))).collect()
            };
            Square::ALL.map(from_square).into()
        });
        let mobility: Causes = ByRole::new_with(|role: Role| {
            Square::ALL.map(|from| moves[role][from as usize].iter().map(|(_, open)| open).sum())
        });
        let total: f32 = self.pieces.iter().map(|piece| piece.chance_of_causing(&mobility)).sum();
        for piece in &mut self.pieces {
            let others = (total - piece.chance_of_causing(&mobility)).max(DOUBT);
            for (form, (role, grid)) in piece.forms.clone().into_iter().enumerate() {
                for (from, chance) in grid.into_iter().enumerate() {
                    if chance < NEGLIGIBLE {
                        continue;
                    }
                    let each = chance / (mobility[role][from] + others);
                    piece.forms[form].1[from] -= chance - each * others;
                    for (to, open) in &moves[role][from] {
                        piece.add(form, *to, each * open);
                    }
                }
            }
        }
    }

    /// Shifts the odds of survival in each group, until they add up to the number that is left.
    pub fn recount(&mut self) {
        for (group, left) in &self.groups {
            let pieces = &mut self.pieces[group.clone()];
            let before: Vec<f32> = pieces.iter().map(HiddenPiece::survival).collect();
            let shifted = |chance: f32, factor: f32| {
                chance * factor / (chance * factor + (1.0 - chance).max(DOUBT))
            };
            let (mut low, mut high) = (1e-9_f32, 1e9_f32);
            for _ in 0..20 {
                let middle = (low * high).sqrt();
                if before.iter().map(|chance| shifted(*chance, middle)).sum::<f32>() < *left {
                    low = middle;
                } else {
                    high = middle;
                }
            }
            for (piece, chance) in pieces.iter_mut().zip(before) {
                // Chances that only ever shrink would end as subnormal numbers, which are slow.
                let is_gone = chance < DOUBT * DOUBT;
                piece.scale(if is_gone { 0.0 } else { shifted(chance, low) / chance });
                for tiny in piece.forms.iter_mut().flat_map(|(_, grid)| grid) {
                    *tiny = if *tiny < 1e-12 { 0.0 } else { *tiny };
                }
            }
        }
    }

    /// Adds an enemy army to our own, drawn by the chances. One piece stands on `known`.
    pub fn imagine(&self, mut board: Board, known: Option<Square>, rng: &mut Rng) -> Board {
        let mut placed = None;
        if let Some(square) = known {
            let forms = self.pieces.iter().enumerate().flat_map(|(index, piece)| {
                piece.forms.iter().map(move |(role, grid)| (index, *role, grid[square as usize]))
            });
            let mut left = rng.f32();
            for (index, role, chance) in forms {
                left -= chance;
                if left < 0.0 {
                    board.set_piece_at(square, role.of(self.enemy));
                    placed = Some(index);
                    break;
                }
            }
        }
        // One offset for all pieces gives each its chance of survival, and the army its true size.
        let mut survivors = rng.f32();
        for (index, piece) in self.pieces.iter().enumerate().rev() {
            if index != KING {
                survivors += piece.survival();
                if survivors < 1.0 {
                    continue;
                }
                survivors -= 1.0;
            }
            if placed != Some(index)
                && let Some((role, square)) = piece.pick_place(!board.occupied(), rng)
            {
                board.set_piece_at(square, role.of(self.enemy));
            }
        }
        board
    }
}

/// Returns the chance that all these squares are empty.
pub(super) fn clear_chance(vacancy: &Grid, squares: Bitboard) -> f32 {
    squares.into_iter().map(|square| vacancy[square as usize]).product()
}

fn dot(left: &Grid, right: &Grid) -> f32 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// Scales weights so that they add up to 1. If all are 0, the first gets everything.
fn shares(mut weights: Vec<f32>) -> Vec<f32> {
    weights[0] += f32::MIN_POSITIVE;
    let total: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}
